"""The synthetic data of the demo profile, and the code that makes it."""
