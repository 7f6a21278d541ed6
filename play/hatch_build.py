"""Puts the package in the wheel. It lies outside this folder, so hatch does not look for it."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackageHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """An editable install points at the source instead, and so needs no copy."""
        if version == "standard":
            package = Path(self.root).parent / "src" / "boardlab"
            build_data["force_include"][str(package)] = "boardlab"
