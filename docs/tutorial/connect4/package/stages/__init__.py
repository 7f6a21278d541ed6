"""The pipeline's stages. They meet only through files."""
