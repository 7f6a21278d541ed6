"""Connect Four: who won, judged from the final board."""
