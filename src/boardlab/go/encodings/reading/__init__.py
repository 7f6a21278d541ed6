"""The reader's inputs: a window on a fight, and lessons from the solution trees."""
