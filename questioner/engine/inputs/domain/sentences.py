"""Puts a domain into words."""

import re
from collections.abc import Iterator, Mapping, Sequence

from questioner.engine.inputs.domain.fitting import Constraints, parameters_of
from questioner.engine.inputs.domain.stating import Stating, listed
from questioner.model.domain import Constraint, Domain, Formula, NotNull
from questioner.model.interface import Interface, Operation
from questioner.model.plan import Prompt
from questioner.model.shapes import CONSTRUCTOR

_BOUND = re.compile(r"(?P<term>p\d+(?:\[\w\])*) (?P<symbol>>=?|<=) (?P<limit>-?\d+)")
_FORMS = {
    "full": "has no node with just one child",
    "complete": "is a complete tree",
    "perfect": "is a perfect tree",
    "looping": "may have a cycle",
    "circular": "is circular",
    "graph": "may have cycles",
    "undirected": "is an undirected graph",
    "inside": "is a node of the first argument",
    "joined": "may share its last nodes with the first argument",
}


def sentences_for(domain: Domain, interface: Interface, type_names: Mapping[int, Sequence[str]]) -> list[str]:
    """`type_names` holds those of each operation's parameters."""
    operations = {
        index: each for index, each in enumerate(interface.operations) if each.inputs and not each.shape.omitted
    }
    sentences: list[str] = []
    for index, operation in operations.items():
        tied = [each.sentence for each in domain.with_constructor.get(index, ())]
        own = " ".join([*tied, *_about(operation, domain.of(index), interface, () if tied else type_names[index])])
        name = "the constructor" if operation.shape.name == CONSTRUCTOR else f"`{operation.shape.name}`"
        name += f" of `{operation.owner.name.rpartition('$')[2]}`" if operation.owner and not operation.is_given else ""
        if len(operations) == 1:
            sentences += _about(operation, domain.of(index), interface, type_names[index])
        elif own:
            sentences.append(f"In {name}: {own}")
    sentences += (
        f"In each `{name}`: {' '.join(each.sentence for each in own)}" for name, own in domain.objects.items()
    )
    if promised := [f"`{each.shape.name}`" for each in interface.operations if each.must_succeed]:
        sentences.append(f"Every call of {listed(promised)} is one that can succeed.")
    return list(dict.fromkeys(sentences))


def _about(
    operation: Operation, constraints: Sequence[Constraint], interface: Interface, type_names: Sequence[str]
) -> Iterator[str]:
    if operation.random is not None:
        yield "The inputs come from the author's own generator."
        return
    say = Stating(operation, "solution")
    stated = [each for each in constraints if not isinstance(each, NotNull) or each.subject.route]
    yield from dict.fromkeys(_with_bounds_joined(stated, say))
    yield from map(_about_a_prompt, operation.prompts)
    constrained = {at for each in stated for at in parameters_of(each)}
    not_null = {*operation.not_null, *(each.subject.parameter for each in constraints if isinstance(each, NotNull))}
    by_type: dict[str, list[str]] = {}
    nullable = []
    for subject in say.subjects if not operation.shape.is_main else ():
        position, shape = subject.parameter, operation.parameters[subject.parameter]
        if interface.is_generated(shape):
            yield f"{say.shown(subject)} comes from the author's own generator."
            continue
        if linked := operation.linked.get(position):
            yield from [f"{say.shown(subject)} {_FORMS[linked.form]}."] if linked.form in _FORMS else []
        if name := operation.file_names.get(position):
            yield f"{say.shown(subject)} names a file, such as `{name}`."
        elif type_names and position not in constrained:
            by_type.setdefault(type_names[position], []).append(say.shown(subject))
        has_inner_nodes = any(each.form == "inside" for each in operation.linked.values())
        is_filled = linked and (has_inner_nodes or not Constraints(operation, constraints).allow_empty(position))
        if not shape.is_primitive and position not in not_null and not is_filled:
            nullable.append(say.shown(subject))
    for type_name, names in by_type.items():
        yield f"{listed(names)} {'is' if len(names) == 1 else 'are'} any `{type_name}`."
    if nullable:
        yield f"{listed(nullable)} may be `null`."
    if operation.filter:
        yield "The author's filter rules out some further inputs."


def _with_bounds_joined(constraints: Sequence[Constraint], say: Stating) -> Iterator[str]:
    """One sentence for a number to which we have added bounds of our own."""
    bounds = [_BOUND.fullmatch(each.text) if isinstance(each, Formula) else None for each in constraints]
    ours = {
        found["term"] for each, found in zip(constraints, bounds, strict=True) if found and each.origin == "solution"
    }
    for constraint, found in zip(constraints, bounds, strict=True):
        group = [each for each in bounds if each and found and each["term"] == found["term"] and each["term"] in ours]
        lows = [(int(each["limit"]), each["symbol"] == ">") for each in group if ">" in each["symbol"]]
        highs = [int(each["limit"]) for each in group if each["symbol"] == "<="]
        if not (found and lows and len(group) > 1):
            yield constraint.sentence
            continue
        (low, is_strict), term = max(lows), found["term"]
        if highs:
            yield say.formula(f"{low} {'<' if is_strict else '<='} {term} <= {min(highs)}").sentence
        elif (int(found["limit"]), found["symbol"] == ">") == (low, is_strict):
            yield constraint.sentence


def _about_a_prompt(prompt: Prompt) -> str:
    options = [f"`{each}`" for each in prompt.options]
    typed = f"is typed at {prompt.name}"
    if prompt.bounds:
        return f"A number that {typed} is {listed(['from {} to {}'.format(*prompt.bounds), *options], 'or')}."
    return f"What {typed} is {f'written like {options[0]}' if prompt.pattern else listed(options, 'or')}."
