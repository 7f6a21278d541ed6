"""From the files that a user chooses to problems in books, games, and what is skipped."""
