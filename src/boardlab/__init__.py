"""Three board-game studies, rebuilt as one reproducible pipeline."""
