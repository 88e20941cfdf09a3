"""Turns what one student handed in into work to grade. Every command reads a hand-in through this module."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from questioner.course.assignments import Assignment, Ungradable, Work
from questioner.course.handins.resubmissions import Content, without_resubmissions
from questioner.course.handins.sorting import Share, Sorter
from questioner.course.handins.text_boxes import code_in
from questioner.course.handins.unpacking import Unpacked, files_handed_in, reading
from questioner.course.rosters import Entry, Student
from questioner.course.uploads.archives import archive_suffix
from questioner.course.uploads.trees import Folder, file_at
from questioner.course.wording import listed
from questioner.model.files import MAX_SOURCE_BYTES, is_text
from questioner.model.languages import language_of, suffix_of
from questioner.model.question import Question
from questioner.sources.notebooks import AS_PYTHON, SUFFIX, NotANotebook, is_notebook, python_in

_MOST_TEXT_BOX_BYTES = 1 << 20


def collect_path(path: Path, assignment: Assignment, among: Sequence[Question] = ()) -> Work:
    """One hand-in from a file, a folder or an archive, read as a regrade reads one student's. Raises Ungradable."""
    with reading(str(path)):
        item = Folder(path) if path.is_dir() else file_at(path)
    return collect(Entry.of(Student(item.name), item), assignment, among)


def collect(entry: Entry, assignment: Assignment, among: Sequence[Question] = ()) -> Work:
    """`among` are all the questions that the entry may answer. Raises Ungradable."""
    work = collect_each(entry, [assignment], among)[assignment.slug]
    if isinstance(work, Ungradable):
        raise work
    return work


def collect_each(
    entry: Entry, assignments: Sequence[Assignment], among: Sequence[Question] = ()
) -> dict[str, Work | Ungradable]:
    """By slug. The hand-in is read once, since all questions take the same kinds of file."""
    try:
        hand_in = _hand_in(entry, assignments[0])
    except Ungradable as refusal:
        return {each.slug: refusal for each in assignments}
    sorter = Sorter(among, hand_in.contents, hand_in.doubt)
    questions = {each.slug: each for each in among} if len(among) > 1 else {}
    works: dict[str, Work | Ungradable] = {}
    for assignment in assignments:
        try:
            question = questions.get(assignment.slug)
            share = sorter.meant_for(question) if question else Share(hand_in.contents)
            work = hand_in.whole or _work_of(share.contents, hand_in.doubt, entry, assignment)
            works[assignment.slug] = work._replace(is_a_guess=share.is_a_guess)
        except Ungradable as refusal:
            works[assignment.slug] = refusal
    return works


class _HandIn(NamedTuple):
    contents: Sequence[Content]
    doubt: str | None
    whole: Work | None = None
    """Where it is one piece of code, which is not to be shared out."""


def _hand_in(entry: Entry, assignment: Assignment) -> _HandIn:
    if entry.problem:
        raise Ungradable("error", entry.problem)
    if entry.source is not None:
        return _in_one_piece(Work({"source": entry.source}, language=entry.language))
    with reading("The submission"):
        items = entry.items()
    files = files_handed_in(items, assignment)
    wanted = [found for found in files if found.file.kind == "upload" and assignment.wants(found.path)]
    if files and not wanted:
        return _in_one_piece(_work_without_source_files(entry, files, assignment))
    contents = list(_read(wanted, assignment))
    if assignment.takes_typed_code and any(is_notebook(each.path) for each in contents):
        return _with_notebooks_read(contents, _unread(files, assignment))
    return _HandIn(contents, _doubt(files, assignment))


def _with_notebooks_read(contents: Sequence[Content], unread: list[str]) -> _HandIn:
    """`unread` are sentences on what else could hold the work."""
    sources = []
    for each in contents:
        try:
            code = python_in(each.data, each.path).encode(errors="replace") if is_notebook(each.path) else None
        except NotANotebook as error:
            unread.append(str(error))
        else:
            sources.append(
                each if code is None else each._replace(path=each.path[: -len(SUFFIX)] + AS_PYTHON, data=code)
            )
    if not sources:
        raise Ungradable("error", " ".join(unread))
    return _HandIn(sources, " ".join(unread) or None)


