"""Ways to turn games and problems into a network's inputs."""
