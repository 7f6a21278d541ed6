"""The study app: a local web server, its SQLite database and its page."""
