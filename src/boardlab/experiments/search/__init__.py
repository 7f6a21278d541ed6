"""Searches ranges of settings with Optuna, and checks on fresh seeds what it finds."""
