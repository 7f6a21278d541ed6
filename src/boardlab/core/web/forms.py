"""The files in a stored multipart form.

A form may hold many thousands of files, so it is parsed by the worker and not by the route.
"""

import asyncio
import re
from collections.abc import AsyncGenerator
from urllib.parse import unquote

from python_multipart.multipart import parse_options_header
from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import MAX_MEMBERS, Member

_ESCAPE = re.compile("%(?:22|0D|0A)")
"""HTML has a browser escape only a quotation mark and line breaks in a file's name."""


def files(content_type: str, body: bytes) -> list[Member]:
    try:
        found = asyncio.run(_parse(content_type, body))
    except MultiPartException as error:
        raise BoardlabError(f"The upload cannot be read. {error.message}") from None
    _, options = parse_options_header(content_type)
    is_whole = b"--%b--" % options[b"boundary"] in body  # The parser accepts a form with no end.
    if not (found and is_whole):
        raise BoardlabError("The upload is cut short, or holds no files.")
    return found


async def _parse(content_type: str, body: bytes) -> list[Member]:
    async def stream() -> AsyncGenerator[bytes, None]:
        yield body

    headers = Headers({"content-type": content_type})
    form = await MultiPartParser(headers, stream(), max_files=MAX_MEMBERS).parse()
    try:
        return [
            Member(_unescaped(part.filename), await part.read())
            for _, part in form.multi_items()
            if isinstance(part, UploadFile) and part.filename
        ]
    finally:
        await form.close()


def _unescaped(name: str) -> str:
    return _ESCAPE.sub(lambda escape: unquote(escape[0]), name)
