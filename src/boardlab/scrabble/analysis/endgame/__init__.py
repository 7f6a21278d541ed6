"""With the bag empty both racks are known, so the rest of the game can be searched."""
