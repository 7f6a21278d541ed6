"""The `boardlab` command. A game's code is imported only when one of its commands runs."""
