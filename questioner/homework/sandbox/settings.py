"""What a command can see: bubblewrap's mounts and environment, and the operator's limits."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jvm_bridge.errors import SetupError
from questioner.homework.sandbox.bubblewrap import launch_command

PERL = "/usr/bin/perl"
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_TOOLCHAIN_SETTINGS = ("java-*", "java", "crypto-policies")
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"),
    *("--hostname", "grader", "--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
)
_REMEDY = (
    "Homework runs only in a sandbox, which needs Linux, bubblewrap 0.6 or later and perl "
    "(`apt install bubblewrap perl-base`), and permission to make user namespaces. "
    "In Docker that takes --privileged; on Ubuntu 24.04, an AppArmor profile for bwrap."
)


@dataclass(frozen=True)
class Sandbox:
    """What the operator allows. A config can ask for less time than the ceiling, but not for more."""

    toolchains: tuple[Path, ...] = ()
    """Further folders that commands may read. The bin folder of each is on PATH."""
    ceiling_seconds: float = 600
    default_seconds: int = 60
    default_megabytes: int = 1024
    processes: int = 512
    """Threads count too."""
    output_bytes: int = 16 << 20
    scratch_bytes: int = 256 << 20

    def require_working(self) -> None:
        """Raises SetupError."""
        if reason := _why_unavailable(shutil.which("bwrap")):
            raise SetupError(f"{reason}. {_REMEDY}")
        for toolchain in self.toolchains:
            if not toolchain.is_dir() or toolchain.resolve() == Path("/"):
                raise SetupError(f"The toolchain {toolchain} must be a folder, and not the root.")

    def has_program(self, program: str) -> bool:
        """Whether a command could run it from the system or a toolchain. It is a bare name or an absolute path."""
        candidates = (Path(folder, program) for folder in self._program_folders())
        return any(path.is_file() and os.access(path, os.X_OK) and self._shows(path) for path in candidates)

    def command(self, mounts: Mapping[str, Path], hidden: Path) -> list[str]:
        """bubblewrap and its options. `hidden` is covered up wherever some mount would show it."""
        folders = {str(path.absolute()): path for path in self.toolchains} | dict(mounts)
        search_path = ":".join(["/artifact", *self._program_folders()])
        variables = {"PATH": search_path, "HOME": "/scratch", "TMPDIR": "/scratch", "LANG": "C.UTF-8"}
        words = [*launch_command(shutil.which("bwrap") or "bwrap", self.scratch_bytes), *_ISOLATION, *_system_mounts()]
        for name, value in variables.items():
            words += ["--setenv", name, value]
        if not any(name.startswith("/tmp/") for name in folders):
            words += ["--symlink", "scratch", "/tmp"]
        for name, source in folders.items():
            words += ["--ro-bind", str(source), name]
        words += _covers({"/usr": Path("/usr"), **folders}, hidden)
        return [*words, "--remount-ro", "/dev", "--remount-ro", "/"]

    def _program_folders(self) -> list[str]:
        return [*(str(path.absolute() / "bin") for path in self.toolchains), "/usr/local/bin", "/usr/bin", "/bin"]

    def _shows(self, file: Path) -> bool:
        """A link that leads out of the mounted folders works on this machine, but not in the sandbox."""
        folders = [*map(Path, _SYSTEM), *self.toolchains]
        return any(file.resolve().is_relative_to(folder.resolve()) for folder in folders)


def _covers(visible: Mapping[str, Path], hidden: Path) -> Iterator[str]:
    for name, source in visible.items():
        if source.resolve() in hidden.parents:
            inside = str(name / hidden.relative_to(source.resolve()))
            yield from ("--tmpfs", inside, "--remount-ro", inside)


@cache
def _system_mounts() -> Sequence[str]:
    settings = [path for pattern in _TOOLCHAIN_SETTINGS for path in sorted(Path("/etc").glob(pattern))]
    words = ["--proc", "/proc", "--dev", "/dev"]
    for path in (*map(Path, _SYSTEM), *settings):
        if path.is_symlink():
            words += ["--symlink", str(path.readlink()), str(path)]
        elif path.exists():
            words += ["--ro-bind", str(path), str(path)]
    return words


@cache
def _why_unavailable(bwrap: str | None) -> str | None:
    if bwrap is None:
        return "bubblewrap is not installed"
    try:
        command = [*launch_command(bwrap, 1 << 20), *_ISOLATION, *_system_mounts(), PERL, "-e", ""]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False
        )
    except OSError as error:
        return f"{error.filename} cannot be run: {error.strerror}"
    return f"bubblewrap does not work here: {done.stderr.strip()[:300]}" if done.returncode else None
