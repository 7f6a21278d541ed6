"""An error that has an HTTP status, and plain words for what validation finds."""

from collections.abc import Mapping
from typing import Any

from boardlab.core.base.errors import BoardlabError

_FAULTS = {
    "missing": "is missing",
    "string_too_short": "needs {min_length} characters or more",
    "string_too_long": "may have up to {max_length} characters",
    "too_long": "may have up to {max_length} items",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "literal_error": "must be {expected}",
    "json_invalid": "is not JSON",
}


class Refused(BoardlabError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    def __reduce__(self) -> tuple[type["Refused"], tuple[int, str]]:
        """An error that cannot be unpickled would break the pool of the worker that raised it."""
        return type(self), (self.status, str(self))


def in_words(fault: Mapping[str, Any]) -> str:
    """Return what is wrong with a value, from one of pydantic's errors.

    The value is never echoed.
    """
    limits = fault.get("ctx", {})
    if limits.get("min_length") == 1:
        return "cannot be blank"
    return _FAULTS.get(fault["type"], "is not of the right form").format(**limits)
