"""Training with Lightning, which is slow to import: only the train stages come here."""
