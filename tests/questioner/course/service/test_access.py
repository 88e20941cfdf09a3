"""Who is let in, judged on real connections over loopback."""

import os
import socket

import pytest

from questioner import kernel
from questioner.course.service.access import Access
from questioner.course.service.peers import user_of_client

TOKEN = "0123456789abcdef"
FORWARDED = {"x-forwarded-for": "192.0.2.1"}


@pytest.fixture
def connection():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
        yield client


@pytest.fixture
def status(connection):
    """The status of the refusal, or None."""
    addresses = {"client": connection.getsockname(), "server": connection.getpeername()}

    def status(access, headers=None, token=None, **fields):
        headers = {"host": "127.0.0.1:8000", **(headers or {})}
        if token:
            headers["authorization"] = f"Bearer {token}"
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"type": "http", "http_version": "1.1", "path": "/questions", "headers": pairs, **addresses, **fields}
        refusal = access.refusal(scope)
        return refusal and refusal.status_code

    return status


@pytest.fixture(autouse=True)
def confined(monkeypatch):
    monkeypatch.setattr(kernel, "why_unavailable", lambda: None)


def test_only_a_direct_request_of_the_own_user_needs_no_token(status):
    access = Access(None)
    assert status(access) is None
    assert status(access, http_version="1.0") == 401
    for header in ("forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip"):
        assert status(access, {header: "192.0.2.1"}) == 401
    assert status(access, {"host": "course.example"}) == 421
    assert status(access, client=None) == 401


def test_a_proxy_of_another_user_needs_the_token_though_it_adds_no_header(status, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    access = Access(None)
    assert status(access) == 401
    assert status(access, token=access.token) is None


def test_a_closed_connection_is_nobodys(connection):
    addresses = connection.getsockname(), connection.getpeername()
    assert user_of_client(*addresses) == os.geteuid()
    connection.close()
    assert user_of_client(*addresses) is None


@pytest.mark.parametrize("root", ["", "/course", "/q"])
def test_a_chosen_token_is_needed_under_any_root_path(status, root):
    access = Access(TOKEN)
    for path in ("/questions", f"{root}/questions", f"{root}/metrics", f"{root}/unknown"):
        assert status(access, path=path, root_path=root) == 401
        assert status(access, token=TOKEN, path=path, root_path=root) is None
    for path in ("/", "/health", "/static/practice.js"):
        assert status(access, path=root + path, root_path=root) is None


def test_a_short_token_does_not_serve_through_a_proxy(status):
    assert status(Access("short"), token="short") is None
    assert status(Access("short"), FORWARDED, token="short") == 403


def test_unconfined_workers_do_not_serve_through_a_proxy(status, monkeypatch):
    assert status(Access(TOKEN), FORWARDED, token=TOKEN) is None
    monkeypatch.setattr(kernel, "why_unavailable", lambda: "it needs Linux")
    assert status(Access(TOKEN), token=TOKEN) is None
    assert status(Access(TOKEN), FORWARDED, token=TOKEN) == 403
