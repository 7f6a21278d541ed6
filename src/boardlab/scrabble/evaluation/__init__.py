"""The baselines, and how predictions are scored."""
