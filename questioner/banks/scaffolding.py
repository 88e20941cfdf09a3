"""Writes a small question that builds as it is, for an author to turn into their own."""

import json
import re
from pathlib import Path
from string import Template

from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically
from questioner.model.languages import LanguageName, suffix_of

_CLASS_NAMES = {"class": "Counter", "types": "Shape", "program": "Main"}


def scaffold(folder: Path, kind: str, language: LanguageName, author: str) -> Path:
    """Returns the control class. Never writes into a folder that holds anything."""
    if not re.fullmatch(r"[^@\s$]+@[^@\s$]+", author):
        raise QuestionerError(f"The author must be an email address, and {author!r} is not one.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise QuestionerError(f"{folder} exists already. Name a new folder.")
    suffix = suffix_of(language)
    template = Path(__file__).with_name("templates") / f"{kind}{suffix}.txt"
    if not template.is_file():
        raise QuestionerError(f"There is no {kind} question in {language.title()}. Choose another --kind.")
    name = " ".join(re.findall(r"[^\W_]+", folder.resolve().name)).title() or "Question"
    text = Template(template.read_text())
    stem = "question" if language == "python" else _CLASS_NAMES.get(kind, "Question")
    path = folder / f"{stem}{suffix}"
    write_atomically(path, text.substitute(name=json.dumps(name), author=json.dumps(author)).encode())
    return path
