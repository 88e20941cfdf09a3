"""The page that shows an author what a build tested, and what it did not."""

import math
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from questioner.banks.builder import Build
from questioner.course.reports import description_html, page
from questioner.course.reports.tested_inputs import count_of_fixed_inputs, ruling_rows
from questioner.model.files import write_atomically
from questioner.model.languages import LanguageName
from questioner.model.limits import limits_of
from questioner.model.question import SLUG, Mutant, Question, Track, loads
from questioner.model.results import BuildReport

_WIDTH, _HEIGHT = 600, 160


class DiffLine(NamedTuple):
    sign: str
    start: str
    changed: str
    end: str


class MutantDiff(NamedTuple):
    mutant: Mutant
    lines: list[DiffLine]


class SourceLine(NamedTuple):
    number: int
    code: str
    coverage: str
    changes: list[MutantDiff]


class Curve(NamedTuple):
    """Mutants killed against iterations, on a logarithmic axis since most die early."""

    points: str
    ticks: list[tuple[float, int]]
    killed: int


def build_page(report: BuildReport, question: Question | None, origin: str) -> str:
    """`origin` identifies the control file."""
    return page(
        "build.html",
        report=report,
        origin=origin,
        question=question,
        rulings=question and list(ruling_rows(question)),
        fixed_inputs=question and count_of_fixed_inputs(question),
        curve=question and _curve(question),
        tracks=[_section(question, name) for name in question.tracks] if question else [],
    )


def _section(question: Question, language: LanguageName) -> dict[str, object]:
    track = question.tracks[language]
    diffs = [_diff(track.reference, each) for each in question.mutants if each.language == language]
    diffs.sort(key=lambda each: (each.mutant.status != "survived", each.mutant.line))
    return {
        "language": language.title(),
        "description": description_html(question.prompt(language)),
        "rows": list(_rows(track, [each for each in diffs if each.mutant.status == "killed"])),
        "unkilled": [each for each in diffs if each.mutant.status != "killed"],
        "limits": limits_of(question, track.measures) if track.measures else {},
    }


def _rows(track: Track, diffs: Sequence[MutantDiff]) -> Iterator[SourceLine]:
    reached, unreached = (track.measures.reached, track.measures.unreached) if track.measures else ((), ())
    changes: dict[int, list[MutantDiff]] = {}
    for diff in diffs:
        changes.setdefault(diff.mutant.line, []).append(diff)
    coverage = dict.fromkeys(reached, "reached") | dict.fromkeys(unreached, "unreached")
    for number, code in enumerate(track.reference.split("\n"), 1):
        if code.strip():
            yield SourceLine(number, code.rstrip(), coverage.get(number, ""), changes.get(number, []))


def _diff(text: str, mutant: Mutant) -> MutantDiff:
    """Whole lines, each with its sign. They lose only the margin that they all have, so Python's blocks stay true."""
    start, end = text[: mutant.start].rpartition("\n")[2], text[mutant.end :].partition("\n")[0]
    lines = []
    for sign, change in (("-", text[mutant.start : mutant.end]), ("+", mutant.replacement)):
        parts = change.split("\n")
        lines += [
            DiffLine(sign, start if at == 0 else "", part, end if at == len(parts) - 1 else "")
            for at, part in enumerate(parts)
        ]
    written = {each: code for each in lines if (code := each.start + each.changed + each.end).strip()}
    margin = min((len(code) - len(code.lstrip()) for code in written.values()), default=0)
    return MutantDiff(mutant, [_dedented(each, margin) for each in lines if each in written])


def _dedented(line: DiffLine, margin: int) -> DiffLine:
    sign, start, changed, end = line
    beyond = max(0, margin - len(start))
    return DiffLine(sign, start[margin:], changed[beyond:], end[max(0, beyond - len(changed)) :])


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


def save_build_page(build: Build, folder: Path, *, only_if_there: bool = False) -> Path | None:
    """Writes `folder/<slug>.html`, also for a build that failed. One with no slug replaces its latest page."""
    report, origin = build.report, sha256(bytes(build.control.resolve())).hexdigest()
    # A file that cannot be parsed goes by its path, which may look like a slug.
    has_a_slug = report.question != str(build.control) and re.fullmatch(SLUG, report.question)
    paths = [folder / f"{report.question}.html"] if has_a_slug else list(folder.glob("*.html"))
    if only_if_there or not has_a_slug:
        paths = [each for each in paths if each.is_file() and origin.encode() in each.read_bytes()]
        paths.sort(key=lambda each: each.stat().st_mtime_ns)
    if not paths:
        return None
    question = None if build.stored is None else loads(build.stored, report.question)
    write_atomically(paths[-1], build_page(report, question, origin).encode(errors="replace"))
    return paths[-1]
