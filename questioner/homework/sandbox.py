"""What a command can see: bubblewrap's mounts and environment, and the operator's limits."""

import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jvm_bridge.errors import SetupError

PERL = "/usr/bin/perl"
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_TOOLCHAIN_SETTINGS = ("java-*", "java", "crypto-policies")
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"),
    *("--hostname", "grader", "--die-with-parent", "--new-session", "--as-pid-1", "--clearenv"),
)
_REMEDY = (
    "Homework runs only in a sandbox, which needs Linux, bubblewrap 0.8 or later and perl "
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
        if obstacle := _obstacle(shutil.which("bwrap")):
            raise SetupError(f"{obstacle}. {_REMEDY}")
        for toolchain in self.toolchains:
            if not toolchain.is_dir() or toolchain.resolve() == Path("/"):
                raise SetupError(f"The toolchain {toolchain} must be a folder, and not the root.")

    def command(self, mounts: Mapping[str, Path], hidden: Path) -> list[str]:
        """bubblewrap and its options. `hidden` is covered up wherever some mount would show it."""
        toolchains = {str(path.absolute()): path for path in self.toolchains}
        path = ["/artifact", *(f"{each}/bin" for each in toolchains), "/usr/local/bin", "/usr/bin", "/bin"]
        variables = {"PATH": ":".join(path), "HOME": "/scratch", "TMPDIR": "/scratch", "LANG": "C.UTF-8"}
        visible = {"/usr": Path("/usr"), **toolchains, **mounts}
        return [
            shutil.which("bwrap") or "bwrap",
            *_ISOLATION,
            *(word for pair in variables.items() for word in ("--setenv", *pair)),
            *_system_mounts(),
            *("--size", str(self.scratch_bytes), "--tmpfs", "/scratch"),
            *(("--symlink", "scratch", "/tmp") if not any(name.startswith("/tmp/") for name in visible) else ()),
            *(
                word
                for name, source in (*toolchains.items(), *mounts.items())
                for word in ("--ro-bind", str(source), name)
            ),
            *_covers(visible, hidden),
            *("--remount-ro", "/dev", "--remount-ro", "/"),
        ]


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
def _obstacle(bwrap: str | None) -> str | None:
    if bwrap is None:
        return "bubblewrap is not installed"
    trial = [bwrap, *_ISOLATION, *_system_mounts(), PERL, "-e", ""]
    done = subprocess.run(
        trial, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False
    )
    return f"bubblewrap does not work here: {done.stderr.strip()[:300]}" if done.returncode else None
