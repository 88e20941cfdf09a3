"""Words the kinds of mutant that a student's tests miss, without showing any."""

from typing import NamedTuple


class Mistake(NamedTuple):
    description: str
    advice: str


COMMON_MISTAKE = Mistake(
    "makes a mistake that students often make", "Try the unusual inputs: empty, negative, repeated and very large ones."
)
_CALCULATION = Mistake("calculates wrongly", "Use several different values, and not only 0 and 1.")
_BY_START_OF_NAME = {
    ("conditional-boundary",): Mistake(
        "goes wrong exactly on a boundary", "Try equal values, and those at each limit."
    ),
    ("number-", "plus-or-minus", "modify-"): Mistake(
        "uses a number that is slightly off", "Try values just beside each limit, and the first and last elements."
    ),
    ("string-", "char-"): Mistake(
        "has a wrong character in some text", "Compare whole texts, for each kind of answer."
    ),
    ("remove-runtime", "remove-try"): Mistake(
        "lets invalid input through", "Check that such input is refused as the description says."
    ),
    ("negate-", "swap-and", "remove-and", "remove-if"): Mistake(
        "tests a condition wrongly, or not at all",
        "Make each condition in the description true in one test and false in another.",
    ),
    ("add-break", "add-continue", "swap-break", "remove-loop"): Mistake(
        "skips some of the elements", "Use longer inputs, in which the element that matters is not the first."
    ),
    ("primitive-", "true-", "false-", "null-", "boolean-", "remove-method"): Mistake(
        "gives a fixed answer in one of its cases", "Have a test for each kind of answer, and check what it returns."
    ),
    ("remove-statement",): Mistake("leaves out a step", "After a call, check everything that it should have changed."),
    ("change-equals",): Mistake(
        "confuses equal values with the same object", "Use values that are equal without being the same object."
    ),
}


def mistake_of(mutator: str) -> Mistake:
    return next((mistake for starts, mistake in _BY_START_OF_NAME.items() if mutator.startswith(starts)), _CALCULATION)
