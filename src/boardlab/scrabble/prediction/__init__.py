"""From a trained network to the points that a turn is expected to score."""
