"""Starts worker processes. It imports nothing slow."""

import os
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

import platformdirs

from jvm_bridge.toolchain.cache import cache_folder
from jvm_bridge.toolchain.jdk import find_jdk
from jvm_bridge.toolchain.toolchain import Toolchain
from questioner.model.languages import Platform
from questioner.workers import confinement
from questioner.workers.own_code import own_packages

ENTRY_POINT = "questioner.worker"
_PYTHON = (sys.executable, "-P", "-m")
_INHERITED_VARIABLES = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")


class Launched(NamedTuple):
    process: "subprocess.Popen[bytes]"
    socket: int
    log: IO[bytes]
    scratch: str


_launched_early: dict["Launcher", Launched] = {}


@dataclass(frozen=True)
class Launcher:
    platform: Platform = "jvm"
    heap_megabytes: int = 640
    entry_point: str = ENTRY_POINT

    @cached_property
    def toolchain(self) -> Toolchain:
        """Raises SetupError if there is no usable JDK."""
        return Toolchain(find_jdk())

    def launch(self) -> Launched:
        return _launched_early.pop(self, None) or self._launch()

    def launch_early(self) -> None:
        """For the next pool that wants one. It starts up while the caller is still importing what it needs."""
        _launched_early[self] = self._launch()

    def _launch(self) -> Launched:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            command = self.command(theirs.fileno())
            log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the process does
            scratch = tempfile.mkdtemp(prefix="questioner-")
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
                env={**self.environment(), "TMPDIR": scratch},
                cwd="/",
                start_new_session=True,  # Ctrl-C is for the caller, which then kills us.
            )
            return Launched(process, ours.detach(), log, scratch)

    def command(self, socket: int) -> list[str]:
        options = self._jvm_options if self.platform == "jvm" else []
        return [*_PYTHON, self.entry_point, str(socket), str(os.getpid()), self.platform, *options]

    @cached_property
    def _jvm_options(self) -> list[str]:
        """Fills the cache first, since workers never download or write."""
        archive = self.toolchain.class_archive([*_PYTHON, ENTRY_POINT, "--warm-up"], self.environment())
        confinement.prepare_cache()
        # A heap that grows does so by full collections. It takes memory only as it is used.
        return [f"-Xms{self.heap_megabytes}m", f"-Xmx{self.heap_megabytes}m", f"-XX:SharedArchiveFile={archive}"]

    def environment(self) -> dict[str, str]:
        """Holds none of the caller's secrets, and no JVM options that could change a verdict."""
        return {
            **{name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ},
            **({"JAVA_HOME": str(self.toolchain.jdk.home)} if self.platform == "jvm" else {}),
            "QUESTIONER_CACHE": str(cache_folder()),
            "PYTHONPATH": os.pathsep.join(_import_path()),
            "PYTHONHASHSEED": "0",
            "PYDANTIC_DISABLE_PLUGINS": "__all__",
            "LC_ALL": "C.UTF-8",
            "MALLOC_ARENA_MAX": "2",
        }


def _import_path() -> list[str]:
    """Where we and our dependencies were found, without the caller's own folder, whose files could shadow them."""
    roots = [own_packages()[0].parent, Path(platformdirs.__file__).parent.parent]
    inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [str(path.absolute()) for path in [*map(Path, filter(None, inherited)), *roots]]
