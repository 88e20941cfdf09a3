"""Reads the questions in this folder. Each file is a question as an instructor would write it, and answers to it.

A line such as `=== Question.java` or `=== question.py` starts one of the question's files. An answer starts with its
verdict, and the rest of that line is optional:

    === incorrect in kotlin (what this answer does): words that the feedback must have
"""

import re
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
_FILE_NAME = re.compile(r"\S+\.(java|kt|py)")
_ANSWER = re.compile(r"(?P<verdict>\w+)(?: in (?P<language>\w+))?(?: \(.*?\))?(?:: (?P<words>.*))?")


class Answer(NamedTuple):
    heading: str
    verdict: str
    language: str
    words: str
    code: str


class Entry(NamedTuple):
    name: str
    language: str
    files: dict[str, str]
    answers: list[Answer]


def read_entry(path):
    """The path is below this folder, and starts with the language of the question."""
    _, *parts = re.split(r"^=== (.*)\n", (FOLDER / path).read_text(), flags=re.MULTILINE)
    entry = Entry(Path(path).stem, Path(path).parts[0], {}, [])
    for heading, text in zip(parts[::2], parts[1::2], strict=True):
        if _FILE_NAME.fullmatch(heading):
            entry.files[heading] = text
        else:
            verdict, language, words = _ANSWER.fullmatch(heading).groups()
            entry.answers.append(Answer(heading, verdict, language or entry.language, words or "", text))
    return entry


def read_entries(folder="."):
    return [read_entry(path.relative_to(FOLDER)) for path in sorted((FOLDER / folder).rglob("*.txt"))]
