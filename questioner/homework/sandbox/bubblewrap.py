"""Starts bubblewrap with a size limit on /scratch and with no way for a command to make user namespaces.

Either would let a command take unbounded memory, by filling /scratch or by mounting a tmpfs of its own. bubblewrap has
options for both from 0.8. An older one, such as Ubuntu 22.04's, is started in a namespace that has both limits already.
"""

import subprocess
from functools import cache

# Nothing in the sandbox comes from /sys, so the tmpfs can cover it. bubblewrap itself makes two user namespaces, one
# inside the other. A limit set here also binds every namespace within this one.
_SET_LIMITS = """
echo 2 >/proc/sys/user/max_user_namespaces &&
/bin/mount -n -t tmpfs -o "size=$0,mode=755,nosuid,nodev" scratch /sys &&
exec "$@"
"""


def launch_command(bwrap: str, scratch_bytes: int) -> list[str]:
    """bubblewrap with its first options. Add the others after them."""
    if _has_limit_options(bwrap):
        return [bwrap, "--disable-userns", "--size", str(scratch_bytes), "--tmpfs", "/scratch"]
    in_a_namespace = ["/usr/bin/unshare", "--user", "--map-root-user", "--mount"]
    return [*in_a_namespace, "/bin/sh", "-c", _SET_LIMITS, str(scratch_bytes), bwrap, "--bind", "/sys", "/scratch"]


@cache
def _has_limit_options(bwrap: str) -> bool:
    usage = subprocess.run([bwrap, "--help"], stdin=subprocess.DEVNULL, capture_output=True, check=False).stdout
    return b"--disable-userns" in usage
