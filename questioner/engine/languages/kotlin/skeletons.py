"""Kotlin for an author or a student to fill in."""

from mutators.syntax import Node
from questioner.engine.languages.kotlin.notation import KotlinNotation
from questioner.engine.languages.notation import type_variables
from questioner.engine.languages.wording import STUB_COMMENT
from questioner.model.interface import GROUP_PACKAGE, GROUPS
from questioner.model.operations import Operation
from questioner.model.shapes import TypeShape

_PLACEHOLDERS = {
    **dict.fromkeys(("Byte", "Short", "Int", "Long"), "0"),
    **{"Float": "0.0f", "Double": "0.0", "Char": "' '", "Boolean": "false", "String": '""'},
    **{name: f"{name[0].lower()}{name[1:]}Of()" for name in ("Array", "List", "Set", "Map", "IntArray", "DoubleArray")},
}
_WHERE = "// At the top level, or in the class's companion object:"


def fixed_parameters(name: str, operation: Operation) -> str:
    types = [KotlinNotation().type(shape) for shape in operation.parameters]
    values = ", ".join(f"/* {parameter} */" for parameter in operation.parameter_names or types)
    group = GROUPS[len(types)]
    return (
        f"import {GROUP_PACKAGE}FixedParameters\nimport {GROUP_PACKAGE}{group}\n\n{_WHERE}\n"
        f'@FixedParameters("{name}")\nprivate val INPUTS = listOf({group}<{", ".join(types)}>({values}))'
    )


def precondition(name: str, operation: Operation, condition: str) -> str:
    pairs = zip(operation.parameters, operation.parameter_names, strict=False)
    parameters = ", ".join(f"{name}: {KotlinNotation().type(shape)}" for shape, name in pairs)
    header = f"private fun {type_variables(operation)}allows{name[0].upper()}{name[1:]}({parameters}): Boolean"
    return f'@questioner.api.Precondition("{name}")\n{header} = {condition}'


def check(operation: Operation) -> str:
    parameters = ", ".join(f"{name}: {KotlinNotation().type(shape)}" for name, shape in operation.checked.items())
    mark = f'@questioner.api.Check("{operation.shape.name}")'
    return f"{mark}\nprivate fun accepts({parameters}): Boolean = /* it is right */"


def random_type(shape: TypeShape) -> str:
    name = KotlinNotation().type(shape)
    return (
        f"import {GROUP_PACKAGE}RandomType\nimport java.util.Random\n\n{_WHERE}\n@RandomType\n"
        f"private fun randomValue(complexity: Int, random: Random): {name} = /* a new {name}, made with `random` */"
    )


def stub(header: str, method: Node) -> str:
    result = method.get("return_type")
    if result is None or result.name == "Unit":
        statement = "return" if method["body"].kind == "block" else "TODO()"
    elif result.text.endswith("?"):
        statement = "return null"
    else:
        statement = f"return {_PLACEHOLDERS[result.name]}" if result.name in _PLACEHOLDERS else "TODO()"
    return f"{header.removesuffix('=').strip()} {{\n  {statement} {STUB_COMMENT}\n}}\n"
