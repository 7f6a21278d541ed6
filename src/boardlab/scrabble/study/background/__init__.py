"""The work that is done in other processes, and the queues that feed them."""
