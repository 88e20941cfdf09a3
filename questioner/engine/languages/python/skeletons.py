"""Python for an author to fill in."""

from questioner.engine.languages.python.notation import PythonNotation
from questioner.model.operations import Operation
from questioner.model.shapes import TypeShape


def fixed_parameters(name: str, operation: Operation) -> str:
    return f">>> {name}({', '.join(f'<{each}>' for each in operation.parameter_names)})"


def precondition(name: str, operation: Operation, condition: str) -> str:
    parameters = ", ".join([*["self"] * operation.needs_receiver, *operation.parameter_names])
    header = f'@precondition("{name}")\ndef allows_{name.lower()}({parameters}) -> bool:'
    return f"from questioner.api import precondition\n\n{header}\n    return {condition}"


def check(operation: Operation) -> str:
    checked = {"self": operation.shape.type} if operation.comparison.checks_object else operation.checked
    parameters = ", ".join(f"{name}: {PythonNotation().type(shape)}" for name, shape in checked.items())
    header = f"def accepts_{operation.shape.name}({parameters}) -> bool:"
    return f"from questioner.api import check\n\n@check\n{header}\n    return ...  # Whether the result is right."


def random_type(shape: TypeShape) -> str:
    name = PythonNotation().type(shape)
    return (
        "from typing import Annotated\nfrom hypothesis import strategies as st\n\n"
        f"# As the parameter's hint:\nAnnotated[{name}, st.sampled_from([...])]"
    )
