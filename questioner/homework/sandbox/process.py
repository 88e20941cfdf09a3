"""Runs one command in the sandbox, within its limits."""

import fcntl
import json
import os
import re
import resource
import signal
import socket
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

from jvm_bridge.errors import SetupError
from questioner.homework.sandbox.settings import PERL, Sandbox
from questioner.homework.sandbox.streams import Feed, Streams

_SUPERVISOR = (files(__package__) / "supervisor.pl").read_text()
_SAMPLE_SECONDS = 0.01
_NICENESS = 5


class Command(NamedTuple):
    words: Sequence[str]
    cwd: str
    feeds: Mapping[int, Feed]
    watched: Collection[int]
    seconds: float
    megabytes: int


@dataclass
class Execution:
    captured: Mapping[int, bytes]
    scratch: Path
    """It leads to an open descriptor of the folder, which outlives the sandbox."""
    seconds: float
    exit_code: int | None = None
    failure: str | None = None
    """Why there is no exit code."""
    failed_step: Literal["cwd", "cmd"] | None = None
    """What kept the command from starting."""


def execute(sandbox: Sandbox, bwrap: Sequence[str], command: Command, closing: ExitStack) -> Execution:
    """`closing` holds the scratch folder open. Raises SetupError if the sandbox cannot be made."""
    with ExitStack() as running:
        streams = Streams(command.feeds, command.watched, running)
        process, channel = _start(bwrap, command, streams, running)
        # Real root ignores the limit on processes, so sampling counts them too.
        for limit, most in ((resource.RLIMIT_NPROC, sandbox.processes + 1), (resource.RLIMIT_CORE, 0)):
            with suppress(OSError):  # The operator's own limit is lower already.
                resource.prlimit(process, limit, (most, most))
        os.setpriority(os.PRIO_PROCESS, process, min(19, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS))
        scratch = os.open(f"/proc/{process}/root/scratch", os.O_RDONLY | os.O_DIRECTORY)
        closing.callback(os.close, scratch)
        channel.sendall(b"!")
        started = time.monotonic()
        failure = _watch(sandbox, command, streams, channel, Path(f"/proc/{process}/root/proc"))
        captured = {number: bytes(data[: sandbox.output_bytes]) for number, data in streams.captured.items()}
        execution = Execution(captured, Path(f"/proc/self/fd/{scratch}"), time.monotonic() - started, failure=failure)
        if failure is None:
            report = channel.makefile("rb").read(4096).decode(errors="replace")
            _record_ending(execution, report, command)
        return execution


def _start(bwrap: Sequence[str], command: Command, streams: Streams, running: ExitStack) -> tuple[int, socket.socket]:
    """Returns process 1 of the sandbox, which waits for a byte on the channel."""
    (channel, channel_end), (info, info_end) = (map(running.enter_context, socket.socketpair()) for _ in range(2))
    spare = max(streams.theirs) + 1
    wanted = {**streams.theirs, spare: channel_end.fileno(), spare + 1: info_end.fileno()}
    # The sandbox's locale is UTF-8, whatever ours is.
    arguments = [word.encode() for word in (command.cwd, *command.words)]
    words = [*bwrap, "--info-fd", str(spare + 1), PERL, "-e", _SUPERVISOR, "--", str(spare)]
    outer = _spawn([*map(os.fsencode, words), *arguments], wanted)
    running.callback(os.waitpid, outer, 0)
    running.callback(os.kill, outer, signal.SIGKILL)  # Process 1 dies with it, and everything else with process 1.
    streams.hand_over()
    channel_end.close()
    info_end.close()
    if channel.recv(len("ready\n"), socket.MSG_WAITALL) != b"ready\n":
        streams.pump(1)
        raise SetupError(f"The sandbox did not start: {streams.captured.get(2, b'').decode(errors='replace').strip()}")
    with info.makefile("rb") as report:
        return int(json.loads(report.read())["child-pid"]), channel


