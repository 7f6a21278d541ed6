"""What a workspace's git knows."""

import subprocess
from pathlib import Path


def ask(root: Path, *arguments: str) -> str | None:
    """Return a git command's output, or None if it fails, as it does outside a repository."""
    done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, encoding="utf-8")
    return None if done.returncode else done.stdout


def text_at(root: Path, revision: str, path: Path | str) -> str | None:
    return ask(root, "show", f"{revision}:./{Path(path).as_posix()}")
