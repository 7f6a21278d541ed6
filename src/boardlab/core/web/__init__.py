"""The web app, less the games: its server, accounts, database and background work."""
