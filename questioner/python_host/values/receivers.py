"""The objects that one case has made, and on which its later steps call methods."""

import io
import pickle
from collections.abc import Sequence
from typing import Any


class Receivers:
    def __init__(self) -> None:
        self.by_number: dict[int, Any] = {}
        self.numbers: dict[int, int] = {}
        """By id, the first that each object got."""

    def clear(self) -> None:
        self.by_number.clear()
        self.numbers.clear()

    def keep(self, number: int | None, instances: Sequence[Any]) -> None:
        """One of the instances in a result, if the step makes a receiver."""
        if number is not None and instances:
            made = self.by_number[number] = instances[number % len(instances)]
            self.numbers.setdefault(id(made), number)

    def twins(self) -> dict[int, int]:
        """For each number, the lowest of those whose objects are in the same state."""
        lowest: dict[object, int] = {}
        return {number: lowest.setdefault(_state(each), number) for number, each in sorted(self.by_number.items())}


def _state(thing: Any) -> bytes | int:
    """What cannot be pickled is only itself."""
    pickler = pickle.Pickler(state := io.BytesIO())
    pickler.fast = True  # Otherwise it would matter which equal parts are one object.
    try:
        pickler.dump(thing)
    except Exception:
        return id(thing)
    return state.getvalue()
