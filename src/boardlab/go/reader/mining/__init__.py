"""Finds problems in whole games: a quick scan, and then a careful reading of each suspect."""
