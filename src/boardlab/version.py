"""The version of both distributions, boardlab and boardlab-play."""

__version__ = "0.2.0"
