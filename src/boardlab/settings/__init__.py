"""The settings: composing `conf/` into `params.yaml`, and checking the result."""
