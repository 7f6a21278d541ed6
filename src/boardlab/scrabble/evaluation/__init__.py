"""How predictions are blended and scored."""
