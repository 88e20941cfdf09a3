"""The page that shows an author what a build tested, and what it did not."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from questioner.banks.builder import Build
from questioner.course.reports import description_html, page
from questioner.model.files import write_atomically
from questioner.model.limits import limits_of
from questioner.model.question import SLUG, Mutant, Question, Track, loads
from questioner.model.results import BuildReport

_WIDTH, _HEIGHT = 600, 160


class MutantDiff(NamedTuple):
    mutant: Mutant
    start: str
    """What comes before the change on its first line."""
    removed: str
    end: str


class SourceLine(NamedTuple):
    number: int
    code: str
    coverage: str
    changes: list[MutantDiff]


class RulingRow(NamedTuple):
    members: str
    counts: str
    reason: str
    excuses: int


class Curve(NamedTuple):
    """Mutants killed against iterations, on a logarithmic axis since most die early."""

    points: str
    ticks: list[tuple[float, int]]
    killed: int


def build_page(report: BuildReport, question: Question | None, origin: str) -> str:
    """`origin` identifies the control file."""
    tracks = question.tracks if question else {}
    return page(
        "build.html",
        report=report,
        origin=origin,
        question=question,
        unkilled=Counter(
            each.status
            for each in (question.mutants if question else ())
            if each.status not in ("killed", "equivalent")
        ),
        rulings=question and list(_rulings(question)),
        curve=question and _curve(question),
        tracks=[
            {
                "language": name.title(),
                "description": description_html(question.prompt(name)),
                "rows": list(_rows(track, [each for each in question.mutants if each.language == name])),
                "limits": limits_of(question, track.measures) if track.measures else {},
            }
            for name, track in tracks.items()
            if question
        ],
    )


def _rulings(question: Question) -> Iterator[RulingRow]:
    interface = question.interface
    has_several = sum(bool(each.inputs) for each in interface.operations) > 1
    for ruling in question.domain.rulings:
        owner = ruling.scope.class_name
        if ruling.scope.operation is not None and has_several:
            owner = interface.name_of(interface.operations[ruling.scope.operation])
        counts = {"in": "Yes", "doubtful": "Not until you say so", "out": "No"}[ruling.standing]
        yield RulingRow(f"{f'In {owner}, ' if owner else ''}{ruling.members}", counts, ruling.reason, ruling.excuses)


def _rows(track: Track, mutants: Sequence[Mutant]) -> Iterator[SourceLine]:
    reached, unreached = (track.measures.reached, track.measures.unreached) if track.measures else ((), ())
    changes: dict[int, list[MutantDiff]] = {}
    for mutant in sorted(mutants, key=lambda each: (each.status == "killed", each.status != "survived")):
        changes.setdefault(mutant.line, []).append(_diff(track.reference, mutant))
    coverage = dict.fromkeys(reached, "reached") | dict.fromkeys(unreached, "unreached")
    for number, code in enumerate(track.reference.split("\n"), 1):
        if code.strip():
            yield SourceLine(number, code.rstrip(), coverage.get(number, ""), changes.get(number, []))


def _diff(text: str, mutant: Mutant) -> MutantDiff:
    """All of its lines lose the same margin, and leave room for the sign that the first one gets."""
    start = text[text.rfind("\n", 0, mutant.start) + 1 : mutant.start]
    margin = start[: len(start) - len(start.lstrip())]
    removed, added = (
        each.replace(f"\n{margin}", "\n  ") for each in (text[mutant.start : mutant.end], mutant.replacement)
    )
    shown = mutant.model_copy(update={"replacement": added})
    return MutantDiff(shown, start.lstrip(), removed, text[mutant.end :].partition("\n")[0])


def _curve(question: Question) -> Curve:
    kills = sorted(mutant.killed_at for mutant in question.mutants if mutant.killed_at)
    last = max(question.iterations, 2)

    def x(iteration: int) -> float:
        return round(_WIDTH * math.log(iteration) / math.log(last), 1)

    def y(killed: int) -> float:
        return round(_HEIGHT * (1 - killed / max(1, len(kills))), 1)

    corners = [(x(at), y(count + rise)) for count, at in enumerate(kills) for rise in (0, 1)]
    points = " ".join(f"{x},{y}" for x, y in [(0, _HEIGHT), *corners, (_WIDTH, y(len(kills)))])
    return Curve(points, [(x(10**power), 10**power) for power in range(len(str(last)))], len(kills))


def save_build_page(build: Build, folder: Path) -> Path | None:
    """Writes `folder/<slug>.html`, also for a build that failed. One with no slug replaces its earlier page."""
    report, origin = build.report, sha256(bytes(build.control.resolve())).hexdigest()
    path: Path | None = folder / f"{report.question}.html"
    if not re.fullmatch(SLUG, report.question):
        path = next((each for each in folder.glob("*.html") if origin.encode() in each.read_bytes()), None)
    if path:
        question = None if build.stored is None else loads(build.stored, report.question)
        write_atomically(path, build_page(report, question, origin).encode(errors="replace"))
    return path
