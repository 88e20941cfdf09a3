"""Starts the real server."""

import os
import subprocess
import time
from contextlib import contextmanager

import httpx

from tests.support import command

RIGHT = "int larger(int a, int b) { return Math.max(a, b); }"
SLOW = 'int larger(int a, int b) { while (true) { "a".repeat(20_000).contains("a".repeat(200) + "!"); } }'
GRADE = "/questions/larger-of-two/grade"
TOKEN = "0123456789abcdef"


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def serving(folder, *options, **variables):
    arguments = command("serve", folder, "--port", 0, "--workers", 1, *options)
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, env={**os.environ, **variables}) as server:
        try:
            with httpx.Client(base_url=server.stderr.readline().split()[-1], timeout=120, trust_env=False) as client:
                until(lambda: client.get("/health").status_code == 200)
                yield client, server
        finally:
            server.terminate()
