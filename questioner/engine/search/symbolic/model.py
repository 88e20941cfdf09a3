"""What is modelled of two programs' memory and of the libraries that they call."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

import z3

from questioner.engine.execution.bytecode import CompiledClass, Instruction, signature
from questioner.engine.search.symbolic.terms import SORTS, WORLD, Term, character, kind_of, length, number, unknown

Classes = Mapping[str, CompiledClass]

ELEMENT = z3.BitVecSort(48)
"""An array's reference, joined to an index."""

_PURE: dict[str, Callable[..., Term]] = {
    **{f"java/lang/Math.abs({kind}){kind}": lambda a: z3.If(a < 0, -a, a) for kind in "IJ"},
    **{f"java/lang/Math.max({kind * 2}){kind}": lambda a, b: z3.If(a > b, a, b) for kind in "IJ"},
    **{f"java/lang/Math.min({kind * 2}){kind}": lambda a, b: z3.If(a < b, a, b) for kind in "IJ"},
    "java/lang/String.length()I": length,
    "java/lang/String.isEmpty()Z": lambda text: z3.If(length(text) == 0, number("I", 1), number("I", 0)),
    "java/lang/String.charAt(I)C": character,
}
# These change nothing, throw nothing, and depend on nothing that can change.
_OPAQUE_BUT_PURE = (
    *(f"java/lang/Math.{name}(" for name in ("abs", "max", "min", "sqrt", "round", "floor", "ceil")),
    *(f"java/lang/{box}.{name}Value(" for box, name in [("Integer", "int"), ("Long", "long"), ("Double", "double")]),
    *("java/lang/Boolean.booleanValue(", "java/lang/Character.charValue(", "java/lang/String.equals("),
    *(f"java/lang/Character.{name}(C)" for name in ("isDigit", "isLetter", "toLowerCase", "toUpperCase")),
)
# These change nothing, as long as the collection is one of the JDK's own.
_QUERIES = (
    *(f"java/util/{owner}.{name}(" for owner in ("List", "ArrayList") for name in ("get", "size", "isEmpty")),
    *("java/util/Map$Entry.getKey(", "java/util/Map$Entry.getValue(", "java/util/Map.size(", "java/util/Set.size("),
)


class Model:
    def __init__(self, programs: Sequence[Classes], *, has_other_code: bool) -> None:
        """With `has_other_code`, common code or libraries can run too."""
        self._programs = programs
        self._has_other_code = has_other_code

    def _methods(self) -> Iterator[list[Instruction]]:
        classes = (each for program in self._programs for each in program.values())
        return (method.code for each in classes for method in each.methods.values())

    @cached_property
    def heap(self) -> dict[str, Term]:
        """Anything at all, in every place that either program touches."""
        sorts = {"world": WORLD}
        for mnemonic, *operands in (instruction for code in self._methods() for instruction in code):
            if mnemonic[3:] == "FIELD":
                sorts[self.place(operands)] = z3.ArraySort(SORTS["A"], SORTS[operands[2][0]])
            elif mnemonic[3:] == "STATIC":
                sorts[self.place(operands, "static")] = SORTS[operands[2][0]]
            elif mnemonic[1:] in ("ALOAD", "ASTORE"):
                sorts[kind_of(mnemonic)] = z3.ArraySort(ELEMENT, SORTS[kind_of(mnemonic)])
        return {place: z3.Const(place, sort) for place, sort in sorted(sorts.items())}

    def place(self, field: Sequence[str], scope: str = "field") -> str:
        return f"{scope} {field[0]}.{field[1]} {field[2]}"

    @cached_property
    def has_aliased_fields(self) -> bool:
        """Whether one field may go by two names, as an inherited one does."""
        names = [place.rpartition(".")[2] for place in self.heap if place.startswith(("field", "static"))]
        return len(names) != len(set(names))

    def pure(self, callee: str, arguments: Sequence[Term]) -> Term | None:
        if callee in _PURE:
            return _PURE[callee](*arguments)
        if callee.startswith(_OPAQUE_BUT_PURE):
            return unknown(callee, SORTS[callee.rpartition(")")[2][0]], *arguments)
        return None

    def is_query(self, callee: str) -> bool:
        return callee.startswith(_QUERIES) and self._uses_only_jdk_collections

    @cached_property
    def _uses_only_jdk_collections(self) -> bool:
        parents = (parent for classes in self._programs for each in classes.values() for parent in each.parents)
        return not self._has_other_code and not any(parent.startswith("java/util/") for parent in parents)

    @cached_property
    def is_blind_to_signed_zero(self) -> bool:
        """Grading takes -0.0 for 0.0. Whether the programs must too: they neither print, box nor divide by one."""
        for code in self._methods():
            for previous, (mnemonic, *operands) in zip([["NOP"], *code], code, strict=False):
                if mnemonic in ("DDIV", "FDIV") and previous[0][1:] not in ("2D", "2F", "DC"):
                    return False
                if mnemonic.startswith("INVOKE") and self._may_show_sign(*operands):
                    return False
        return not self._has_other_code

    def _may_show_sign(self, owner: str, name: str, descriptor: str) -> bool:
        takes_reals = any(kind.lstrip("[") in ("D", "F") for kind in signature(descriptor)[0])
        return takes_reals and owner not in self._programs[0] and not f"{owner}.{name}(".startswith(_OPAQUE_BUT_PURE)
