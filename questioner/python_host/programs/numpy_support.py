"""NumPy, in the process of a program that imports it. It is slow to import, so no other process has it."""

import os
import random
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from questioner.python_host.programs.library import NUMPY


def folders() -> list[Path]:
    """It imports parts of itself when they are first used."""
    spec = find_spec(NUMPY)
    return list(map(Path, (spec and spec.submodule_search_locations) or ()))


def load() -> None:
    """Before confinement, since it reads the system's libraries."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    warnings.simplefilter("ignore")  # They would count as something that the program printed.
    # A generator without a seed takes one from here.
    vars(import_module("numpy.random.bit_generator"))["randbits"] = random.getrandbits


def is_loaded() -> bool:
    return NUMPY in sys.modules


def is_array(kind: type) -> bool:
    return is_loaded() and issubclass(kind, sys.modules[NUMPY].ndarray)


def is_scalar(kind: type) -> bool:
    return is_loaded() and issubclass(kind, sys.modules[NUMPY].generic)


def as_builtin(data: Any) -> Any:
    """A copy with Python's scalars for NumPy's. Raises ValueError at an array. marshal would take either for bytes."""
    kind = type(data)
    if kind in (list, tuple, set, frozenset):
        return kind(map(as_builtin, data))
    if kind is dict:
        return dict(map(as_builtin, data.items()))
    if is_array(kind):
        raise ValueError
    return data.item() if is_scalar(kind) else data
