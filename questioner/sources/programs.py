"""Knows the answer to a question that asks for a whole program or a snippet, which declares nothing of its own."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from questioner.model.question import Question
from questioner.sources.outlines import Outline


def declares_nothing(question: Question) -> bool:
    return question.kind == "snippet" or all(each.shape.name == "main" for each in question.interface.operations)


def is_named_after(name: str, question: Question) -> bool:
    """By the name of its file, or of a folder that it is in."""
    wanted = {_letters(each) for each in (question.slug, question.class_name, question.name)} - {"question", "", "main"}
    path = PurePosixPath(name)
    stem = re.sub(r"-\d+$", "", path.stem)
    return not wanted.isdisjoint(map(_letters, (*path.parts[:-1], path.stem, stem)))


def could_be_the_program(outline: Outline, question: Question) -> bool:
    must_read = any(each.reads_stdin for each in question.interface.operations)
    return outline.is_a_program and (outline.reads_input or not must_read)


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
