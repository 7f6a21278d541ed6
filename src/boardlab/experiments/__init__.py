"""Sweeps, comparisons over seeds, and keeping the winner, on top of DVC experiments."""
