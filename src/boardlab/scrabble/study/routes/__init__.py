"""The HTTP routes, all of them under `/api/scrabble`."""
