"""Scrabble's screens in the web app: My games, drills and play."""
