"""Which data profile a stage's folder came from. Each stage hands the name on to the next.

`params.yaml` cannot say, since it may have changed profile while a run stopped halfway.
"""

from pathlib import Path

UNKNOWN = "unknown"


def read(folder: Path, default: str = UNKNOWN) -> str:
    path = folder / "profile"
    return path.read_text(encoding="utf-8").strip() if path.exists() else default


def write(folder: Path, profile: str) -> None:
    (folder / "profile").write_text(f"{profile}\n", encoding="utf-8")


def of_input(folder: Path) -> str:
    """Return the profile of a stage's input. It is an error if that has not been made."""
    return (folder / "profile").read_text(encoding="utf-8").strip()
