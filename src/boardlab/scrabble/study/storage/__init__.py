"""What the database keeps of each player."""
