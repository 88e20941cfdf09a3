"""What every request passes before it reaches a route."""

import secrets
from ipaddress import ip_address

from starlette.datastructures import URL, Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BODY_BYTES = 1 << 20
_TOO_LARGE = f"A request may have at most {MOST_BODY_BYTES:,} bytes."
_GUARDED = ("/questions", "/metrics")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._credentials = token and f"bearer {token}".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > MOST_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await (self._refusal(scope) or self._app)(scope, receive_within_limit, send_with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if not self._credentials:
            # A web page can point a name of its own at this machine, and so reach a service that has no token.
            if not is_loopback(_host(scope)):
                return JSONResponse({"detail": "Without a token, this service answers only to localhost."}, 421)
        elif scope["path"].startswith(_GUARDED):
            scheme, _, token = headers.get("authorization", "").partition(" ")
            if not secrets.compare_digest(f"{scheme.lower()} {token}".encode("latin-1", "replace"), self._credentials):
                return JSONResponse({"detail": "This needs the bearer token."}, 401, {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "0")
        return JSONResponse({"detail": _TOO_LARGE}, 413) if len(length) > 9 or int(length) > MOST_BODY_BYTES else None


def _host(scope: Scope) -> str | None:
    try:
        return URL(scope=scope).hostname
    except ValueError:
        return None
