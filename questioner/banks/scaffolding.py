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
    code = text.substitute(name=json.dumps(name), author=json.dumps(author))
    write_atomically(path, (code if language == "python" else _in_its_package(code, folder, language)).encode())
    return path


def _in_its_package(code: str, folder: Path, language: LanguageName) -> str:
    """Maven and IDEs compile a whole bank at once, so there each question needs a package that matches its folder."""
    folder = folder.resolve()
    if (root := next((each for each in folder.parents if each.match("src/main/*")), None)) is None:
        return code
    parts = folder.relative_to(root).parts
    if not all(map(str.isidentifier, parts)):
        raise QuestionerError(f"{'.'.join(parts)} cannot be a package. Use only letters, digits and _ in its folders.")
    line = f"package {'.'.join(parts)}{';' * (language == 'java')}\n\n"
    return re.sub(r"(?m)^(?=import )", line, code, count=1)
