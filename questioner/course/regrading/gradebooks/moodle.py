"""Fills in Moodle's grading worksheet, in the way that its importer needs."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from questioner.course.labs import Lab
from questioner.course.regrading.gradebooks.feedback_files import summary
from questioner.course.regrading.rounding import rounded
from questioner.course.regrading.spreadsheets import write_csv
from questioner.course.regrading.standings import Standing
from questioner.course.regrading.worksheet import Participant, Worksheet
from questioner.course.wording import listed
from questioner.model.errors import QuestionerError

FILE_NAME = "moodle.csv"
_COMMENTS, _MODIFIED = "feedback comments", "last modified (grade)"
# Moodle's newest importer takes 0 for no grade. It stores five decimal places, so this arrives as 0.
_ZERO = "0.000001"
_OUR_DATE = re.compile(r"[\d-]+T[\d:]+\+00:00")


def write(
    folder: Path, standings: Iterable[Standing], lab: Lab, worksheet: Worksheet, earlier: Path | None
) -> list[str]:
    """`earlier` is the folder that this run is compared with. Returns sentences for staff."""
    title, capped = lab.title or "", []
    lines = {number: list(each.cells) for number, each in worksheet.participants.items()}
    sent = _sent(folder / FILE_NAME) or (_sent(earlier / FILE_NAME) if earlier else {})
    for standing in standings:
        if (participant := standing.participant) and (grade := standing.grades[title]) is not None:
            cells = lines[participant.number]
            points = rounded(grade * standing.scale(lab))
            if points > participant.maximum:
                capped.append(standing.student.id)
            cells[worksheet.columns["grade"]] = _grade_cell(points, participant, worksheet)
            if (at := worksheet.columns.get(_COMMENTS)) is not None and _is_ours(cells[at], title):
                cells[at] = _inert_html(summary(standing, lab))
            if participant.number in sent:
                _date(cells, sent[participant.number], worksheet.columns)
    # Moodle would import an apostrophe. What staff wrote there is their own.
    comments = [at for name, at in worksheet.columns.items() if "comment" in name]
    write_csv(folder / FILE_NAME, worksheet.header, lines.values(), verbatim=comments)
    return [f"Moodle takes no extra credit, so {FILE_NAME} gives {listed(capped)} full marks."] if capped else []


def _grade_cell(points: float, participant: Participant, worksheet: Worksheet) -> str:
    text = f"{min(points, participant.maximum):.2f}" if points or not participant.maximum else _ZERO
    return text.replace(".", ",") if "," in participant.cells[worksheet.columns["maximum grade"]] else text


def _is_ours(comment: str, title: str) -> bool:
    return not comment.strip() or html.unescape(comment).strip().startswith(f"{title}: ")


def _inert_html(lines: Sequence[str]) -> str:
    """The signs that a spreadsheet could take for the start of a formula are written as character references."""

    def referenced(found: re.Match[str]) -> str:
        return "".join(each if each.isspace() else f"&#{ord(each)};" for each in found[0])

    return re.sub(r"(?:^|(?<=[;\t\r\n]))[\s=+\-@]+", referenced, "<br>".join(map(html.escape, lines)))


def _sent(path: Path) -> dict[str, dict[str, str]]:
    """By participant, the cells that an earlier run wrote, and that may have been uploaded since."""
    with suppress(QuestionerError):
        sheet = Worksheet(path)
        return {
            number: {name: each.cells[at] for name, at in sheet.columns.items()}
            for number, each in sheet.participants.items()
        }
    return {}


def _date(cells: list[str], sent: Mapping[str, str], columns: Mapping[str, int]) -> None:
    """Moodle skips a line that is older than its grade, as our own upload makes it. One that changes is dated anew."""
    if _MODIFIED not in columns:
        return
    if any(cells[columns[name]] != sent.get(name) for name in ("grade", _COMMENTS) if name in columns):
        cells[columns[_MODIFIED]] = datetime.now(UTC).isoformat(timespec="seconds")
    elif _OUR_DATE.fullmatch(sent.get(_MODIFIED, "")):
        cells[columns[_MODIFIED]] = sent[_MODIFIED]
