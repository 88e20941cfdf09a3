"""Moves inputs toward the branches that a program has not taken, guided by how near its comparisons came."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from jvm_bridge.bench import Recording
from jvm_bridge.observations import Replay, Site
from jvm_bridge.plan import Case
from questioner.grading.exam import Exam, Runnable
from questioner.search.variation import LONGEST, Variations, moved

_BOTH_WAYS = 0b11
_SITES_A_ROUND = 3
_CASES_A_SITE = 64
_SPOTS = 5


class Lead(NamedTuple):
    """The case that came closest at one site."""

    site: Site
    case: Case
    slope: float = 1
    """How fast the gap closed, against the move that was made to close it."""


def steer(
    exam: Exam, runnable: Runnable, start: tuple[Sequence[Case], Replay], is_wanted: Callable[[Site], bool], rounds: int
) -> Iterator[tuple[Recording, Replay]]:
    """Each round's cases, and how the program did on them. A site is dropped once a round brings it no closer."""
    leads: dict[int, Lead] = {}
    outcomes: dict[int, int] = {}
    pending: list[int] = []
    cases, replay = start
    for _ in range(rounds):
        for site in replay.sites:
            outcomes[site.number] = outcomes.get(site.number, 0) | site.outcomes
            known = leads.get(site.number)
            if site.gap is not None and (not known or abs(site.gap) < abs(known.site.gap or 0)):
                closed = abs((known.site.gap or 0) - site.gap) / abs(known.site.gap or 1) if known else 1
                leads[site.number] = Lead(site, cases[site.case_index], closed)
                pending += [site.number] * (site.number not in pending)
        pending = [n for n in pending if is_wanted(leads[n].site.model_copy(update={"outcomes": outcomes[n]}))]
        chosen, pending = pending[:_SITES_A_ROUND], pending[_SITES_A_ROUND:]
        moves = (islice(_moves(exam, leads[number]), _CASES_A_SITE) for number in chosen)
        cases = [exam.oracle.sized(case) for case in dict.fromkeys(chain.from_iterable(moves))]
        if not cases and not pending:
            return
        recording = exam.oracle.bench.record(cases, "PROBE")
        replay = runnable.replay(recording, "PROBE")
        yield recording, replay


def is_one_sided(site: Site) -> bool:
    return site.outcomes != _BOTH_WAYS


def _moves(exam: Exam, lead: Lead) -> Iterator[Case]:
    gap, at = lead.site.gap or 0, lead.site.step_index
    variations = Variations(exam.question.interface, lead.case)
    spots = sorted((spot for spot in variations.numbers if spot.step <= at), key=lambda spot: -spot.step)[:_SPOTS]
    # The whole gap if the operand is the input itself, and less if it is a multiple or a square of it.
    distances = [gap, gap + math.copysign(1, gap) if isinstance(gap, float) else gap + (1 if gap > 0 else -1)]
    if abs(gap) > 1:
        distances += [gap / 2, math.sqrt(abs(gap)), *([gap / lead.slope] if 0 < lead.slope < 1 else [gap / 16])]
    if abs(gap) < LONGEST and isinstance(gap, int):
        for change in dict.fromkeys((gap, -gap, abs(gap) + 1)):
            yield from variations.resized(change, is_relative=True)
        for index in {step.operation: index for index, step in enumerate(lead.case.steps[: at + 1])}.values():
            yield from variations.repeated(index, abs(gap) + 1)
    for distance in dict.fromkeys(distances):
        for spot in spots:
            for sign in (1, -1):
                yield from variations.changed([spot], moved(sign * distance))
