"""Calls a program's functions, classes and methods as a Python programmer would."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from questioner.python_host.programs.loading import Program

MODULE, SCRIPT = "<module>", "<script>"
"""As in `questioner.model.plan`, which is too heavy for the zygote to import."""

ASSIGNMENT = "="
"""The descriptor of a property's setter."""

Call = Callable[[Any, Sequence[Any]], Any]
"""Takes the receiver, if there is one, and the arguments."""

_OPERATOR_NAMES = (
    "eq ne lt le gt ge add sub mul truediv floordiv mod pow matmul and or xor lshift rshift neg pos invert abs "
    "iadd isub imul contains getitem setitem delitem call"
)
SPECIAL: dict[str, Callable[..., Any]] = {
    **{f"__{name}__": getattr(operator, f"__{name}__") for name in _OPERATOR_NAMES.split()},
    **{f"__{each.__name__}__": each for each in (len, str, repr, bool, int, float, hash, iter, next, reversed)},
    "__radd__": lambda thing, other: other + thing,
    "__rmul__": lambda thing, other: other * thing,
}
"""Going through the operator lets a class get its behaviour in any way that Python offers."""


def call_for(program: Program, member: Mapping[str, Any], *, is_on_argument: bool) -> Call:
    """A descriptor lists the names of keyword-only parameters, and is empty for an attribute."""
    owner, name, descriptor = member["owner"], member["name"], member["descriptor"]
    keywords = [each for each in descriptor.partition(")")[0][1:].split(",") if each]

    if name == SCRIPT:
        return lambda receiver, arguments: run_script(program)

    if descriptor == ASSIGNMENT:
        return lambda receiver, arguments: setattr(receiver, name, *arguments)

    if not keywords and (owner == MODULE or (name == "<init>" and not member["holder"])):
        called = name if owner == MODULE else owner
        return lambda receiver, arguments: program.lookup(called)(*arguments)

    def target_of(receiver: Any) -> Any:
        if receiver is None and owner != MODULE:
            receiver = program.lookup(owner)() if member["holder"] else program.lookup(owner)
        if name == "<init>":
            return receiver
        if receiver is None:
            return program.lookup(name)
        return (lambda *rest: SPECIAL[name](receiver, *rest)) if name in SPECIAL else getattr(receiver, name)

    def call(receiver: Any, arguments: Sequence[Any]) -> Any:
        if is_on_argument:
            receiver, *arguments = arguments
        if not keywords:
            return target_of(receiver)(*arguments) if descriptor else target_of(receiver)
        if keywords == ["*"]:
            return target_of(receiver)(*arguments[:-1], *arguments[-1])
        count = len(arguments) - len(keywords)
        return target_of(receiver)(*arguments[:count], **dict(zip(keywords, arguments[count:], strict=True)))

    def plain_call(receiver: Any, arguments: Sequence[Any]) -> Any:
        return (target_of(None) if receiver is None else getattr(receiver, name))(*arguments)

    is_plain = descriptor and not (keywords or is_on_argument or name == "<init>" or name in SPECIAL)
    return plain_call if is_plain else call


def is_plain_function(member: Mapping[str, Any]) -> bool:
    """Whether it stands alone, and takes all of its arguments by position."""
    return bool(member["owner"] == MODULE and member["name"] != SCRIPT and member["descriptor"].startswith("()"))


def run_script(program: Program) -> None:
    """A `main` that nothing calls is called."""
    program.load(as_script=True)
    if not program.console.printed and not program.console.turns and callable(main := program.namespace.get("main")):
        main()


def scribble_over(thing: Any, depth: int = 0) -> None:
    """Does what a careless caller might do to the collections that it passed or received."""
    if depth < 4 and type(thing) in (list, tuple, set, dict):
        for item in thing.values() if type(thing) is dict else thing:
            scribble_over(item, depth + 1)
        if type(thing) is not tuple:
            thing.clear()
