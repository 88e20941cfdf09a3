"""Every built-in value type."""

from questioner.engine.inputs.value_types.base import ValueType
from questioner.engine.inputs.value_types.containers import Maps, Sequences
from questioner.engine.inputs.value_types.dates_and_wrappers import Builders, Optionals, Times
from questioner.engine.inputs.value_types.functions import Lambdas
from questioner.engine.inputs.value_types.linked_structures import Columns, InnerNodes, Structures
from questioner.engine.inputs.value_types.numbers import BigNumbers, Booleans, Reals, WholeNumbers
from questioner.engine.inputs.value_types.own_classes import Alternatives, Constructed, Enums, Receivers, Records
from questioner.engine.inputs.value_types.stdin_and_files import Files, Scanners, TypedInput
from questioner.engine.inputs.value_types.text import Characters, Strings
from questioner.engine.inputs.value_types.tuples_and_unions import Tuples, Unions
from questioner.engine.inputs.value_types.type_variables import Objects, Variables
from questioner.model.values import Value

VALUE_TYPES: tuple[type[ValueType], ...] = (
    Variables,
    Sequences,
    Maps,
    Booleans,
    Characters,
    WholeNumbers,
    Reals,
    Strings,
    BigNumbers,
    Objects,
    TypedInput,
    Scanners,
    Files,
    Structures,
    Receivers,
    Enums,
    Records,
    Optionals,
    Builders,
    Times,
    Tuples,
    Unions,
    Alternatives,
    Lambdas,
)
"""A parameter gets the first that takes its shape."""

BASIC_TYPES = (
    Variables, Sequences, Maps, Booleans, Characters, WholeNumbers, Reals, Strings, BigNumbers, Objects, TypedInput,
    Files, Receivers, Enums, Records,
)  # fmt: skip
"""For a question that `makes_basic_types_only`. A new value type does not belong here."""

_PARTS: tuple[type[ValueType], ...] = (Constructed, Columns, InnerNodes)
"""Only other value types make these."""

_BY_KIND = {kind: value_type for value_type in (*VALUE_TYPES, *_PARTS) for kind in value_type.kinds}


def type_of(value: Value) -> type[ValueType]:
    """The one that knows how to vary and shrink it."""
    return _BY_KIND.get(value.text if value.kind == "library" else value.kind, ValueType)
