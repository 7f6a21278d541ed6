"""Exact searches, which read every line that matters and ask no network."""
