"""The study database, and all the SQL that reads and writes it."""
