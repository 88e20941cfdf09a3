"""What students need to know of the code that they are given: its declarations, and none of its logic."""

import re
from collections.abc import Iterator

from questioner.course.given_code import java, python
from questioner.model.languages import LanguageName
from questioner.model.question import Question


def given_code(question: Question, language: LanguageName) -> str:
    """Only what the question leads to, since a bank's package may hold much else."""
    reader = python if question.platform == "python" else java
    unshown = {name: code for source in question.given_code for name, code in reader.declarations(source.text)}
    shown = []
    template = question.tracks[language].template
    if language == "java" and (around := f"{template.before}\n{template.after}").strip():
        if question.kind == "snippet":
            unshown.update(java.members(around))
        else:
            shown += [code for _, code in java.declarations(around, with_private=True) if "\n" in code]
    wanted = [*_names_in(question, language), *_words(" ".join(shown))]
    for name in wanted:
        if code := unshown.pop(name, ""):
            shown.append(code)
            wanted += _words(code)
    return "\n\n".join(shown)


def _names_in(question: Question, language: LanguageName) -> Iterator[str]:
    interface, track = question.interface, question.tracks[language]
    types = [parent for shape in interface.classes for parent in shape.parents]
    types += (each for operation in interface.operations for each in (*operation.parameters, operation.shape.type))
    for part in (part for each in types for part in each.walk()):
        yield from re.split(r"[.$]", part.name)
    yield from _words(f"{track.description} {track.starter or ''}")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
