"""Lays the hand-ins out for JPlag and Dolos, which look for copied work."""

import csv
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from questioner.course.labs import Lab
from questioner.course.regrading.gradebooks.feedback_files import FileNames
from questioner.course.regrading.standings import Mark
from questioner.course.regrading.store import Store
from questioner.course.rosters import Student
from questioner.model.languages import LanguageName, suffix_of
from questioner.model.question import Question
from questioner.sources.outlines import outline_of

_JAVA_HEADER = re.compile(r"(?:\s*(?:package|import)\b[^;\n]*;)*")
# JPlag stops if the base code is shorter than a match, as most starters are. No student writes anything like these.
_PADDING: dict[LanguageName, str] = {
    "java": "class Padding {\n  void pad() {\n" + "    synchronized (this) { }\n" * 16 + "  }\n}\n",
    "kotlin": "fun pad() {\n" + "  do { } while (false)\n" * 16 + "}\n",
    "python": "del padding\n" * 32,
}


def write_handins(folder: Path, handins: Iterable[tuple[Student, Mapping[str, Mark]]], lab: Lab, store: Store) -> None:
    """Each tool compares one language at a time. JPlag takes a folder for a student, and Dolos one file."""
    shutil.rmtree(folder, ignore_errors=True)
    names, questions = FileNames(), {each.slug: each for each in lab.questions}
    for student, marks in handins:
        name = names.of(student)
        for slug, mark in marks.items():
            language, code = mark.row.result.get("language"), store.code(mark.row.key)
            if slug in questions and language and code:
                _add(folder / slug / language, name, code, questions[slug], language)


def _add(root: Path, name: str, code: Mapping[str, str], question: Question, language: LanguageName) -> None:
    suffix = suffix_of(language)
    if not root.exists():
        track = question.tracks.get(language)
        _write(root / "starter" / f"Starter{suffix}", _whole((track and track.starter) or "", question, language))
        _write(root / "starter" / f"Padding{suffix}", _PADDING[language])
        _write(root / "info.csv", "filename,full_name\n")
    texts = [_whole(text, question, language) for text in code.values()]
    for number, (path, text) in enumerate(zip(code, texts, strict=True), 1):
        stem = re.sub(r"\W", "_", PurePosixPath(path).stem)[:60]
        _write(root / "students" / name / f"{number}-{stem}{suffix}", text)
    _write(root / "joined" / f"{name}{suffix}", "\n".join(texts))
    with (root / "info.csv").open("a", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerow([f"joined/{name}{suffix}", name])


def _whole(text: str, question: Question, language: LanguageName) -> str:
    """Their parsers need a whole file. Every line stays where it was."""
    if language == "python" or outline_of(text, language).types:
        return text
    if language == "kotlin":
        return f"fun main() {{ {text}\n}}\n" if question.kind == "snippet" else text
    header = _JAVA_HEADER.match(text)
    opening, closing = ("{ void run() {", "} }") if question.kind == "snippet" else ("{", "}")
    at = header.end() if header else 0
    return f"{text[:at]}class Answer {opening} {text[at:]}\n{closing}\n"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", errors="replace")