def _in_one_piece(work: Work) -> _HandIn:
    suffix = suffix_of(work.language) if work.language else ""
    return _HandIn([Content(name + suffix, data, False, name) for name, data in work.files.items()], work.doubt, work)


def _work_of(contents: Sequence[Content], doubt: str | None, entry: Entry, assignment: Assignment) -> Work:
    if entry.has_canvas_names:
        contents = without_resubmissions(contents, assignment)
    return Work(_by_path(contents), frozenset(each.path for each in contents if each.is_executable), doubt=doubt)


def _read(files: Iterable[Unpacked], assignment: Assignment) -> Iterator[Content]:
    room = assignment.most_bytes
    for count, found in enumerate(files, 1):
        with reading(found.label):
            data = found.file.read(room)
        room -= len(data)
        if room < 0 or count > assignment.most_files:
            limits = f"{assignment.most_files:,} files and {assignment.most_bytes >> 20} MB"
            raise Ungradable("limit_exceeded", f"The submission is over the limit of {limits}.")
        yield Content(found.path, data, found.file.is_executable, found.upload)


def _by_path(contents: Iterable[Content]) -> dict[str, bytes]:
    first: dict[str, Content] = {}
    for content in contents:
        other = first.setdefault(content.path, content)
        if other.data != content.data:
            uploads = listed(sorted({other.upload, content.upload}))
            message = f"There are two different versions of {content.path}, from {uploads}. Keep the one to grade."
            raise Ungradable("error", message)
    return {path: content.data for path, content in first.items()}


def _work_without_source_files(entry: Entry, files: Sequence[Unpacked], assignment: Assignment) -> Work:
    """A hand-in that is one file may have any name, and a text box may hold the code."""
    first = files[0]
    if entry.is_single_file and len(files) == 1 and first.could_be_source and not first.archives:
        (content,) = _read(files, assignment)
        if is_text(content.data[:MAX_SOURCE_BYTES]):
            return Work({content.path: content.data})
    unread = _unread(files, assignment)
    for box in (found for found in files if found.file.kind == "text box" and assignment.takes_typed_code):
        if code := _code_typed_in(box):
            doubt = f"The code was taken from the text box {box.label}, which may hold prose or have been reformatted."
            return Work({"typed": code.encode()}, doubt=" ".join([doubt, *unread]))
    raise Ungradable("error", " ".join(unread or [_no_source_in(files)]))


def _code_typed_in(box: Unpacked) -> str:
    with reading(box.label):
        page = box.file.read(_MOST_TEXT_BOX_BYTES)
    if len(page) > _MOST_TEXT_BOX_BYTES:
        raise Ungradable("error", f"{box.label} is over the limit of {_MOST_TEXT_BOX_BYTES >> 20} MB for a text box.")
    return code_in(page)


def _doubt(files: Sequence[Unpacked], assignment: Assignment) -> str | None:
    """Why the work may be somewhere that we did not read, if it may."""
    if any(found.file.kind == "upload" and assignment.mentions(found.file.name) for found in files):
        return None
    if unread := _unread(files, assignment):
        return " ".join(unread)
    return _no_source_in(files) if files and not any(found.could_be_source for found in files) else None


def _unread(files: Sequence[Unpacked], assignment: Assignment) -> list[str]:
    """A sentence for each of the first few archives and links that could hold some of the work."""
    sentences = []
    for found in files:
        if found.problem:
            sentences.append(found.problem)
        elif found.is_archive and archive_suffix(found.path) != ".jar":
            sentences.append(f"{found.label} was not unpacked.")
        elif found.file.kind == "link" and (len(files) == 1 or language_of(found.path)):
            sentences.append(f"{found.label} is a link, and links are not followed.")
    return sentences[:3]


def _no_source_in(files: Sequence[Unpacked]) -> str:
    return f"There is no source file to grade, only {listed([found.label for found in files])}."
