"""Reads formulas as descriptions write them, such as `1 <= a.length, b.length <= 10^4`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, product

from questioner.engine.description.normal_form import LITERAL, REFERENCE, Wording, subject_of
from questioner.engine.domain.constraints import Stating
from questioner.engine.domain.formulas import BadFormula
from questioner.model.domain import Formula

RELATION = r"<=|>=|==|!=|<|>|="

_FOR_ALL = re.compile(
    r",? (?:for|where) (?:(?:all|each|every|any) )?(?:valid |index )?"
    rf"(?:[ij](?:, ?j)?(?: in the range .*| lies in .*)?|0 <= [ij](?:, ?j)? <=? .*|{REFERENCE})$"
)
_ALIAS = re.compile(r"(?<![\w\['\"])(?!p\d+\b)[a-z_]\w*\b(?![(\]'\"])")
_LIMITS = {"integer.max_value": 2**31 - 1, "integer.min_value": -(2**31), "int.max_value": 2**31 - 1}
_MOST_CHAINS = 32
_ONLY_A_FORMULA = r"(?:[^a-z()]|p\d+|\.(?:length|size)(?:\(\))?|len\(p\d+\)|\band\b|\b[a-z]\b)+"
_ASIDES = [
    re.compile(form.format(_ONLY_A_FORMULA))
    for form in (r"^({})$", r" \(({})\)", r" (?:where|with|for) ({})(?:$|(?<=,) )")
]
_QUESTION = re.compile(
    r"\b(?:if|when|whether|unless|until|while|true|false|for|all|every|those|count|many|number of)\b"
)
"""After one of these, a formula is what the answer must work out."""


def asides_in(text: str) -> list[str]:
    """The inequalities that a sentence states in passing: in brackets, after "where", or as all that it says."""
    found = [
        each for pattern in _ASIDES for each in pattern.finditer(text) if not _QUESTION.search(text[: each.start()])
    ]
    formulas = (each[1] for each in found if not re.search(r"\[[a-z]\].*\[[a-z]\]", each[1]))
    return [each for each in formulas if re.search("[<>]", each) and re.search(REFERENCE, each)]


def chains_in(text: str, wording: Wording, say: Stating) -> list[str]:
    """One for each thing that it is said of, in Python's syntax. They may still have other names in them."""
    chains: list[str] = []
    for formula in _separate(_FOR_ALL.sub("", text)):
        operands_and_symbols = re.split(rf"\s*({RELATION})\s*", in_python(formula, say))
        options = [_between_commas(part) if at % 2 == 0 else [part] for at, part in enumerate(operands_and_symbols)]
        if len(options) == 1:
            return []
        for parts, _ in zip(product(*options), range(_MOST_CHAINS), strict=False):
            chain = " ".join("==" if part == "=" else part for part in parts)
            chains.append(re.sub(LITERAL, lambda found: repr(wording.literals[int(found[1])]), chain))
    return chains


def _separate(text: str) -> Iterator[str]:
    """A comma may part two formulas, or two things of which one formula speaks."""
    for part in re.split(r",? and |&&", text):
        formula = ""
        for piece in _between_commas(part):
            operands = re.split(RELATION, formula)
            is_complete = len(operands) > 2 or (len(operands) == 2 and not re.search("[a-z]", operands[1]))
            if is_complete and re.search(RELATION, piece):
                yield formula
                formula = ""
            formula = f"{formula}, {piece}" if formula else piece
        yield formula


def _between_commas(text: str) -> list[str]:
    pieces, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character == "," and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces]


def in_python(text: str, say: Stating) -> str:
    def between_bars(found: re.Match[str]) -> str:
        is_sized = re.fullmatch(REFERENCE, found[1]) and say.sort(subject_of(found[1])) in ("sequence", "string")
        return f"{'len' if is_sized else 'abs'}({found[1]})"

    text = re.sub(rf"({REFERENCE})\.(?:length|size)(?:\(\))?", r"len(\1)", text)
    text = re.sub(rf"\b(?:length|size)\(|(?:the )?(?:length|size) of (?=({REFERENCE}))", "len(", text)
    text = re.sub(rf"len\(({REFERENCE})(?![\w\[)])", r"len(\1)", text)
    text = re.sub(r"\|([^|]+)\|", between_bars, text).replace("floor(", "(")
    text = re.sub(r"\b(\d+)e(\d+)\b", r"\1 * 10^\2", text)
    text = re.sub(r"(?<=\d) ?x ?(?=10\^)|(?<=\b\d)(?=[a-z]\d*\b)", " * ", text)
    text = re.sub(r"\b\w+\.m(?:ax|in)_value", lambda found: str(_LIMITS.get(found[0], found[0])), text)
    return re.sub(r"(?<=[<>=])\^", "", text).replace("^", "**")


def aliases_in(chains: Iterable[str], say: Stating) -> dict[str, str]:
    """What names such as `n` stand for, given `n == a.length`."""
    aliases: dict[str, str] = {}
    for chain in chains:
        for run in re.split(r" (?:<=|>=|!=|<|>) ", chain):
            terms = run.split(" == ")
            meanings = [term for term in terms if re.search(REFERENCE, term) and not _ALIAS.search(term)]
            for term in terms if meanings else ():
                if solution := _solved(term, re.sub(r"\[[a-z]\]", "[0]", meanings[0])):
                    aliases.setdefault(*solution)
    if len(say.subjects) == 1:  # With a single parameter, n can be nothing else.
        (only,) = say.subjects
        if say.sort(only) in ("whole", "sequence", "string") and not say.is_grid(only):
            aliases.setdefault("n", say.term(only) if say.sort(only) == "whole" else say.length(only))
    return aliases


def _solved(term: str, value: str) -> tuple[str, str] | None:
    """The name in `n`, `n + 1` or `2 * n`, and what it must be for the term to have this value."""
    if _ALIAS.fullmatch(term):
        return term, value
    if shifted := re.fullmatch(r"([a-z]) ?([-+]) ?(\d+)", term):
        return shifted[1], f"{value} {'+' if shifted[2] == '-' else '-'} {shifted[3]}"
    if scaled := re.fullmatch(r"(\d+) ?\* ?([a-z])", term):
        return scaled[2], f"{value} / {scaled[1]}"
    return None


def resolved(chain: str, aliases: Mapping[str, str], say: Stating) -> list[Formula]:
    """Nothing, if it only defines a name. Raises BadFormula."""

    def meaning(name: re.Match[str]) -> str:
        if name[0] not in aliases:
            raise BadFormula
        return aliases[name[0]] if " " not in aliases[name[0]] else f"({aliases[name[0]]})"

    text = _ALIAS.sub(meaning, chain)
    runs = re.split(r"( (?:<=|>=|!=|<|>) )", text)
    text = "".join(" == ".join(term for term, _ in groupby(run.split(" == "))) for run in runs)
    if "==" not in text and len(set(re.findall(r"p\d+\[[a-z]\]", text))) > len(set(re.findall(r"p\d+", text))):
        raise BadFormula  # As in `a[i] != a[j]`, which leaves unsaid that i and j differ.
    return [say.formula(text)] if re.search(RELATION, text) else []
