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


def handed_on(source: Path, params: dict[str, dict[str, str]]) -> str:
    """The first release's folders name no profile, so for those the settings' is taken."""
    source.stat()  # A missing folder is an error.
    return read(source, params["data"]["profile"])
