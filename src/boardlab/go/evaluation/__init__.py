"""What is held out, the baselines, and how an embedding is scored."""
