"""Reads what a description plainly says of each operation's inputs, and the promises that it could not read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from questioner.engine.description import promises
from questioner.engine.description.formulas import RELATION, aliases_in, asides_in, chains_in, resolved
from questioner.engine.description.graphs import read_graph
from questioner.engine.description.input_names import with_solutions_names
from questioner.engine.description.linked_structures import as_sequences
from questioner.engine.description.normal_form import CONDITION, TASK, Wording
from questioner.engine.description.sentences import Sentence, sentences_of
from questioner.engine.description.statements import Statement, read_introductions, read_statement
from questioner.engine.domain.constraints import Stating
from questioner.engine.domain.formulas import BadFormula
from questioner.model.domain import Constraint, Formula, Scope
from questioner.model.interface import Interface
from questioner.model.operations import Operation
from questioner.model.shapes import CONSTRUCTOR

_ONE_VALUE = re.compile(r"p\d+(?:\[\w\])* == -?\d+")
"""Prose that gives an input one value is about an example."""
_ALL_DIFFERENT = re.compile(r"^(p\d+)\[i\] != \1\[j\](?: (?:for|if|when)\b.*)?$")


class Claim(NamedTuple):
    kind: str
    constraint: Constraint
    sentence: Sentence
    is_promise: bool


class Described(NamedTuple):
    """Of the description, for one scope."""

    claims: list[Claim]
    rest: list[tuple[Sentence, Wording]]
    """The sentences that may speak of it, and that were not wholly understood."""
    unread: list[Sentence]
    """The promises among them."""


def read_description(description: str, interface: Interface) -> dict[Scope, Described]:
    operations = {index: each for index, each in enumerate(interface.operations) if each.inputs and not each.is_given}
    sentences = with_solutions_names(sentences_of(description), list(operations.values()), description)
    scopes = [Scope(index) for index in operations]
    scopes += (Scope(index, True) for index, each in operations.items() if interface.with_constructor(each))
    scopes += (Scope(class_name=name) for name in interface.makers_of_values())
    names = {name for each in operations.values() for name in each.parameter_names}
    return {scope: _read(scope, sentences, description, interface, names) for scope in scopes}


def _read(
    scope: Scope, sentences: Sequence[Sentence], description: str, interface: Interface, names: set[str]
) -> Described:
    signature = interface.signature_in(scope)
    say, described = Stating(signature), Described([], [], [])
    # A list of constraints is the authority, so prose beside one counts only where it names a parameter.
    has_list = any(each.is_listed for each in sentences)
    found: list[tuple[Sentence, bool, Statement]] = []
    for sentence in sentences:
        is_ours = (
            None if scope.operation is None else _speaks_of(interface.operations[scope.operation], sentence, interface)
        )
        wording = Wording.of(
            _with_lengths_named(as_sequences(sentence, signature, description).text, say), say.names, names
        )
        promise = promises.promised(wording.text, is_listed=sentence.is_listed)
        if is_ours is False and promise is None:
            continue
        may_guess = bool(is_ours) and (promise is not None or not has_list)
        statements = _read_promise(promise, wording, say, may_guess) if promise is not None else None
        if statements is None and promise is None:
            statements = read_statement(wording.text, wording, say, may_guess=may_guess)
        if statements is None and promise is None and not has_list and promises.is_a_flat_statement(wording.text):
            promise = wording.text
        if statements is None:
            described.rest.append((sentence, wording))
            if promise is not None and promises.matters(promise, say, is_listed=sentence.is_listed):
                described.unread.append(sentence)
            statements = list(read_introductions(wording, say, may_guess=may_guess))
            statements += _asides(wording, say, with_formulas=not has_list and _is_alone(sentence, sentences))
        found += ((sentence, promise is not None, each) for each in statements if is_ours is not False)
    aliases = aliases_in((meant for *_, (_, meant) in found if isinstance(meant, str)), say)
    for sentence, is_promise, (kind, meant) in found:
        try:
            constraints = resolved(meant, aliases, say) if isinstance(meant, str) else [meant]
        except BadFormula:
            described.unread.extend([sentence] * is_promise)
            continue
        for each in constraints:
            if is_promise or not (isinstance(each, Formula) and _ONE_VALUE.fullmatch(each.text)):
                described.claims.append(Claim(kind, each, sentence, is_promise))
    return described


def _with_lengths_named(text: str, say: Stating) -> str:
    """With one string or list, "the length of the string" is its length."""
    if len(say.sized) != 1:
        return text
    phrase = r"(?<=\w )the length(?: of the (?:string|array|list)\b|(?= is| will))"
    return re.sub(phrase, f"`{say.names[say.sized[0].parameter]}.length`", text)


def _read_promise(promise: str, wording: Wording, say: Stating, may_guess: bool) -> list[Statement] | None:
    promise = _ALL_DIFFERENT.sub(r"\1[i] is distinct", promise)
    if edges := read_graph(promise, say):
        return [("other", each) for each in edges]
    if (statements := read_statement(promise, wording, say, may_guess=may_guess)) is not None:
        return statements
    if re.search(RELATION, promise) and not promises.HARMLESS.match(promise):
        return [("out-of-range", chain) for chain in chains_in(promise, wording, say)] or None
    return None


def _asides(wording: Wording, say: Stating, *, with_formulas: bool) -> Iterator[Statement]:
    """What stands in brackets, or after "where", is often a statement or a formula of its own."""
    for formula in asides_in(wording.text) if with_formulas else ():
        yield from (("out-of-range", chain) for chain in chains_in(formula.rstrip(", "), wording, say))
    for aside in re.findall(r"(?:\(|\bwhere )((?:each )?p\d(?:[^()]|\(\))*)", CONDITION.split(wording.text)[0]):
        yield from read_statement(TASK.split(aside)[0], wording, say, may_guess=False) or ()


def _is_alone(sentence: Sentence, sentences: Sequence[Sentence]) -> bool:
    """Formulas about one input in two sentences are the cases of a rule."""

    def compared(each: Sentence) -> set[str]:
        return set(re.findall(r"([A-Za-z]\w*)(?=`? ?[<>])|(?<=[<>=]) ?`?([A-Za-z]\w*)", each.text))

    return not any(compared(sentence) & compared(other) for other in sentences if other is not sentence)


def _speaks_of(own: Operation, sentence: Sentence, interface: Interface) -> bool | None:
    """None if the sentence may speak of any of several operations."""
    written = [each for each in interface.operations if not each.is_given]
    named = [each for each in written if re.search(_naming(each, interface), sentence.text)]
    is_of_another = own not in named and any(each.needs_receiver for each in named)
    if len({each.shape.name for each in written if each.inputs}) == 1 and not is_of_another:
        return True
    named = [each for each in named if each.inputs or is_of_another]
    if own in named:
        return True if len({each.shape.name for each in named}) == 1 else None
    return False if named else None


def _naming(operation: Operation, interface: Interface) -> str:
    name = re.escape(operation.name)
    if operation.shape.name == CONSTRUCTOR:
        return rf"\b{name}\b" if interface.written_types else rf"\b[Cc]onstructor\b|\b{name}\(|\bmade (?:from|with)"
    return rf"`(?:[\w<>\[\] ]+ )?{name}[`(]|\b{name}\(|\b(?:method|function) {name}\b"
