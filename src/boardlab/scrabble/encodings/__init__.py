"""Ways to turn the turns table into a network's inputs."""
