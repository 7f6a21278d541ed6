"""Work that is too slow for a request: uploads, mining games, and reading."""
