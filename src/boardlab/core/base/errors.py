"""The error that users see."""


class BoardlabError(Exception):
    """Bad input or a missing prerequisite. The message names the file, the place and the cause."""


class BadRecord(BoardlabError):
    """One record cannot be used. `reason` is short and shared by records with the same fault."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
