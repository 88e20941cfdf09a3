"""The operating system's layer: on Linux, a worker gives up files, the network and new programs before any job."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import platformdirs

from jvm_bridge.toolchain.cache import cache_folder
from jvm_bridge.toolchain.jdk import Jdk
from questioner import kernel
from questioner.kernel import landlock, seccomp
from questioner.kernel.seccomp import PERMIT, REFUSE, UNSUPPORTED, for_call, for_values, load_argument
from questioner.workers.own_code import own_packages

_CLONE_THREAD = 0x10000
_CLONE, _CLONE3, _TGKILL, _OPENAT2, _IOCTL = (56, 220), (435, 435), (234, 131), (437, 437), (16, 29)
_DENIED: dict[str, seccomp.Numbers] = {
    "socket": (41, 198), "connect": (42, 203), "bind": (49, 200), "io_uring_setup": (425, 425),
    "execve": (59, 221), "execveat": (322, 281), "fork": (57, None), "vfork": (58, None),
    "kill": (62, 129), "tkill": (200, 130), "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
    "pidfd_open": (434, 434), "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "unshare": (272, 97), "setns": (308, 268), "mount": (165, 40), "chroot": (161, 51), "reboot": (169, 142),
    "bpf": (321, 280), "perf_event_open": (298, 241), "init_module": (175, 105), "finit_module": (313, 273),
    "keyctl": (250, 219), "add_key": (248, 217), "open_by_handle_at": (304, 265),
    # Landlock does not cover these ways to change a file.
    "truncate": (76, 45), "file_setattr": (469, 469),
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "setxattrat": (463, 463),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16), "removexattrat": (466, 466),
}  # fmt: skip
# These work on a descriptor that is open only for reading. From linux/fs.h and linux/fsverity.h.
_FILE_CHANGING_IOCTLS = (
    0x40086602,  # FS_IOC_SETFLAGS
    0x40087602,  # FS_IOC_SETVERSION
    0x401C5820,  # FS_IOC_FSSETXATTR
    0x40806685,  # FS_IOC_ENABLE_VERITY
)
_SYSTEM = (
    *("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/dev/random", "/dev/urandom", "/proc/self"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/cgroups", "/proc/stat", "/sys/devices/system/cpu", "/sys/fs/cgroup"),
)
_CACHED = ("jars", "runtime", "libraries")


def confine(jdk: Jdk | None, packages: Iterable[Path], scratch: Path) -> None:
    """As far as the kernel allows. Call it while the process has one thread.

    `packages` are folders of Python code that may still be imported.
    """
    if kernel.why_unavailable() is None:
        _limit_files(jdk, packages, scratch)
    if kernel.why_no_seccomp() is None:
        seccomp.Filter(_rules(), otherwise=PERMIT).install()


def _limit_files(jdk: Jdk | None, packages: Iterable[Path], scratch: Path) -> None:
    ruleset = landlock.ruleset_for(
        [
            *((path, landlock.READ) for path in (*_readable(jdk), *packages)),
            *((Path(entry), landlock.READ_DIR) for entry in sys.path if entry),  # Importing lists them.
            (Path(os.devnull), landlock.READ_FILE | landlock.WRITE_FILE),
            (scratch, landlock.READ | landlock.WRITE_FILE | landlock.TRUNCATE | landlock.REMOVE_AND_MAKE),
        ]
    )
    landlock.restrict(ruleset)
    os.close(ruleset)


def _readable(jdk: Jdk | None) -> Iterator[Path]:
    yield from map(Path, (*_SYSTEM, *site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")))
    yield Path(sys.base_prefix, "lib")
    if jdk:
        yield jdk.home
        # Linux distributions keep a JDK's settings under /etc, and link to them.
        yield from (path for folder in ("conf", "lib") for path in (jdk.home / folder).rglob("*") if path.is_symlink())
        yield from (cache_folder() / name for name in _CACHED)


def code_folders() -> list[Path]:
    """Ours, and those of our dependencies. Not the folder above ours, which in a checkout may hold questions."""
    return [*own_packages(), Path(platformdirs.__file__).parent.parent]


def scratch_folder() -> Path:
    return Path(os.environ["TMPDIR"])


def prepare_cache() -> None:
    """A worker can be granted only folders that exist when it starts."""
    for name in _CACHED:
        if os.access(cache_folder(), os.W_OK):
            (cache_folder() / name).mkdir(exist_ok=True)


def _rules() -> list[seccomp.Instruction]:
    rules = [instruction for numbers in _DENIED.values() for instruction in for_call(numbers, REFUSE)]
    # Their flags are out of a filter's reach, and libc falls back to clone and openat.
    rules += for_call(_CLONE3, UNSUPPORTED) + for_call(_OPENAT2, UNSUPPORTED)
    rules += for_call(_CLONE, load_argument(0), (seccomp.IF_ANY_BIT, 1, 0, _CLONE_THREAD), REFUSE, PERMIT)
    rules += for_call(_TGKILL, load_argument(0), *for_values([os.getpid()], PERMIT, otherwise=REFUSE))
    rules += for_call(_IOCTL, load_argument(1), *for_values(_FILE_CHANGING_IOCTLS, REFUSE, otherwise=PERMIT))
    return rules + seccomp.opening_files()
