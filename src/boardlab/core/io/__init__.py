"""Files in and out: downloads, archives, text, tables, tensors and trained networks."""
