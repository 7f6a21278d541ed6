"""From a finished run to the models that ship in the package."""
