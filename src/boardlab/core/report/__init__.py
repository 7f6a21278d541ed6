"""What a game needs in order to draw its own section of the report."""
