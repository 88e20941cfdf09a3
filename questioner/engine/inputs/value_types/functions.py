"""Small, pure lambdas. Each is a formula, which the runtime evaluates and feedback can print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.functional_interfaces import Signature, signature_of
from questioner.engine.inputs.value_types.base import TypeContext, ValueType
from questioner.engine.inputs.value_types.type_variables import STAND_INS, is_open
from questioner.model.shapes import ClassShape, Modifier, TypeShape
from questioner.model.values import Value, floating, string

_NUMBERS = ("int", "long", "double")
_STRING = "java.lang.String"
_PARAMETERS = ("x", "y")
_MOST_KEYS = 3


class Term(NamedTuple):
    formula: Value
    type: str


@dataclass(frozen=True)
class Lambdas(ValueType):
    options: tuple[tuple[Value, ...], ...]
    """For each type that may stand for the type variables."""

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        signature = signature_of(shape, context.declared(shape.name))
        if signature is None or len(signature.parameters) > len(_PARAMETERS):
            return None
        bodies = (_bodies(_concrete(signature, stand_in), context) for stand_in in STAND_INS)
        parameters = tuple(map(_formula, _PARAMETERS[: len(signature.parameters)]))
        options = tuple(tuple(Value("lambda", shape.name, (body, *parameters)) for body in each) for each in bodies)
        return cls(options) if all(options) else None

    def simple(self) -> Sequence[Value]:
        return self.options[0][:4]

    def edge(self) -> Sequence[Value]:
        return self.options[0][4:]

    def random(self, draw: Draw) -> Value:
        return draw.pick(self.options[draw.variant % len(self.options)])


def _concrete(signature: Signature, stand_in: TypeShape) -> Signature:
    def concrete(shape: TypeShape) -> TypeShape:
        if is_open(shape):
            return stand_in
        return shape.arguments[0] if shape.kind in ("variable", "wildcard") else shape.unboxed

    return signature._replace(parameters=tuple(map(concrete, signature.parameters)), result=concrete(signature.result))


def _bodies(signature: Signature, context: TypeContext) -> list[Value]:
    """The most telling first."""
    named = zip(_PARAMETERS, signature.parameters, strict=False)
    parameters = [Term(_formula(name), shape.name) for name, shape in named]
    keys = [list(_keys(each, context.declared(each.type)))[:_MOST_KEYS] for each in parameters]
    pairs = [(a, b) for a, b in zip(*keys, strict=False) if a.type == b.type] if len(keys) == 2 else []
    result = signature.result.name
    if result in ("void", "kotlin.Unit"):
        return [_formula("note")]
    if signature.declarer == "java.util.Comparator":
        orders = [_formula("compareTo", *terms) for pair in pairs for terms in (pair, pair[::-1])]
        return [*orders, Value("int", 0)]
    if result == "boolean":
        relations = [_formula(symbol, *pair) for pair in pairs for symbol in ("<", "==")]
        bodies = relations or [test for own in keys for key in own for test in _tests(key)]
    else:
        bodies = [each for pair in pairs if pair[0].type == result for each in _combinations(*pair)]
        bodies += [each for own in keys for key in own for each in _conversions(key, result)]
        bodies += [each.formula for each in parameters if each.type == result]
    return list(dict.fromkeys([*bodies, *context.of(signature.result).simple()[:2]]))


def _keys(term: Term, declared: ClassShape | None) -> Iterator[Term]:
    """What can be compared or computed with: the value itself, its length, or its fields."""
    if term.type in (*_NUMBERS, _STRING, "char"):
        yield term
    if term.type == _STRING:
        yield Term(_formula("length", term), "int")
    methods = {method.name for method in declared.methods if not method.parameters} if declared else set()
    for field in declared.fields if declared else ():
        names = field.name, f"get{field.name[0].upper()}{field.name[1:]}"
        getters = [f"{name}()" for name in names if name in methods]
        is_readable = not field.has(Modifier.STATIC) and (getters or field.is_reachable)
        if is_readable and field.type.name in (*_NUMBERS, _STRING):
            yield Term(_formula(".", term, string([*getters, field.name][0])), field.type.name)


def _tests(key: Term) -> Iterator[Value]:
    if key.type == _STRING:
        yield _formula("contains", key, string("a"))
    elif key.type == "char":
        yield from (_formula(symbol, key, Value("char", "b")) for symbol in (">", "=="))
    else:
        yield _formula(">", key, _number(key.type, 1))
        if key.type != "double":
            yield _formula("==", _formula("%", key, _number(key.type, 2)), _number(key.type, 0))
        yield _formula("<", key, _number(key.type, 3))


def _combinations(first: Term, second: Term) -> Iterator[Value]:
    if first.type in _NUMBERS:
        yield from (_formula(symbol, first, second) for symbol in ("+", "max", "-", "*"))
    elif first.type == _STRING:
        yield from (_formula("+", *terms) for terms in ((first, second), (second, first)))


def _conversions(key: Term, result: str) -> Iterator[Value]:
    if result == _STRING:
        yield _formula("+", key, string("!"))
        if key.type == _STRING:
            yield _formula("toUpperCase", key)
    elif key.type in _NUMBERS and result in _NUMBERS[_NUMBERS.index(key.type) :]:
        for symbol, number in (("+", 1), ("*", 2), ("*", -1)):
            yield _formula(symbol, key, _number(result, number))
        if result != "double":
            yield _formula("%", key, _number(result, 3))
    if key.type == result:
        yield key.formula


def _number(kind: str, number: int) -> Value:
    return floating(kind, number) if kind == "double" else Value(kind, number)


def _formula(operator: str, *operands: Term | Value) -> Value:
    return Value("formula", operator, tuple(each.formula if isinstance(each, Term) else each for each in operands))
