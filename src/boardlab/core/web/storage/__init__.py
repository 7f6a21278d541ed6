"""The app's one SQLite database, and the accounts that it holds."""
