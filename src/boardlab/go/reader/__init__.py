"""Solves problems, judges moves and finds problems in games: a search led by a network."""
