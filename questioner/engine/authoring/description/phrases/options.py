"""What a value consists of, or may be. Such a list takes the rest of its clause, so it is tried first."""

import re
from collections.abc import Iterator
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from questioner.engine.authoring.description.alphabets import alphabet_of
from questioner.engine.authoring.description.phrases.base import (
    Claim,
    Topic,
    phrase,
)
from questioner.engine.authoring.description.wording import (
    STRING_NOUNS,
)
from questioner.engine.inputs.domain.stating import Misfit, listed
from questioner.model.domain import Constraint, Subject

_OPTIONS = re.compile(r"(?:-?\d+|#\d+#)(?:'?s)?")
_BETWEEN_OPTIONS = re.compile(
    r"\b(?:either|or|and|only|one of|the|of|integers?|values?|strings?|in (?:some|any) order)\b|[,/ ]"
)
_CASES = {"lower-case": ascii_lowercase, "upper-case": ascii_uppercase, "alphanumeric": ascii_letters + digits}


_OPTIONS_OR_A_RANGE = re.compile(
    r"(?:either )?(?:an? \w+: )?(?P<options>(?:(?:-?\d+|#\d+#),? (?:or )?)+)(?:a string representing )?an integer"
    r"(?: in the range \[(?P<low>-?\d+)[^,]*, ?(?P<high>\d+)[^,]*\])?"
)
_MOST_LISTED = 20


def _options_or_a_range(topic: Topic, subject: Subject, found: re.Match[str]) -> Constraint:
    """As the tokens of an expression are. A few numbers stand for a long range."""
    low, high = (max(-_MOST_LISTED, min(_MOST_LISTED, int(each or 0))) for each in (found["low"], found["high"] or 9))
    numbers, quoted = range(low, high + 1), topic.wording.quoted(found["options"])
    if not quoted:
        return topic.say.one_of(subject, [*map(int, re.findall(r"-?\d+", found["options"])), *numbers])
    options = listed([f'`"{each}"`' for each in quoted] + ["a small whole number"], "or")
    rule = topic.say.one_of(subject, [*quoted * (len(numbers) // len(quoted) // 2 + 1), *map(str, numbers)])
    return rule.model_copy(update={"sentence": f"{topic.say.shown(topic.say.leaf(subject))} is {options}."})


def made_of(topic: Topic, subject: Subject, text: str, *, is_whole_value: bool) -> Constraint:
    """`text` lists what a value consists of or, if `is_whole_value`, what it may be. Raises Misfit."""
    say, options = topic.say, _OPTIONS.findall(text)
    if subject.route and say.sort(subject.container()) == "string":
        if (position := subject.route[-1]) is not None:
            if (letters := alphabet_of(text, topic.wording)) is None:
                raise Misfit
            return say.letters_at(subject.container(), letters, [position])
        subject, is_whole_value = subject.container(), False
    leaf, quoted = say.sort(say.leaf(subject)), topic.wording.quoted(text)
    if is_whole_value and (mixed := _OPTIONS_OR_A_RANGE.fullmatch(text)):
        return _options_or_a_range(topic, subject, mixed)
    if options and not _BETWEEN_OPTIONS.sub("", _OPTIONS.sub("", text)):
        numbers = [int(option.strip("'s")) for option in options if "#" not in option]
        if leaf == "whole" and not quoted:
            return say.one_of(subject, numbers)
        quoted += map(str, numbers)
        has_words = len(quoted) > 1 and any(len(each) != 1 for each in quoted)
        if leaf == "string" and (is_whole_value or (has_words and say.sort(subject) == "sequence")):
            return say.one_of(subject, quoted)
        if has_words:
            pieces = ", ".join(f'`"{each}"`' for each in quoted)
            return say.matches(subject, f"({'|'.join(map(re.escape, quoted))})*", f"is made of {pieces}")
        return say.letters(subject, "".join(quoted))
    if leaf == "whole" and re.fullmatch(r"(?:only |an? )?(?:single |decimal )?digits?(?: only)?", text):
        return say.formula(f"0 <= {say.term(say.leaf(subject))} <= 9")
    if (letters := alphabet_of(text, topic.wording)) is None:
        raise Misfit
    return say.letters(subject, letters)


@phrase(rf"({'|'.join(_CASES)})(?= (?:english )?(?:{STRING_NOUNS}|letter|character|p\d+)\b)", r"case|capital")
def of_one_case(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if "spaces" in found.string or topic.mentions("sentences?|texts?|phrases?"):
        yield topic.say.letters(subject, _CASES[found[1]] + " ")
    else:
        yield topic.say.letters(subject, _CASES[found[1]])
