"""The move generator, compiled with numba."""
