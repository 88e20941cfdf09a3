"""Reads the constraints that a description puts on each operation's inputs, and the promises that it could not read."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from questioner.engine.authoring.description import promises
from questioner.engine.authoring.description.formulas import RELATION, aliases_in, asides_in, chains_in, resolved
from questioner.engine.authoring.description.names import with_solutions_names
from questioner.engine.authoring.description.remarks import read_remarks
from questioner.engine.authoring.description.statements import (
    Inference,
    read_clauses,
    read_introductions,
    read_statement,
)
from questioner.engine.authoring.description.structures import as_sequences
from questioner.engine.authoring.description.text import Sentence, sentences_of
from questioner.engine.authoring.description.wording import FOREIGN, REFERENCE, Wording
from questioner.engine.inputs.domain.fitting import parameters_of
from questioner.engine.inputs.domain.formulas import BadFormula
from questioner.engine.inputs.domain.stating import Stating
from questioner.model.domain import Constraint, Origin
from questioner.model.interface import Interface, Operation
from questioner.model.shapes import CONSTRUCTOR

_CONDITION = re.compile(
    r"\b(?:if|when|whenever|unless|throws?|raises?|asserts?|rejects?|for (?:an?|any|all|negative|empty|null))\b"
    r"|^an? empty"
)
_ONE_VALUE = re.compile(r"p\d+(?:\[\w\])* == -?\d+")
"""Prose that gives an input one value is about an example."""
_OPENING_SENTENCES = 2
_OUTSIDE = r"[<>]|\b(?:outside|range|negative|less|more|greater|above|below|invalid|not|throws?|raises?)\b"
_ALL_DIFFERENT = re.compile(r"^(p\d+)\[i\] != \1\[j\](?: (?:for|if|when)\b.*)?$")
_TERM = rf"(?:[a-z]|{REFERENCE}\.length|sum\({REFERENCE}\))"
_DIVISIBILITY = re.compile(
    rf"^(?:both )?({_TERM}(?: and {_TERM})?) (?:is|are) (?:an? )?(even|odd|(?:multiples? of|divisible by) (\d+|p\d+))"
    r"(?: integers?| numbers?)?$"
)


class Described(NamedTuple):
    constraints: dict[int, list[Constraint]]
    """By operation."""
    unclear: list[str]
    """The promises that were not understood, as they were written."""
    with_constructor: dict[int, list[Constraint]]
    doubtful: dict[int, list[Constraint]]
    """By operation, those that may only define a word."""


def read_constraints(description: str, interface: Interface) -> Described:
    operations = {index: each for index, each in enumerate(interface.operations) if each.inputs and not each.is_given}
    names = {name for each in operations.values() for name in each.parameter_names}
    sentences = with_solutions_names(sentences_of(description), list(operations.values()), description)
    readers: list[_Reader] = []

    def read(own: Operation, operation: Operation) -> list[Constraint]:
        readers.append(reader := _Reader(own, operation, interface, names))
        return reader.read([as_sequences(each, operation, description) for each in sentences])

    constraints = {index: read(each, each) for index, each in operations.items()}
    doubtful = {index: reader.doubtful for index, reader in zip(operations, readers, strict=True)}
    with_constructor = {}
    for index, own in operations.items():
        if joint := interface.with_constructor(own):
            first = len(joint.parameters) - len(own.parameters)
            tied = [each for each in read(own, joint) if min(parameters_of(each)) < first <= max(parameters_of(each))]
            with_constructor[index] = tied
    # A promise need only make sense for one of the operations.
    missed = set.intersection(*(reader.missed for reader in readers)) if readers else set()
    unclear = [sentences[number].text for number in sorted({number for number, _ in missed})]
    return Described(constraints, unclear, with_constructor, doubtful)


class _Claimed(NamedTuple):
    sentence: int
    piece: int
    claim: Constraint | str
    origin: Origin
    is_doubtful: bool = False


@dataclass
class _Reader:
    """Reads for one operation."""

    own: Operation
    operation: Operation
    """The same, or with its constructor's parameters too."""
    interface: Interface
    all_names: set[str]
    has_list: bool = False
    """Of constraints. It is then the authority, and the prose counts only where it names a parameter."""
    has_lone_formula: bool = False
    """No parameter is in the formulas of two sentences, which would be the cases of a rule."""
    missed: set[tuple[int, int]] = field(default_factory=set)
    """Each promise that it could not read, by sentence and by part of that."""
    doubtful: list[Constraint] = field(default_factory=list)

    def read(self, sentences: Sequence[Sentence]) -> list[Constraint]:
        say = Stating(self.operation, "description")
        wordings = [Wording.of(each.text, say.names, self.all_names) for each in sentences]
        conditions = [
            wording.text[found.start() :]
            for sentence, wording in zip(sentences, wordings, strict=True)
            if not sentence.is_listed and not promises.marker_in(wording.text)
            if (found := _CONDITION.search(wording.text))
        ]
        self.has_list = any(each.is_listed for each in sentences)
        compared = [
            name for each in wordings if re.search("[<>]", each.text) for name in set(re.findall(r"p\d+", each.text))
        ]
        self.has_lone_formula = not self.has_list and len(compared) == len(set(compared))
        claimed: list[_Claimed] = []
        for number, (sentence, wording) in enumerate(zip(sentences, wordings, strict=True)):
            claimed += self._read_sentence(number, sentence, wording, conditions)
        self.doubtful += self._resolved([each for each in claimed if each.is_doubtful])
        return list(self._resolved([each for each in claimed if not each.is_doubtful]))

    def _read_sentence(
        self, number: int, sentence: Sentence, wording: Wording, conditions: Sequence[str]
    ) -> Iterator[_Claimed]:
        marker = promises.marker_in(wording.text)
        is_promise = sentence.is_listed or bool(marker or promises.GUARANTEED_TO.search(wording.text))
        is_promise = is_promise or promises.ORIGIN.search(_CONDITION.split(wording.text)[0]) is not None
        say = Stating(self.operation, "promise" if is_promise else "description")
        text = (
            wording.text[marker.end() :] if marker else re.sub(r"^(?:also,? )?(?:note(?: that|:)? )?", "", wording.text)
        )
        is_ours = speaks_of(self.own, sentence.text, self.interface)
        may_guess = bool(is_ours) and (is_promise or not self.has_list)
        text = _DIVISIBILITY.sub(_as_remainders, text)
        text = _ALL_DIFFERENT.sub(r"\1[i] is distinct", text) if is_promise else text
        inferences = None if is_ours is False else read_statement(text, wording, say, may_guess_subject=may_guess)
        if inferences and not is_promise and re.match(r"an? ", text):  # As in "a PIN has only digits".
            inferences = [each._replace(is_doubtful=True) for each in inferences]
        if inferences is None and is_promise:
            is_a_formula = re.search(RELATION, text) and not promises.HARMLESS.match(text)
            if is_a_formula and (chains := chains_in(text, wording, say)):
                yield from (_Claimed(number, piece, chain, "promise") for piece, chain in enumerate(chains))
                return
            if self._matters(text, sentence):
                self.missed.add((number, 0))
        if inferences is None and is_ours is not False:
            inferences = list(
                read_introductions(wording, say, may_guess_subject=may_guess, is_opening=number < _OPENING_SENTENCES)
            )
            inferences += read_clauses(wording, say, may_guess_subject=may_guess)
            inferences += read_remarks(wording, say) if not self.has_list else ()
            if self.has_lone_formula and not inferences:
                inferences += (Inference(claim=each.rstrip(", "), opposite=_OUTSIDE) for each in asides_in(text))
        for inference in inferences or ():
            if sentence.is_listed or not _is_provided_for(inference, conditions):
                claims = (
                    chains_in(inference.claim, wording, say) if isinstance(inference.claim, str) else [inference.claim]
                )
                yield from (_Claimed(number, 0, claim, say.origin, inference.is_doubtful) for claim in claims)

    def _matters(self, promise: str, sentence: Sentence) -> bool:
        say = Stating(self.operation, "promise")
        takes_only_numbers = all(say.sort(each) in ("whole", "real", "boolean") for each in say.subjects)
        takes_any = takes_only_numbers or self.operation.reads_stdin
        return promises.matters(promise, is_listed=sentence.is_listed, takes_any_of_its_type=takes_any)

    def _resolved(self, claimed: Sequence[_Claimed]) -> Iterator[Constraint]:
        chains = [each.claim for each in claimed if isinstance(each.claim, str)]
        aliases = aliases_in(chains, Stating(self.operation, "description"))
        for sentence, piece, claim, origin, _ in claimed:
            if not isinstance(claim, str):
                yield claim
                continue
            with suppress(BadFormula):
                formulas = resolved(claim, aliases, Stating(self.operation, origin))
                yield from (each for each in formulas if origin == "promise" or not _ONE_VALUE.fullmatch(each.text))
                continue
            if origin == "promise":
                self.missed.add((sentence, piece))


