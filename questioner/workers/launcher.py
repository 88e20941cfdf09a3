"""What a worker process is started with."""

import os
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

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


@dataclass(frozen=True)
class Launcher:
    platform: Platform = "jvm"
    heap_megabytes: int = 400
    entry_point: str = ENTRY_POINT

    @cached_property
    def toolchain(self) -> Toolchain:
        """Raises SetupError if there is no usable JDK."""
        return Toolchain(find_jdk())

    def command(self, socket: int) -> list[str]:
        options = self._jvm_options() if self.platform == "jvm" else []
        return [*_PYTHON, self.entry_point, str(socket), str(os.getpid()), self.platform, *options]

    def _jvm_options(self) -> list[str]:
        """Fills the cache first, since workers never download or write."""
        archive = self.toolchain.class_archive([*_PYTHON, ENTRY_POINT, "--warm-up"], self.environment())
        confinement.prepare_cache()
        return [f"-Xmx{self.heap_megabytes}m", f"-XX:SharedArchiveFile={archive}"]

    def environment(self) -> dict[str, str]:
        """Holds none of the caller's secrets, and no JVM options that could change a verdict."""
        return {
            **{name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ},
            **({"JAVA_HOME": str(self.toolchain.jdk.home)} if self.platform == "jvm" else {}),
            "QUESTIONER_CACHE": str(cache_folder()),
            "PYTHONPATH": os.pathsep.join(_import_path()),
            "PYTHONHASHSEED": "0",
            "LC_ALL": "C.UTF-8",
            "MALLOC_ARENA_MAX": "2",
        }


def _import_path() -> list[str]:
    """Where we and our dependencies were found, without the caller's own folder, whose files could shadow them."""
    roots = [own_packages()[0].parent, Path(platformdirs.__file__).parent.parent]
    inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [str(path.absolute()) for path in [*map(Path, filter(None, inherited)), *roots]]
