from random import Random

from hypothesis import given
from hypothesis import strategies as st

from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import LEVELS, Draw
from questioner.engine.inputs.read_calls import Reading
from questioner.engine.inputs.resolver import TypeResolver
from questioner.model.interface import Interface
from questioner.model.shapes import STRING, ClassShape, TypeShape
from questioner.model.values import WHOLE_NUMBERS, whole_range

MAIN = ClassShape(name="Q", modifiers=1, interfaces=(), variables=(), fields=(), methods=(), components=())
INTERFACE = Interface(class_name="Q", operations=(), classes=(MAIN,))
BOXES = ["Byte", "Short", "Integer", "Long", "Float", "Double", "Character", "Boolean", "String"]

types = st.recursive(
    st.sampled_from([TypeShape("class", f"java.lang.{name}") for name in BOXES]),
    lambda inner: st.one_of(
        st.builds(lambda each: TypeShape("array", "", (each,)), inner),
        st.builds(
            lambda name, each: TypeShape("class", name, (each,)),
            st.sampled_from(["java.util.List", "java.util.Set"]),
            inner,
        ),
        st.builds(lambda each: TypeShape("class", "java.util.Map", (STRING, each)), inner),
    ),
    max_leaves=3,
)
constants = st.builds(Constants, whole=st.lists(st.integers(-(2**63), 2**63 - 1), max_size=3).map(tuple))


def value_type_of(shape, constants):
    return TypeResolver(INTERFACE, [], constants, Reading(), len).of(shape)


@given(types, constants, st.integers(), st.integers(1, LEVELS), st.booleans())
def test_values_repeat_fit_their_types_and_are_tame(shape, constants, seed, level, extreme):
    value_type = value_type_of(shape, constants)
    first, second = (value_type.random(Draw(Random(seed), constants, level, extreme)) for _ in range(2))
    assert first == second
    for part in (part for value in (first, *value_type.simple(), *value_type.edge()) for part in value.walk()):
        assert part.kind != "null"
        assert part.kind not in WHOLE_NUMBERS or part.atom in whole_range(part.kind)
        assert part.kind not in ("string", "char") or part.text.isascii()
        assert part.kind not in ("float", "double") or part.text[-1].isdigit()


def test_constants_appear_alone_beside_their_neighbours_and_inside_text():
    found = Constants(whole=(731942,), texts=("open",), sought=1)
    assert {731941, 731942, 731943} <= {value.atom for value in value_type_of(TypeShape("class", "int"), found).edge()}
    assert {"open", "xopenx", "OPEN", "ope"} <= {value.atom for value in value_type_of(STRING, found).edge()}
