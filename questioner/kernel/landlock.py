"""Limits a process to some files."""

import os
import struct
from collections.abc import Iterable
from pathlib import Path

from questioner.kernel import libc

# From linux/landlock.h.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
WRITE_FILE, READ_FILE, READ_DIR, TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
REMOVE_AND_MAKE = 1 << 4 | 1 << 5 | 1 << 7 | 1 << 8
READ = READ_FILE | READ_DIR
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15}


def version() -> int:
    return libc.call("syscall", _CREATE_RULESET, 0, 0, 1, check=False)


def ruleset_for(grants: Iterable[tuple[Path, int]]) -> int:
    """A descriptor. Paths that do not exist are left out."""
    handled = (1 << _RIGHTS_BY_VERSION[min(version(), max(_RIGHTS_BY_VERSION))]) - 1
    ruleset = libc.call("syscall", _CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    for path, rights in grants:
        if path.exists():
            target = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", rights & handled & (-1 if path.is_dir() else ~READ_DIR), target)
            libc.call("syscall", _ADD_RULE, ruleset, 1, rule, 0)
            os.close(target)
    return ruleset


def restrict(ruleset: int) -> None:
    """Call it while the process has one thread."""
    libc.call("prctl", libc.SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    libc.call("syscall", _RESTRICT_SELF, ruleset, 0)
