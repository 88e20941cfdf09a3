"""Gradescope's export: a folder for each submission, and a YAML file that says whose each one is."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import yaml

from questioner.course.rosters.entries import Entry, Student, stray, time_of
from questioner.course.uploads.trees import File, Item
from questioner.model.errors import QuestionerError

METADATA = "submission_metadata.yml"
_MOST_METADATA_BYTES = 1 << 30
_NULL = "tag:yaml.org,2002:null"


def entries(items: Sequence[Item]) -> Iterator[Entry]:
    by_name = {item.name: item for item in items}
    metadata = by_name.pop(METADATA, None)
    if not isinstance(metadata, File):
        raise QuestionerError(f"A Gradescope export has a {METADATA}, and this has none.")
    records = _records(metadata)
    for folder, (students, time) in records.items():
        for student in students:
            if folder in by_name:
                yield Entry.of(student, by_name[folder])._replace(handed_in_at=time)
            else:
                yield Entry(student, problem=f"The export lists {folder}, but does not hold it.")
    yield from (stray(item) for name, item in by_name.items() if name not in records)


def _records(metadata: File) -> dict[str, tuple[list[Student], datetime | None]]:
    """By folder, who handed it in and when."""
    try:
        # Nodes keep each value as it was written, so an ID such as 007 does not become a number.
        root = yaml.compose(metadata.read(_MOST_METADATA_BYTES), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise _damaged(" ".join(str(error).replace('in "<byte string>",', "at").split())) from error
    if root is None:
        raise _damaged("it is empty")
    return {
        folder: (_submitters(record, folder), time_of(_text(_fields(record).get(":created_at"))))
        for folder, record in _fields(root).items()
    }


def _submitters(record: yaml.Node, folder: str) -> list[Student]:
    people = _fields(record).get(":submitters")
    if not isinstance(people, yaml.SequenceNode) or not people.value:
        return [Student(folder, canvas_column="")]
    return [_student(_fields(person), folder) for person in people.value]


def _student(fields: dict[str, yaml.Node], folder: str) -> Student:
    name = _text(fields.get(":name")) or None
    if number := _text(fields.get(":sid")):
        return Student(number, name, canvas_column="SIS User ID")
    if email := _text(fields.get(":email")):
        return Student(email, name)
    return Student(folder, name, canvas_column="")


def _fields(node: yaml.Node) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise _damaged(f"line {node.start_mark.line + 1} should start a mapping")
    fields = {}
    for key, value in node.value:
        if _text(key) in fields:
            raise _damaged(f"line {key.start_mark.line + 1} repeats the key {_text(key)}")
        fields[_text(key)] = value
    return fields


def _text(node: yaml.Node | None) -> str:
    return node.value.strip() if isinstance(node, yaml.ScalarNode) and node.tag != _NULL else ""


def _damaged(reason: str) -> QuestionerError:
    return QuestionerError(f"{METADATA} is not as Gradescope writes it: {reason}. Export the submissions again.")
