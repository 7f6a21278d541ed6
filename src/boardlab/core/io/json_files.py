"""JSON from a user's file. A value takes far more room in memory than `0,` does in text."""

import json
from typing import Any

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.archives import Member
from boardlab.core.io.text import decode

MAX_BYTES = 32 << 20
MAX_VALUES = 500_000


def check_size(file: Member, most_values: int = MAX_VALUES) -> None:
    if len(file.data) > MAX_BYTES:
        raise BadRecord("too large", f"{file.name} is over {MAX_BYTES >> 20} MB of JSON")
    if sum(map(file.data.count, b",[{")) > most_values:
        message = f"{file.name} has over {most_values:,} values, counted as its `,`, `[` and `{{`"
        raise BadRecord("too large", message)


def parse_json(file: Member) -> Any:
    check_size(file)
    try:
        return json.loads(decode(file.data))
    except (ValueError, RecursionError) as error:
        raise BadRecord("not JSON", f"{file.name} is not JSON: {error}") from None