def _spawn(words: Sequence[bytes], wanted: Mapping[int, int]) -> int:
    """subprocess cannot give a descriptor another number without running Python in the child."""
    actions: list[tuple[int, ...]] = []
    with ExitStack() as copies:
        for name in os.listdir("/proc/self/fd"):  # noqa: PTH208
            with suppress(OSError):
                actions += [(os.POSIX_SPAWN_CLOSE, int(name))] * os.get_inheritable(int(name))
        for number, descriptor in wanted.items():
            clear_of_all = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, max(wanted) + 1)
            copies.callback(os.close, clear_of_all)
            actions.append((os.POSIX_SPAWN_DUP2, clear_of_all, number))
        return os.posix_spawn(words[0], list(words), {}, file_actions=actions, setsid=True)


def _watch(sandbox: Sandbox, command: Command, streams: Streams, channel: socket.socket, proc: Path) -> str | None:
    """The limit that the command broke, if it did. The supervisor holds every stream open until the end."""
    deadline = (next_sample := time.monotonic()) + command.seconds
    next_sample += _SAMPLE_SECONDS
    while streams.pump(_SAMPLE_SECONDS) or not _has_report(channel):
        now = time.monotonic()
        if now > deadline:
            return f"It ran past its limit of {command.seconds:g} seconds."
        if any(len(data) > sandbox.output_bytes for data in streams.captured.values()):
            return f"It wrote more than {sandbox.output_bytes >> 20} MB of output."
        if now >= next_sample:
            if excess := _exceeded_limit(proc, sandbox, command):
                return excess
            next_sample = time.monotonic() + _SAMPLE_SECONDS
    return None


def _has_report(channel: socket.socket) -> bool:
    try:
        channel.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    return True


def _exceeded_limit(proc: Path, sandbox: Sandbox, command: Command) -> str | None:
    try:
        members = [each for each in proc.iterdir() if each.name.isdigit() and each.name != "1"]
    except OSError:  # It has just ended.
        return None
    too_many = f"It ran more than {sandbox.processes} processes and threads."
    if len(members) >= sandbox.processes:
        return too_many
    statuses = [_figures(member / "status") for member in members]
    if sum(status.get("Threads", 0) for status in statuses) >= sandbox.processes:
        return too_many
    # Resident sizes count a shared page once for each process, so they only say when to look closer.
    if sum(status.get("VmRSS", 0) for status in statuses) > command.megabytes << 10:
        shares = (
            _figures(member / "smaps_rollup") or {"Pss": s.get("VmRSS", 0)}
            for member, s in zip(members, statuses, strict=True)
        )
        if sum(share.get("Pss", 0) for share in shares) > command.megabytes << 10:
            return f"It used more than {command.megabytes} MB of memory."
    return None


def _figures(file: Path) -> dict[str, int]:
    try:
        return {
            name: int(number)
            for name, number in re.findall(r"^(\w+):\s+(\d+)", file.read_text("latin-1"), re.MULTILINE)
        }
    except OSError:
        return {}


def _record_ending(execution: Execution, report: str, command: Command) -> None:
    """`report` is the supervisor's: a word, then a wait status or an error's message."""
    subject, _, detail = report.partition("\n")[0].partition(" ")
    if subject == "cwd":
        execution.failed_step, execution.failure = "cwd", f"Cannot enter {command.cwd}: {detail}."
    elif subject == "cmd":
        execution.failed_step, execution.failure = "cmd", f"Cannot run {command.words[0]}: {detail}."
    elif subject != "status" or not detail.isdigit() or int(detail) >= 1 << 16:
        execution.failure = "It ended the sandbox."
    elif os.WIFEXITED(int(detail)):
        execution.exit_code = os.WEXITSTATUS(int(detail))
    else:
        number = os.WTERMSIG(int(detail))
        execution.failure = f"It was killed by signal {number} ({signal.strsignal(min(number, signal.NSIG - 1))})."
