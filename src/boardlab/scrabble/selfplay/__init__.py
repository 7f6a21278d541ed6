"""Games that the engine plays against itself, and the leave values that they teach."""
