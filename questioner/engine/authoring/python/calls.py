"""Lists the calls that a Python question asks students to support."""

import ast
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from questioner.engine.authoring.python import hints
from questioner.engine.authoring.python.asked_code import Asked
from questioner.engine.authoring.python.classes import HintedClass
from questioner.engine.authoring.python.signatures import Parameter, Signatures
from questioner.engine.description.asked_classes import speaks_of_state
from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of
from questioner.model.operations import Role
from questioner.model.plan import MODULE
from questioner.model.shapes import CONSTRUCTOR
from questioner.python_host.hints import Hint

_OTHER_TYPES = re.compile(
    r"(?i)NotImplemented|(?:other|another|different) (?:type|kind|class)|anything else|\bnot an? `?[A-Z]"
)
_SPEAKS_OF_DEFAULTS = (
    r"(?i)default|optional|omit|unless|left out|(?:not|if) (?:\w+ ){0,2}(?:given|provided|specified)|\w=\S+[,)]"
)


class Call(NamedTuple):
    """One way to call a function, a method or a class."""

    owner: str
    name: str
    role: Role
    parameters: Sequence[Parameter]
    result: Hint
    node: Function | None = None
    line: int = 0
    is_attribute: bool = False
    is_assignment: bool = False
    omitted: int = 0


class Calls:
    def __init__(self, asked: Asked, signatures: Signatures, written: Sequence[HintedClass], description: str) -> None:
        self._asked, self._file, self._description = asked, asked.file, description
        self._signatures = signatures
        self._written = written

    def all(self) -> list[Call]:
        return [form for call in self._declared() for form in self._forms_of(call)]

    def _declared(self) -> Iterator[Call]:
        if self._asked.is_script:
            yield Call(MODULE, "main", "static", (), {"name": "None"}, line=self._file.subject.line)
        for function in self._asked.functions:
            yield self._call_of(function, None, "static")
        for each in self._written:
            yield from () if each.is_exception else self._calls_on(each)

    def _call_of(self, function: Function, owner: HintedClass | None, role: Role) -> Call:
        if isinstance(function, ast.AsyncFunctionDef):
            raise self._file.problem("structure", "An `async` function cannot be tested.", line=function.lineno)
        node, decorators = owner.node if owner else None, set(map(name_of, function.decorator_list))
        parameters = self._signatures.parameters(function, node)
        if owner and function.name in ("__eq__", "__ne__") and not _OTHER_TYPES.search(self._description):
            parameters = [each._replace(hint={"name": owner.name}) for each in parameters]
        return Call(
            owner.name if owner else MODULE,
            function.name,
            "static" if decorators & {"staticmethod", "classmethod"} else role,
            parameters,
            self._signatures.result(function, node),
            function,
            function.lineno,
            is_attribute=bool(decorators & {"property", "cached_property"}),
            is_assignment="setter" in decorators,
        )

    def _calls_on(self, shape: HintedClass) -> Iterator[Call]:
        """A method that overrides another of the question's is called through that one."""
        has_state = self.has_state(shape)
        role: Role = "instance" if has_state else "value" if self.is_a_value(shape) else "shared"
        if has_state and not shape.is_abstract:
            line = (shape.constructor or shape.node).lineno
            yield Call(
                shape.name, CONSTRUCTOR, "constructor", shape.parameters, {"name": "None"}, shape.constructor, line
            )
        parents = [each.node for each in self._written if each.name in shape.ancestors]
        taken = {"__init__", *(method.name for each in parents for method in self._asked.methods_of(each))}
        taken.update(name for each in parents for name in self._asked.attributes_of(each))
        methods = [each for each in self._asked.methods_of(shape.node) if each.name not in taken]
        setters = filter(None, (self._asked.setter_of(shape.node, each) for each in methods))
        yield from (self._call_of(each, shape, role) for each in (*methods, *setters))
        if not has_state:
            return
        types = {each.name: each.hint for each in shape.fields}
        for name in self._asked.attributes_of(shape.node):
            if name not in taken and all(each.name != name for each in methods):
                yield Call(shape.name, name, role, (), types.get(name, {"name": "Any"}), is_attribute=True)
        if shape.is_record and self._asked.is_described("dataclass") and all(each.name != "__eq__" for each in methods):
            yield Call(
                shape.name, "__eq__", role, [Parameter("other", shape.name, {"name": shape.name})], {"name": "bool"}
            )

    def _forms_of(self, call: Call) -> Iterator[Call]:
        """A default value that the description says nothing of may be only the solution's way of working."""
        required = len(list(itertools.dropwhile(lambda each: each.has_default, reversed(call.parameters))))
        longest = max([required, *(at + 1 for at, each in enumerate(call.parameters) if self._is_asked_for(each))])
        yield call._replace(parameters=call.parameters[:longest])
        speaks_of_defaults = re.search(_SPEAKS_OF_DEFAULTS, self._description)
        for count in range(required, longest) if speaks_of_defaults and not self._asked.hooks else ():
            yield call._replace(parameters=call.parameters[:count], omitted=longest - count)

    def _is_asked_for(self, parameter: Parameter) -> bool:
        return any(self._asked.is_described(word) for word in (parameter.name, *parameter.name.split("_")[-1:]))

    def is_a_value(self, shape: HintedClass) -> bool:
        """Whether its objects can be made and compared from their fields alone."""
        if shape.is_enum or shape.node is self._asked.subject or shape.is_abstract:
            return shape.is_enum
        is_a_node = any(part["name"] == shape.name for each in shape.fields for part in hints.parts_of(each.hint))
        return (shape.is_record or is_a_node) and not shape.changes_itself and not self._is_in_a_family(shape)

    def _is_in_a_family(self, shape: HintedClass) -> bool:
        return any(shape.name in each.ancestors or each.name in shape.ancestors for each in self._written)

    def has_state(self, shape: HintedClass) -> bool:
        """Whether the tests make objects of it, and keep them."""
        if shape not in self._written or shape.is_exception or self.is_a_value(shape):
            return False
        methods = [each for each in self._asked.methods_of(shape.node) if each.name != "__init__"]
        if (
            self._is_in_a_family(shape)
            or any(not each.has_default for each in shape.parameters)
            or len(self._written) > 1
        ):
            return True
        is_one_function = len(methods) == 1 and len(methods[0].args.args) > 1
        names = [shape.name, *(each.name for each in methods)]
        return shape.has_fields and not (is_one_function and not speaks_of_state(self._description, names))
