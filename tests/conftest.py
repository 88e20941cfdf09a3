"""One warm builder and one warm grader serve the whole run."""

import os
import shutil
import signal
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import settings

from jvm_bridge.toolchain.cache import cache_folder
from questioner import Builder, Grader
from tests.support import SAMPLES, write_question

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Has the user's jars and compiled runtime, but only this run's builds, which all of its processes share."""
    run = tmp_path_factory.getbasetemp()
    shared, private = cache_folder(), (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "cache"
    private.mkdir(exist_ok=True)
    for name in ("jars", "runtime", "libraries"):
        (shared / name).mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (private / name).symlink_to(shared / name)
    os.environ["QUESTIONER_CACHE"] = str(private)


@pytest.fixture(scope="session")
def builder(private_cache):
    with Builder() as builder:
        yield builder


@pytest.fixture(scope="session")
def grader(private_cache):
    with Grader() as grader:
        yield grader


@pytest.fixture(scope="session")
def sample(builder):
    return cache(lambda name: builder.build(SAMPLES / name))


@pytest.fixture(scope="session")
def attempt_build(builder, tmp_path_factory):
    """Builds a question from the members of its class. Takes the arguments of `write_question`."""

    def attempt(members, **options):
        folder = write_question(tmp_path_factory.mktemp("question"), members, **options)
        (build,) = builder.build_all(builder.find([folder]))
        return build

    return attempt


@pytest.fixture(scope="session")
def make(attempt_build):
    return lambda members, **options: attempt_build(members, **options).question


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    """The machine's own."""
    executable = shutil.which("chromium") or shutil.which("google-chrome")
    if executable is None:
        pytest.skip("needs Chromium on PATH")
    with playwright.chromium.launch(executable_path=executable) as browser:
        yield browser


@pytest.fixture
def page(chromium):
    with chromium.new_context() as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
        assert not errors
