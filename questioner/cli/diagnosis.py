"""Checks that this machine can build and grade."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Literal, NamedTuple

from jvm_bridge.allowlist import rules
from jvm_bridge.errors import SetupError
from jvm_bridge.toolchain.cache import cache_folder
from jvm_bridge.toolchain.jars import Jar, pinned
from jvm_bridge.toolchain.jdk import find_jdk
from questioner import kernel
from questioner.homework import Sandbox
from questioner.model.jobs import SurveyJob
from questioner.model.languages import Platform
from questioner.workers.launcher import Launcher
from questioner.workers.pool import Pool
from questioner.workers.process import WorkerError


class Diagnosis(NamedTuple):
    name: str
    state: Literal["ok", "later", "missing"]
    """What is left for later does not stand in the way now."""
    detail: str


def examine(*, fetch: bool) -> Iterator[Diagnosis]:
    yield from _jvm(fetch)
    yield _python()
    yield Diagnosis("meters", "ok", "lines, call depth, allocation and output are counted against budgets")
    if reason := kernel.why_unavailable():
        yield Diagnosis("operating system", "later", f"workers are not confined, since {reason}. Run in a container.")
    else:
        yield Diagnosis(
            "operating system", "ok", "Landlock and seccomp keep workers from files, the network and programs"
        )
    yield _sandbox()


def _jvm(fetch: bool) -> Iterator[Diagnosis]:
    try:
        jdk = find_jdk()
    except SetupError as error:
        yield Diagnosis("JDK", "missing" if fetch else "later", f"{error} Python questions need none.")
        return
    yield Diagnosis("JDK", "ok", f"{jdk.version} in {jdk.home}")
    jars = [_jars(f"{kit} jars", members, fetch) for kit, members in pinned().items()]
    yield from jars
    if jars[0].state == "ok":
        job = SurveyJob(path="A.java", text="class A {}", release=jdk.feature)
        yield _worker("worker", "jvm", job, "starts a JVM and parses Java")
    yield Diagnosis("gate", "ok", f"graded code may use {len(rules.read_list())} computation-only JDK classes")


def _python() -> Diagnosis:
    if reason := kernel.why_unavailable():
        return Diagnosis(
            "Python", "later", f"answers cannot be confined, since {reason}. Only trusted ones are graded."
        )
    job = SurveyJob(path="a.py", text="", release=0)
    return _worker("Python", "python", job, f"{platform.python_version()}, with each answer in a confined process")


def _sandbox() -> Diagnosis:
    try:
        Sandbox().require_working()
    except SetupError as error:
        return Diagnosis("homework sandbox", "later", str(error))
    return Diagnosis("homework sandbox", "ok", "bubblewrap works")


def _jars(name: str, jars: Sequence[Jar], fetch: bool) -> Diagnosis:
    damaged = [jar.path for jar in jars if jar.path.exists() and not jar.is_intact(jar.path)]
    if damaged and not fetch:
        return Diagnosis(name, "missing", f"{damaged[0]} is damaged. Run `questioner doctor --fetch`.")
    if fetch:
        try:
            for path in damaged:
                path.unlink()
            for jar in jars:
                jar.fetch()
        except (SetupError, OSError) as error:
            return Diagnosis(name, "missing", str(error))
    if all(jar.path.exists() for jar in jars):
        return Diagnosis(name, "ok", f"{len(jars)} in {cache_folder() / 'jars'}")
    return Diagnosis(name, "later", "downloaded on first use; `questioner doctor --fetch` gets them now")


def _worker(name: str, own_platform: Platform, job: SurveyJob, success: str) -> Diagnosis:
    with closing(Pool(1, Launcher(own_platform))) as pool:
        try:
            pool.run(job)
        except (SetupError, WorkerError) as error:
            return Diagnosis(name, "missing", str(error))
    return Diagnosis(name, "ok", success)
