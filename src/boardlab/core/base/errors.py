"""The errors that users see."""

import shlex
from pathlib import Path


class BoardlabError(Exception):
    """Bad input or a missing prerequisite. The message names the file, the place and the cause."""


class BadRecord(BoardlabError):
    """One record cannot be used. `reason` is short and shared by records with the same fault."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[type["BadRecord"], tuple[str, str]]:
        """An error that cannot be unpickled would break the pool of the worker that raised it."""
        return type(self), (self.reason, str(self))


class Damaged(BoardlabError):
    """A file that the pipeline made cannot be read."""

    def __init__(self, path: Path | str) -> None:
        super().__init__(path)

    def __str__(self) -> str:
        path = Path(self.args[0])
        if path.parent.name == "metrics":  # DVC's cache does not hold these.
            repair = f"boardlab run {path.stem}"
        else:
            repair = f"dvc checkout --force {shlex.quote(str(path))}"
        return f"{path} is damaged. Copy it again, or restore it in its workspace: {repair}"
