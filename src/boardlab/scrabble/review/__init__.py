"""Reviews a player's own games."""
