"""Tells from the names in a folder which format it has."""

from collections.abc import Callable, Collection, Sequence

from questioner.course.options import Format
from questioner.course.rosters import blackboard, brightspace, canvas, gradescope, moodle
from questioner.course.uploads.trees import Item
from questioner.course.wording import listed
from questioner.model.errors import QuestionerError

_NAMED_FORMATS: dict[Format, Callable[[str], bool]] = {
    "moodle": moodle.fits,
    "blackboard": blackboard.fits,
    "brightspace": brightspace.fits,
}


def recognise(items: Sequence[Item]) -> Format:
    """An export is recognised only if every name fits. Raises QuestionerError where there is room for doubt."""
    if any(item.name == gradescope.METADATA for item in items):
        return "gradescope"
    for format, fits in _NAMED_FORMATS.items():
        if fitting := {item.name for item in items if fits(item.name)}:
            _require_all(fitting | ({brightspace.INDEX} if format == "brightspace" else set()), items, format)
            return format
    return _canvas_or_folder(items)


def _canvas_or_folder(items: Sequence[Item]) -> Format:
    readings: dict[Format, list[canvas.Upload]] = {
        "canvas": canvas.uploads(items, groups=False),
        "canvas-groups": canvas.uploads(items, groups=True),
    }
    fullest = max(readings, key=lambda name: len(readings[name]))
    # In a large folder of students' own names, a few can have two numbers in them by chance.
    if not items or 2 * len(readings[fullest]) < len(items):
        return "folder"
    _require_all({upload.item.name for upload in readings[fullest]}, items, fullest)
    whole = [name for name, uploads in readings.items() if len(uploads) == len(items)]
    likely = [name for name in whole if canvas.doubt(readings[name]) is None]
    if not likely:
        raise QuestionerError(
            f"The files are named like a Canvas download, but {canvas.doubt(readings[fullest])}. "
            f"Pass --format {fullest} if they are one, or --format folder if each file is one student's."
        )
    if len(likely) > 1:
        _require_agreement(readings["canvas"], readings["canvas-groups"])
    return likely[0]


def _require_all(fitting: Collection[str], items: Sequence[Item], format: Format) -> None:
    if others := [item.name for item in items if item.name not in fitting]:
        raise QuestionerError(
            f"Some of the names are those of a {format.partition('-')[0].title()} download, but not {listed(others)}. "
            f"Move those out, or pass --format {format} to list them as errors, "
            "or --format folder if each file or folder is one student's."
        )


def _require_agreement(as_students: Sequence[canvas.Upload], as_groups: Sequence[canvas.Upload]) -> None:
    for student, group in zip(as_students, as_groups, strict=True):
        if student != group:
            raise QuestionerError(
                f"{student.item.name} can be read in two ways. "
                f"Pass --format canvas if it is {student.file} from user {student.student.id}, "
                f"or --format canvas-groups if it is {group.file} from the group {group.student.name}."
            )
