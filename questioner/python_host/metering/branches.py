"""Which way each of a program's conditions has gone, and how close it came to going the other way."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

Probe = Callable[..., Any]

TESTS: dict[str, Probe] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
    "truth": operator.truth, "reached": bool,
}  # fmt: skip
_BOTH_WAYS = 0b11
_LARGEST_GAP = 1 << 62


class Branches:
    """Instrumented code calls `probes[site]` in place of each test."""

    def __init__(self, tests: Sequence[str], position: memoryview, *, keeps_paths: bool) -> None:
        self._position = position
        make = self._path_probe if keeps_paths else self._gap_probe
        self._all = [make(site, test) for site, test in enumerate(tests)]
        self._plain = [TESTS[test] for test in tests]
        self.probes: list[Probe] = []
        self.reset()

    def reset(self, *, watches: bool = True) -> None:
        self.probes[:] = self._all if watches else self._plain
        self.path = 0
        """Two bits a site."""
        self._outcomes = [0] * len(self._all)
        self._gaps: list[float] = [math.inf] * len(self._all)
        self._closest = [0] * len(self._all)

    def sites(self) -> list[tuple[int, int, float | None, int]]:
        """Those that were reached: the number, the outcomes, the smallest gap and the position that had it."""
        rows = enumerate(zip(self._outcomes, self._gaps, self._closest, strict=True))
        return [(site, seen, None if gap == math.inf else gap, at) for site, (seen, gap, at) in rows if seen]

    def _path_probe(self, site: int, test: str) -> Probe:
        apply, false, true = TESTS[test], *(bits << 2 * site for bits in _bits_of(test))

        def probe(*operands: Any) -> Any:
            result = apply(*operands)
            self.path |= false if result is False else true
            return result

        return probe

    def _gap_probe(self, site: int, test: str) -> Probe:
        """Once it has nothing more to learn, the plain test takes its place."""
        apply, (false, true) = TESTS[test], _bits_of(test)
        is_comparison = test not in ("truth", "reached")

        def probe(*operands: Any) -> Any:
            result, outcomes, gaps = apply(*operands), self._outcomes, self._gaps
            outcomes[site] |= false if result is False else true
            if is_comparison and gaps[site] and (gap := _gap(*operands)) is not None and abs(gap) < abs(gaps[site]):
                gaps[site], self._closest[site] = gap, self._position[0]
            if outcomes[site] == _BOTH_WAYS and gaps[site] in (0, math.inf):
                self.probes[site] = apply
            return result

        return probe


def _bits_of(test: str) -> tuple[int, int]:
    """A case or a handler has no other outcome, so reaching it counts as both."""
    return (_BOTH_WAYS, _BOTH_WAYS) if test == "reached" else (0b01, 0b10)


def _gap(left: Any, right: Any) -> float | None:
    if type(left) in (int, float) and type(right) in (int, float):
        is_moderate = abs(left) < _LARGEST_GAP and abs(right) < _LARGEST_GAP
        return right - left if is_moderate else None
    if type(left) is str and type(right) is str and len(left) == 1 == len(right):
        return ord(right) - ord(left)
    return None
