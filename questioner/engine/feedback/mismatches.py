"""Turns a mismatch into something that a first-year student can act on."""

import os
from typing import Literal, NamedTuple

from questioner.engine.comparison.exceptions import is_kotlin_null_check
from questioner.engine.feedback.transcript import Transcript, clipped
from questioner.engine.languages.notation import quoted, simple_name
from questioner.model.observations import Mismatch
from questioner.model.shapes import VOID
from questioner.model.values import NULL, Value

HALTS = {
    "LINES": ("ran for too long", "Look for a loop whose condition never becomes false."),
    "DEPTH": ("recursed too deeply", "Check that there is a base case, and that every call gets closer to it."),
    "MEMORY": ("used too much memory", "Look for a huge array, or a string or collection that never stops growing."),
    "OUTPUT": ("printed too much", "Look for a loop that prints and never ends."),
    "TIME": ("ran for too long", "Look for an endless loop, or a library call that is given far too much work."),
}
_ABOUT_PATTERNS = "Look for a regular expression that can match the same text in many ways, such as (a+)+."
_ABOUT_NODES = {
    "EXACT": "Return the very node that you found, and not a copy or another like it.",
    "REUSE": "The description says whether to make new nodes or to reuse the ones that you are given.",
}
_PYTHON_TYPES = {"int": "int", "double": "float", "boolean": "bool", "string": "str", "map": "dict"}
_OUTPUT_CONTEXT = 100


class Explanation(NamedTuple):
    summary: str
    expected: str
    actual: str
    hint: str | None = None


def explanation_of(transcript: Transcript, mismatch: Mismatch) -> Explanation:
    expected = transcript.outcome(mismatch.expected, is_students=False)
    if mismatch.actual.halt:
        summary, hint = HALTS[mismatch.actual.halt]
        hint = _ABOUT_PATTERNS if mismatch.actual.backtracked else hint
        return Explanation(summary, expected, f"stopped, because it {summary}", hint)
    actual, terms = transcript.outcome(mismatch.actual, is_students=True), transcript.question.terms
    match mismatch.aspect:
        case "ARGUMENTS":
            return _about_an_argument(transcript, mismatch)
        case "STDOUT":
            return _about_output(transcript, mismatch, "stdout")
        case "STDERR":
            return _about_output(transcript, mismatch, "stderr")
        case "FILES":
            expected, actual = (_written(transcript, side.written) for side in (mismatch.expected, mismatch.actual))
            advice = "What you write may not reach a file until you close it." if '""' in actual else None
            return Explanation("did not write the right files", expected, actual, advice)
        case "MESSAGE" if thrown := mismatch.expected.thrown:
            quotes = (each for each in transcript.question.interface.quoted_messages if each in (thrown.message or ""))
            expected += f", saying {' and '.join(map(quoted, quotes))}"
            return Explanation(f"{terms.threw} with the wrong message", expected, actual)
        case "ODDS":
            return Explanation(
                "is not as random as it should be",
                "answers that vary as the description says",
                "answers that vary less, or unevenly",
            )
        case "EXCEPTION" if mismatch.actual.status == "REFUSED":
            return Explanation(f"{terms.threw} an exception while making an argument", "the arguments are made", actual)
        case "EXIT":
            expected, actual = (f"exits with {side.exit_status}" for side in (mismatch.expected, mismatch.actual))
            return Explanation("ended with the wrong exit status", expected, actual)
        case "AUTHOR":
            return _about_a_check(transcript, mismatch, expected)
        case "EXCEPTION" if mismatch.actual.thrown:
            summary = f"{terms.threw} {'the wrong' if mismatch.expected.thrown else 'an'} exception"
            is_null_check = is_kotlin_null_check(mismatch.actual.thrown)
            advice = "The parameter can be null here, so its type needs a question mark." if is_null_check else None
            return Explanation(summary, expected, actual, advice)
        case "EXCEPTION" if mismatch.expected.thrown:
            return Explanation(
                f"should have {terms.thrown} {simple_name(mismatch.expected.thrown.type)}", expected, actual
            )
    return _about_a_result(transcript, mismatch, expected, actual)


def _about_a_result(transcript: Transcript, mismatch: Mismatch, expected: str, actual: str) -> Explanation:
    identity = transcript.last_operation.comparison.identity
    if mismatch.actual.thrown:
        return Explanation(
            f"{transcript.question.terms.threw} an exception that holds the wrong values", expected, actual
        )
    if expected == actual and identity != "IGNORED":
        return Explanation("returned the right values in the wrong nodes", expected, actual, _ABOUT_NODES[identity])
    hint = _about_a_python_result(mismatch) if transcript.question.platform == "python" else None
    return Explanation("returned the wrong value", expected, actual, hint or _near_miss(transcript, expected, actual))


