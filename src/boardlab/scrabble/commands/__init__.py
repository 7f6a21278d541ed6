"""The commands under `boardlab scrabble`."""
