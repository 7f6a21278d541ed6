"""Looks past static equity: the endgame solver, simulation, and the chance of winning."""
