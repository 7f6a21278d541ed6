"""What the embedding is used for: the index, its search and map, grades and votes."""
