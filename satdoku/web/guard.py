"""Keeps out every page but our own, and sets the headers that keep text from becoming code."""

import re

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, since a tunnel may change it. A name that a stranger points at 127.0.0.1 is refused.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    # After an upgrade, an old script must not meet a new server.
    "cache-control": "no-cache",
}


def _refusal(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    if not _OWN_HOST.fullmatch(host := headers.get("host", "").lower()):
        return "this server answers only as 127.0.0.1 or localhost"
    is_foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
    if scope["method"] not in ("GET", "HEAD"):
        is_foreign |= headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    return "this server answers only its own page" if is_foreign else None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                ours = [(key.encode(), value.encode()) for key, value in _HEADERS.items()]
                message["headers"] = [*message.get("headers", ()), *ours]
            await send(message)

        if scope["type"] == "http":
            refusal = _refusal(scope)
            app = self._app if refusal is None else JSONResponse({"error": refusal}, 403)
            await app(scope, receive, with_headers)
