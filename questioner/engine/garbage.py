"""Keeps Python's full collections short. JPype starts one after many of the JVM's, in the middle of a job."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Imports and builds make very many objects, and hardly any garbage in cycles."""
_JOBS_BETWEEN_FULL_COLLECTIONS = 2000


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


class Collector:
    """What outlives a grade is mostly a loaded question, and is left out of later collections."""

    def __init__(self) -> None:
        self._jobs = 0
        gc.freeze()

    def after_a_grade(self) -> None:
        self._jobs += 1
        if self._jobs % _JOBS_BETWEEN_FULL_COLLECTIONS:
            gc.collect(1)
        else:
            gc.unfreeze()
            gc.collect()
        gc.freeze()
