"""The encoding of `best`: the fight alone, wherever it is on a board of any size."""