def _about_a_python_result(mismatch: Mismatch) -> str | None:
    expected, actual = mismatch.expected.returned or NULL, mismatch.actual.returned or NULL
    if actual == NULL and mismatch.actual.stdout.strip() and not mismatch.expected.stdout:
        return "If you printed it, return it: what a function prints is not its result."
    if actual == NULL:
        return "A function gives None when it ends without reaching a `return` that has a value."
    wanted, found = (_PYTHON_TYPES.get(each.kind) or each.text for each in (expected, actual))
    is_of_another_type = wanted != found and {expected.kind, actual.kind} <= {*_PYTHON_TYPES, "list", "set"}
    return (
        f"Its type is {found}, and should be {wanted}."
        if is_of_another_type and {wanted, found} != {"int", "float"}
        else None
    )


def _about_a_check(transcript: Transcript, mismatch: Mismatch, expected: str) -> Explanation:
    operation = transcript.last_operation
    # The check may be about what was printed, which is otherwise left out.
    actual = transcript.outcome(mismatch.actual, is_students=mismatch.actual.thrown is not None)
    if (
        operation.comparison.check
        and operation.shape.type == VOID
        and (changed := operation.comparison.ignored_arguments)
    ):
        sides = (mismatch.expected, mismatch.actual)
        expected, actual = (transcript.value(side.arguments_after[changed[0]]) for side in sides)
    return Explanation("did not pass the question's own check", f"{expected}, or another right answer", actual)


def _written(transcript: Transcript, files: Value | None) -> str:
    changes = (
        f"deletes {quoted(name.text)}" if text == NULL else f"leaves {transcript.value(text)} in {quoted(name.text)}"
        for name, text in (entry.items for entry in (files.items if files else ()))
    )
    return ", and ".join(changes) or "changes no file"


def _about_an_argument(transcript: Transcript, mismatch: Mismatch) -> Explanation:
    position = mismatch.argument
    name = "the argument" if len(mismatch.expected.arguments) == 1 else f"argument {position + 1}"
    before = transcript.value(mismatch.expected.arguments[position])
    expected, actual = (
        transcript.value(side.arguments_after[position]) for side in (mismatch.expected, mismatch.actual)
    )

    def fate(after: str) -> str:
        return f"{name} stays {after}" if after == before else f"{name} becomes {after}"

    if expected == before:
        works_in_place = transcript.last_operation.shape.type == VOID
        hint = None if works_in_place else "Work on a copy if you need to change it."
        return Explanation(f"changed {name}", fate(expected), fate(actual), hint)
    is_untouched = actual == before and position not in transcript.last_operation.domain.linked
    hint = "If you assign a new value to the parameter, the caller never sees it." if is_untouched else None
    return Explanation(f"did not change {name} correctly", fate(expected), fate(actual), hint)


def _about_output(transcript: Transcript, mismatch: Mismatch, stream: Literal["stdout", "stderr"]) -> Explanation:
    expected, actual = getattr(mismatch.expected, stream), getattr(mismatch.actual, stream)
    where = " to standard error" if stream == "stderr" else ""
    start = max(0, len(os.path.commonprefix([expected, actual])) - _OUTPUT_CONTEXT)  # noqa: RUF071

    def printed(text: str) -> str:
        if not text:
            return f"prints nothing{where}"
        ellipsis = "..." if start else ""
        return f"prints {ellipsis}{clipped(quoted(text[start:]))}{where}"

    hint = _near_miss(transcript, expected, actual)
    if not actual and mismatch.actual.returned not in (None, NULL) and transcript.last_operation.shape.type == VOID:
        hint = "You returned a value. This question asks you to print it."
    return Explanation("printed the wrong text", printed(expected), printed(actual), hint)


def _near_miss(transcript: Transcript, expected: str, actual: str) -> str | None:
    if expected == actual:
        return "They look alike but are not the same: check the type of what you return."
    if expected.rstrip("\n") == actual.rstrip("\n"):
        return f"The only difference is the newline at the end: {transcript.question.terms.line_ending}."
    if "".join(expected.split()) == "".join(actual.split()):
        return "The only difference is in spaces or line breaks."
    if expected.lower() == actual.lower():
        return "The only difference is in capital letters."
    return None
