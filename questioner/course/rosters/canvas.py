"""Canvas's "Download Submissions", of an assignment or a quiz. Only the files' names say whose they are.

assignment  NAME[_LATE]_USER_ATTACHMENT_FILE, or NAME[_LATE]_USER_text.html, or NAME[_LATE]_USER_link.html
anonymous   the same, with [LATE_]anon_ALIAS for NAME[_LATE]_USER
quiz        NAMEUSER_question_QUESTION_ATTACHMENT_FILE

A group's NAME can end in a number, and a FILE can start with one, so red_1_42_907_A.java has two readings.
A student's NAME can end in a digit, so in a quiz student24022 may be user 4022.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import median_low
from typing import NamedTuple

from questioner.course.rosters.entries import Entry, Student, stray
from questioner.course.uploads.archives import archive_suffix, is_zip_or_tar
from questioner.course.uploads.trees import File, Item, contents
from questioner.course.wording import listed
from questioner.model.errors import QuestionerError
from questioner.model.languages import language_of

_NUMBER = r"[1-9][0-9]{0,18}"
_ENDING = rf"_(?:(?P<attachment>{_NUMBER})_(?P<file>.+)|(?P<page>text|link)\.html)"
_USER = rf"(?:_(?P<late>LATE|late))?_(?P<user>{_NUMBER})"
# Canvas takes _12_ out of a name, and all spaces and full stops.
_NAME = r"(?:(?!_[0-9]+_)[^\s.])*?"
_QUIZ = re.compile(rf"(?P<name>{_NAME}_?)(?P<user>{_NUMBER})_question_(?P<question>{_NUMBER}){_ENDING}")
_ANONYMOUS = re.compile(rf"(?:(?P<late>LATE|late)_)?(?P<name>anon)_(?P<alias>[A-Za-z0-9]+){_ENDING}")
_ASSIGNMENT = re.compile(rf"(?P<name>{_NAME}){_USER}{_ENDING}")
_NUMBERED_GROUP = re.compile(rf"(?P<name>{_NAME}_[0-9]+){_USER}{_ENDING}")
_LEAST_ALIKE = 3
"""It takes this many students with something in common to rule out chance."""


class Upload(NamedTuple):
    """One reading of one item's name."""

    item: Item
    student: Student
    attachment: int | None
    """None for the page of a text box or a link."""
    file: str
    quiz_question: str | None


def uploads(items: Sequence[Item], *, groups: bool) -> list[Upload]:
    """Those of the items that Canvas can have named. `groups` settles a name whose two readings are both possible."""
    readings = [found for item in items if (found := _readings(item))]
    lengths = {len(str(only.attachment)) for only, *others in readings if only.attachment and not others}
    chosen = [_likeliest(found, lengths, groups) for found in readings]
    return _uncontradicted(chosen)


def doubt(uploads: Sequence[Upload]) -> str | None:
    """Why these may be a plain folder's files, though Canvas can have named them all."""
    if any(map(_is_unmistakable, uploads)):
        return None
    students = [upload.student for upload in uploads]
    names, files = {student.name or "" for student in students}, {upload.file for upload in uploads}
    is_several_students = len({student.id for student in students}) > 1
    if any(name != name.lower() for name in names):
        return "Canvas writes names in lower case"
    if len(names) == 1 and (is_several_students or len({_first_word(file) for file in files}) > 1):
        return f"every name starts with {names.pop()}"
    if is_several_students and len({upload.attachment for upload in uploads}) == 1:
        return f"every file has the number {uploads[0].attachment}"
    return None


def entries(items: Sequence[Item], *, groups: bool) -> Iterator[Entry]:
    found = uploads(items, groups=groups)
    _require_one_quiz_question(found)
    known = {upload.item.name for upload in found}
    yield from (stray(item) for item in items if item.name not in known)
    by_student: dict[str, list[Upload]] = defaultdict(list)
    for upload in found:
        by_student[upload.student.id].append(upload)
    unclear = _unclear_ids([own[0].student for own in by_student.values() if own[0].quiz_question])
    for id_, own in by_student.items():
        if id_ in unclear:
            yield _unidentified(own[0], unclear[id_])
            continue
        own.sort(key=lambda upload: upload.attachment or 0)
        student = own[0].student._replace(late=any(upload.student.late for upload in own))
        handed_in = partial(contents, [_as_uploaded(upload) for upload in own])
        entry = Entry(student, handed_in, has_canvas_names=True, feedback_name=_feedback_name(own))
        yield entry._replace(says_if_late=not own[0].quiz_question)


