"""Decides who may use the service.

A loopback address proves nothing: a reverse proxy connects from one, and by default nginx sends one as the Host too.
So there is always a token, and only direct requests from the user who started the service may go without it.
"""

import os
import secrets
from ipaddress import ip_address

from starlette.datastructures import URL, Headers
from starlette.responses import JSONResponse
from starlette.types import Scope

from questioner import kernel
from questioner.course.service.peers import user_of_client

_SHORTEST_TOKEN = 16
_OPEN_PATHS = ("", "/", "/health", "/openapi.json")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")
_NEEDS_TOKEN = "This needs the bearer token: the service's QUESTIONER_TOKEN, or else the one that it printed."


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Access:
    def __init__(self, token: str | None) -> None:
        self.is_token_generated = not token
        self.token = token or secrets.token_hex(16)
        self.why_private = _why_private(self.token)
        """What the operator must do before it is safe to serve anyone else."""

    def refusal(self, scope: Scope) -> JSONResponse | None:
        # A web page can point a name of its own at this machine, and so use the browser of the service's own user.
        if self.is_token_generated and not is_loopback(_host(scope)):
            return _refuse(421, "Without QUESTIONER_TOKEN, this service answers only to localhost.")
        if _is_open(scope):
            return None
        is_own = _is_from_own_user(scope)
        is_exempt = self.is_token_generated and is_own
        if not is_exempt and not self._has_token(scope):
            return _refuse(401, _NEEDS_TOKEN, {"WWW-Authenticate": "Bearer"})
        if self.why_private and is_own is False:
            return _refuse(403, f"To serve through a proxy or to other users, {self.why_private}.")
        return None

    def _has_token(self, scope: Scope) -> bool:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and secrets.compare_digest(token.encode("latin-1"), self.token.encode())


def _why_private(token: str) -> str | None:
    if len(token) < _SHORTEST_TOKEN or not token.isascii():
        return (
            f"set QUESTIONER_TOKEN to a secret of at least {_SHORTEST_TOKEN} ASCII characters, "
            "such as `openssl rand -hex 16` prints"
        )
    if reason := kernel.why_unavailable():
        return f"the operating system must confine the workers, and {reason}"
    return None


def _is_open(scope: Scope) -> bool:
    """The page itself, which asks for the token, and what holds nothing of a course's. Any other path is closed."""
    path: str = scope["path"].removeprefix(scope.get("root_path", ""))
    return path in _OPEN_PATHS or path.startswith("/static/")


def _is_from_own_user(scope: Scope) -> bool | None:
    """Whether it comes straight from a program of the service's own user. None where that cannot be told."""
    if _looks_forwarded(scope):
        return False
    client, server = scope.get("client"), scope.get("server")
    user = user_of_client(client, server) if client and server else None
    return None if user is None else user == os.geteuid()


def _looks_forwarded(scope: Scope) -> bool:
    """For a proxy that runs as the service's own user. HTTP/1.0 is nginx's default, and no browser's."""
    has_proxy_header = any(name.startswith(_PROXY_HEADERS) for name in Headers(scope=scope))
    return has_proxy_header or scope["http_version"] == "1.0" or not is_loopback(_host(scope))


def _host(scope: Scope) -> str | None:
    try:
        return URL(scope=scope).hostname
    except ValueError:
        return None


def _refuse(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)
