"""Linux's ways for a process to give up rights. They need no privileges, cannot be undone, and pass to new threads."""

import platform
import sys
from functools import cache

from questioner.kernel import landlock, seccomp


@cache
def why_unavailable() -> str | None:
    if reason := why_no_seccomp():
        return reason
    if landlock.version() < 1:
        return "Landlock is off; it needs Linux 5.13 or later, with landlock in the kernel's lsm= list"
    return None


@cache
def why_no_seccomp() -> str | None:
    """Seccomp is worth having without Landlock, though it cannot keep a process from reading files."""
    if sys.platform != "linux":
        return "it needs Linux"
    if platform.machine() not in seccomp.ARCHITECTURES:
        return f"it needs one of {', '.join(seccomp.ARCHITECTURES)}"
    return None if seccomp.is_available() else "the kernel lacks seccomp"
