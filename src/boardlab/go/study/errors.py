"""An error that has an HTTP status."""

from boardlab.core.base.errors import BoardlabError


class Refused(BoardlabError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
