"""Java for an author or a student to fill in."""

from mutators.syntax import Node
from questioner.engine.languages.java.notation import JavaNotation
from questioner.engine.languages.notation import type_variables
from questioner.engine.languages.wording import STUB_COMMENT
from questioner.model.interface import GROUP_PACKAGE, GROUPS
from questioner.model.operations import Operation
from questioner.model.shapes import BOXES, TypeShape

_BOX_OF = {primitive: TypeShape("class", box) for box, primitive in BOXES.items()}
_PLACEHOLDERS = {
    **dict.fromkeys(("byte", "short", "int", "long"), "0"),
    **{"float": "0.0f", "double": "0.0", "char": "' '", "boolean": "false", "String": '""'},
}


def fixed_parameters(name: str, operation: Operation) -> str:
    types = [JavaNotation().type(_BOX_OF.get(shape.name, shape)) for shape in operation.parameters]
    values = ", ".join(f"/* {parameter} */" for parameter in operation.parameter_names or types)
    group = GROUPS[len(types)]
    return (
        f"import {GROUP_PACKAGE}FixedParameters;\nimport {GROUP_PACKAGE}{group};\nimport java.util.List;\n\n"
        f'@FixedParameters("{name}")\n'
        f"private static final List<{group}<{', '.join(types)}>> INPUTS = List.of(new {group}<>({values}));"
    )


def precondition(name: str, operation: Operation, condition: str) -> str:
    pairs = zip(operation.parameters, operation.parameter_names, strict=False)
    parameters = ", ".join(f"{JavaNotation().type(shape)} {name}" for shape, name in pairs)
    modifiers = "private static" if operation.role != "instance" or operation.owner else "private"
    header = f"{modifiers} {type_variables(operation)}boolean allows{name[0].upper()}{name[1:]}({parameters})"
    return f'@questioner.api.Precondition("{name}")\n{header} {{\n  return {condition};\n}}'


def check(operation: Operation) -> str:
    parameters = ", ".join(f"{JavaNotation().type(shape)} {name}" for name, shape in operation.checked.items())
    mark = f'@questioner.api.Check("{operation.shape.name}")'
    return f"{mark}\nprivate static boolean accepts({parameters}) {{\n  return /* it is right */;\n}}"


def random_type(shape: TypeShape) -> str:
    name = JavaNotation().type(shape)
    return (
        f"import {GROUP_PACKAGE}RandomType;\nimport java.util.Random;\n\n"
        f"@RandomType\nprivate static {name} randomValue(int complexity, Random random) {{\n"
        f"  return /* a new {name}, made with `random` */;\n}}"
    )


def stub(header: str, method: Node) -> str:
    result = method["return_type"].text
    value = "" if result == "void" else " " + _PLACEHOLDERS.get(result, "null")
    return f"{header} {{\n  return{value}; {STUB_COMMENT}\n}}\n"
