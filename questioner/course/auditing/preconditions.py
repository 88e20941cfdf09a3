"""Has a language model write the condition that keeps a promise, and proposes it only if it passes its checks."""

import hashlib
import re
from collections.abc import Iterator, Sequence

from questioner.banks.amending import amended
from questioner.banks.builder import Build, Builder
from questioner.banks.discovery import QuestionSource
from questioner.course.auditing.language_model import LanguageModel
from questioner.model.audits import AuditFinding
from questioner.model.errors import QuestionerError
from questioner.model.languages import SUFFIXES
from questioner.model.results import Remark, filled_in

_TRIES = 3
_LONGEST_CONDITION = 1000
_LEAST_TESTS = 8


def preconditions_by(
    model: LanguageModel, promises: Sequence[Remark], found: QuestionSource, builder: Builder
) -> tuple[list[AuditFinding], Build]:
    """With the build that has them all. Raises QuestionerError if no try passes."""
    language, reason = SUFFIXES[found.path.suffix.lower()], "it is not one expression"
    for number in range(1, _TRIES + 1):
        conditions = [_condition(model.code_for(_prompt(each, language), "promise", number)) for each in promises]
        if not all(conditions):
            continue
        filters = filled_in(
            [(it.filter, code) for it, code in zip(promises, conditions, strict=True) if it.filter], language
        )
        text = amended(found.bank_files.text(found.path), language, [], filters)
        build = builder.build_with(found, text)
        if not (reason := _fault_in(build)):
            return list(_proposals(promises, conditions, build)), build
    raise QuestionerError(
        f"{model.name} wrote no precondition that passes its checks. Of the last, {reason}. "
        f"Its tries are in {model.folder}. Run `questioner review`, and type the condition."
    )


def _prompt(promise: Remark, language: str) -> str:
    assert promise.filter
    return (
        f"This is a programming exercise:\n\n{promise.filter.description}\n\n"
        f"It promises this of its inputs:\n\n{promise.filter.promise}\n\n"
        f"Write one {language.title()} expression that is true exactly when the inputs keep that promise. "
        f"It will take the place of {promise.filter.BLANK} here:\n```\n{promise.filter.code}\n```\n"
        "Give only the expression, in one code block. Name library classes in full, since it can import nothing."
    )


def _condition(code: str) -> str:
    """Empty unless it is one expression. Anything else could add code of its own to the author's file."""
    text = " ".join(re.sub(r"^\s*return\b|;\s*$", "", code).split())
    bare, depth = re.sub(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", "0", text), 0
    for character in bare:
        depth += (character in "([{") - (character in ")]}")
        if depth < 0 or (character == ";" and not depth):
            return ""
    is_plain = not re.search(r"""["'#@]|/\*""", bare) and "\\u" not in text and text.isprintable()
    return text if is_plain and not depth and len(text) <= _LONGEST_CONDITION else ""


def _fault_in(build: Build) -> str:
    if problems := build.report.problems:
        return f"the build says: {problems[0].message.splitlines()[0].rstrip('.:')}"
    if any(each.kind == "refused_example" for each in build.report.notes):
        return "it turns down one of the description's examples"
    excluding = [each for each in build.question.domain.rulings if each.kind == "filtered"]
    if any(each.kind == "untested_work" for each in build.report.notes) or any(it.standing == "in" for it in excluding):
        return "it leaves out all the inputs that need some of the solution's work"
    return "it leaves too few inputs" if build.report.iterations < _LEAST_TESTS else ""


def _proposals(promises: Sequence[Remark], conditions: Sequence[str], build: Build) -> Iterator[AuditFinding]:
    for promise, condition in zip(promises, conditions, strict=True):
        assert promise.filter
        yield AuditFinding(
            id=f"promise-{hashlib.sha256(promise.filter.promise.encode(errors='replace')).hexdigest()[:6]}",
            kind="precondition",
            message=f"A model wrote a condition for this promise: {promise.filter.promise}",
            example=next((calls for calls, _ in build.report.tests), ""),
            answers=0,
            of=0,
            remedy=f"It admits every example, and the solution's work is still tested:\n{condition}",
            promise=promise.filter.promise,
            condition=condition,
        )
