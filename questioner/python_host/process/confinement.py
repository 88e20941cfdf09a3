"""What a forked process gives up before it is sent a program. These, and not the allow-list, are what contain it."""

import fcntl
import io
import os
import resource
import signal
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from questioner import kernel
from questioner.kernel import landlock, libc, seccomp
from questioner.python_host.programs import numpy_support

MEMORY_BYTES = 256 << 20
"""Beyond what the zygote has."""

_PERMITTED: dict[str, seccomp.Numbers] = {
    "read": (0, 63), "write": (1, 64), "close": (3, 57), "lseek": (8, 62), "pread64": (17, 67),
    "mmap": (9, 222), "mprotect": (10, 226), "munmap": (11, 215), "brk": (12, 214), "mremap": (25, 216),
    "madvise": (28, 233), "futex": (202, 98), "setitimer": (38, 103), "rt_sigreturn": (15, 139),
    "clock_gettime": (228, 113), "getrandom": (318, 278), "getpid": (39, 172), "gettid": (186, 178),
    "exit": (60, 93), "exit_group": (231, 94),
    # Parts of the standard library import others when they are first used.
    "stat": (4, None), "fstat": (5, 80), "newfstatat": (262, 79), "getdents64": (217, 61), "getcwd": (79, 17),
}  # fmt: skip
_FCNTL = (72, 25)
_SHARED_LIBRARIES = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache")


class Confinement:
    """Made once, in the zygote, so that each process has only to put them up."""

    def __init__(self) -> None:
        self._rulesets: dict[bool, int] = {}
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        if kernel.why_unavailable() is None:
            allowed = [(path, landlock.READ) for path in (*_standard_library(), *numpy_support.folders())]
            listings = [(Path(entry), landlock.READ_DIR) for entry in sys.path if entry.startswith(sys.base_prefix)]
            self._rulesets[False] = landlock.ruleset_for([*allowed, *listings])
            self._rulesets[True] = landlock.ruleset_for((path, landlock.READ) for path in _for_authors())
        self._filter = None if kernel.why_no_seccomp() else seccomp.Filter(_rules(), otherwise=seccomp.REFUSE)

    def apply(self, *, for_authors: bool) -> None:
        """An author's program may also import installed packages."""
        for stream in range(3):
            os.dup2(self._nowhere, stream)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if not self._filter:
            return
        libc.call("prctl", libc.SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
        with io.FileIO("/proc/self/statm") as sizes:
            in_use = int(sizes.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY_BYTES,) * 2)
        if self._rulesets:
            landlock.restrict(self._rulesets[for_authors])
        for ruleset in self._rulesets.values():
            os.close(ruleset)
        self._filter.install()


def _standard_library() -> Iterator[Path]:
    """Without the installed packages, which may be kept inside it."""
    for folder in {sysconfig.get_path("stdlib"), *(entry for entry in sys.path if entry.endswith("lib-dynload"))}:
        yield from (path for path in Path(folder).iterdir() if not path.name.endswith("-packages"))


def _for_authors() -> Iterator[Path]:
    yield from map(Path, (*_SHARED_LIBRARIES, sysconfig.get_path("stdlib")))
    yield Path(sys.base_prefix, "lib")
    yield Path(__file__).parents[2]
    yield from (Path(entry) for entry in sys.path if entry.endswith("-packages"))


def _rules() -> list[seccomp.Instruction]:
    rules = [each for numbers in _PERMITTED.values() for each in seccomp.for_call(numbers, seccomp.PERMIT)]
    # Its other commands can send signals to other processes.
    harmless = seccomp.for_values(
        [fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL], seccomp.PERMIT, otherwise=seccomp.REFUSE
    )
    return rules + seccomp.for_call(_FCNTL, seccomp.load_argument(1), *harmless) + seccomp.opening_files_only_to_read()