def _unclear_ids(students: Sequence[Student]) -> dict[str, str]:
    """Those of a quiz whose first digits may be the end of the name, each with the sign of it."""
    if not students:
        return {}
    lengths, names = Counter(len(each.id) for each in students), Counter(each.name or "" for each in students)
    common = (length for length, count in lengths.items() if count >= max(_LEAST_ALIKE, len(students) / 10))
    longest = max([median_low(lengths.elements()), *common])
    unclear = {}
    for id_, name, *_ in students:
        # Canvas drops every letter outside ASCII, which leaves many real names alike.
        if name and name.strip("_-") and names[name] >= min(_LEAST_ALIKE, max(2, len(students))):
            unclear[id_] = f"several names are {name} and a number"
        elif len(id_) > longest:
            unclear[id_] = f"{id_} is longer than the other IDs"
    return unclear


def _unidentified(upload: Upload, sign: str) -> Entry:
    joined = f"{upload.student.name or ''}{upload.student.id}"
    problem = (
        f"It is not clear where the name ends and the user ID starts in {joined}, since {sign}. "
        f"In the name of each of their files, change {joined}_question_{upload.quiz_question} "
        f"to {(upload.student.name or '').strip('_') or 'student'}_ID, with their ID in Canvas."
    )
    return Entry(Student(joined, canvas_column=""), problem=problem)


def _feedback_name(own: Sequence[Upload]) -> str | None:
    """Canvas takes the first two numbers for the user and an upload, and shows it under that upload's name."""

    def rank(each: Upload) -> tuple[bool, bool, bool, int]:
        is_text = language_of(each.file) is not None or each.file.lower().endswith((".txt", ".md"))
        return bool(each.attachment), is_text, is_zip_or_tar(each.file), each.attachment or 0

    upload = max(own, key=rank)
    name = re.sub(r"[\W_]", "", upload.student.name or "").lstrip("0123456789") or "student"
    # Under the name hw.zip, only a zip will open.
    suffix = archive_suffix(upload.file) if is_zip_or_tar(upload.file) else ".txt"
    return f"{name}_{upload.student.id}_{upload.attachment}_feedback{suffix}" if upload.attachment else None


def _readings(item: Item) -> list[Upload]:
    """The reading with a numbered group, if there is one, comes last."""
    if found := _QUIZ.fullmatch(item.name) or _ANONYMOUS.fullmatch(item.name):
        return [_upload(item, found)]
    matches = (pattern.fullmatch(item.name) for pattern in (_ASSIGNMENT, _NUMBERED_GROUP))
    return [_upload(item, found) for found in matches if found]


def _upload(item: Item, found: re.Match[str]) -> Upload:
    parts = found.groupdict()
    # Canvas would read the alias 12abC in the ID column as user 12.
    id_, column = (parts["alias"], "") if "alias" in parts else (parts["user"], "ID")
    student = Student(id_, parts["name"] or None, bool(parts.get("late")), column)
    attachment = int(parts["attachment"]) if parts["attachment"] else None
    return Upload(item, student, attachment, parts["file"] or f"{parts['page']}.html", parts.get("question"))


def _likeliest(readings: Sequence[Upload], lengths: set[int], groups: bool) -> Upload:
    """Attachments are numbered in turn across a whole site, so those of one assignment have as many digits."""
    if all(reading.attachment for reading in readings):
        readings = [reading for reading in readings if len(str(reading.attachment)) in lengths] or readings
    return readings[-1] if groups else readings[0]


def _uncontradicted(uploads: Sequence[Upload]) -> list[Upload]:
    """In Canvas a user has one name, and an attachment is one file."""
    names: dict[str, set[str | None]] = defaultdict(set)
    files: dict[int | None, set[str]] = defaultdict(set)
    for upload in uploads:
        names[upload.student.id].add(upload.student.name)
        if upload.attachment:
            # A zip may have been unpacked beside itself.
            files[upload.attachment].add(re.sub(r"(?i)\.zip$", "", upload.file))
    return [upload for upload in uploads if len(names[upload.student.id]) == 1 and len(files[upload.attachment]) <= 1]


def _is_unmistakable(upload: Upload) -> bool:
    """Whether its name has one of Canvas's own words: LATE, anon, question, text or link."""
    student = upload.student
    return student.late or not student.canvas_column or upload.quiz_question is not None or upload.attachment is None


def _first_word(file: str) -> str:
    return re.split(r"[-.]", file)[0]


def _require_one_quiz_question(uploads: Sequence[Upload]) -> None:
    questions = sorted({upload.quiz_question for upload in uploads if upload.quiz_question})
    if len(questions) > 1:
        raise QuestionerError(
            f"This Canvas quiz download answers several questions: {listed(questions)}. "
            f"Put the files of one, such as *_question_{questions[0]}_*, in a folder of their own, and regrade that."
        )


def _as_uploaded(upload: Upload) -> Item:
    item = upload.item
    if not isinstance(item, File) or item.kind == "link":
        return item
    if upload.attachment:
        return replace(item, name=upload.file)
    return replace(item, kind="text box" if upload.file == "text.html" else "link")
