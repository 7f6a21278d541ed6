"""What a player knows, and which problem they should try next."""
