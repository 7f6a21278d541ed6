"""The commands under `boardlab go`."""
