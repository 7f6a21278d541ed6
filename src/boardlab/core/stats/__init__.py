"""Splits, intervals, calibration and the choice among models."""
