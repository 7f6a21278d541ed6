"""What every request must pass: a known Host, no cross-site write, and a bounded body."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("127.0.0.1", "localhost", "::1")
MAX_UPLOAD_BYTES = 32 << 20
MAX_JSON_BYTES = 64 << 10

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], uploads: Collection[str]) -> None:
        """Only the paths in `uploads` take a large body."""
        self.app = app
        self.hosts = {host.lower() for host in (*LOOPBACK, *hosts)}
        self.uploads = uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = self._fault(scope) if scope["type"] == "http" else None
        app = JSONResponse({"detail": fault[1]}, fault[0]) if fault else self.app
        await app(scope, receive, with_headers)

    def _fault(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        try:
            known = "@" not in host and urlsplit(f"//{host}").hostname in self.hosts
        except ValueError:
            known = False
        if not known:
            return 400, "Unknown Host header. Name this host with --allow-host."
        if scope["method"] in ("GET", "HEAD"):
            return None
        same_origin = headers.get("origin", f"http://{host}").lower().partition("://")[2] == host
        if not same_origin or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return 403, "Cross-site writes are refused."
        if "transfer-encoding" in headers:
            return 411, "A request needs a Content-Length."
        limit = MAX_UPLOAD_BYTES if scope["path"] in self.uploads else MAX_JSON_BYTES
        if int(headers.get("content-length", 0)) > limit:
            size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
            return 413, f"That is over the limit of {size}."
        return None