def speaks_of(own: Operation, sentence: str, interface: Interface) -> bool | None:
    """None if the sentence may speak of any of several operations."""
    rivals = [each for each in interface.operations if each.inputs and not each.is_given]
    if len(rivals) == 1:
        return True

    def is_named(operation: Operation) -> bool:
        if operation.shape.name == CONSTRUCTOR:
            return re.search(_constructor_of(operation, interface), sentence) is not None
        name = re.escape(operation.shape.name)
        return (
            re.search(rf"`(?:[\w<>\[\] ]+ )?{name}[`(]|\b{name}\(|\b(?:method|function) {name}\b", sentence) is not None
        )

    named = list(filter(is_named, rivals))
    if own in named:
        return True if len({each.shape.name for each in named}) == 1 else None
    return False if named else None


def _constructor_of(operation: Operation, interface: Interface) -> str:
    name = interface.owner_of(operation).name.rpartition("$")[2]
    return rf"\b{name}\b" if interface.written_types else rf"\b[Cc]onstructor\b|\b{name}\("


def _as_remainders(found: re.Match[str]) -> str:
    return " and ".join(f"{term} % {found[3] or 2} == {int(found[2] == 'odd')}" for term in found[1].split(" and "))


def _is_provided_for(inference: Inference, conditions: Sequence[str]) -> bool:
    """Whether the description says what to do with the very inputs that a phrase would rule out."""
    claim = inference.claim
    if isinstance(claim, str) or claim.kind == "formula":
        subjects = set(re.findall(r"p\d+", claim if isinstance(claim, str) else claim.text))
    else:
        subjects = {f"p{claim.subject.parameter}"}
    for condition in conditions:
        named = set(re.findall(rf"p\d+|{FOREIGN}", condition))
        if re.search(inference.opposite, condition) and (not named or named & subjects):
            return True
    return False
