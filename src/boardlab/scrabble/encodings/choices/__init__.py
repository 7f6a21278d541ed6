"""The encoding of `best`: the plays on offer, and what is known of the words and the player."""
