"""Works out what a Python control file asks to have tested."""

import ast
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache

from questioner.engine.authoring.annotations import annotations_of
from questioner.engine.authoring.file_use import uses_files, with_files
from questioner.engine.authoring.interface_builder import as_asked, completed, with_methods_of_results
from questioner.engine.authoring.node_classes import node_class_of
from questioner.engine.authoring.python import hints, state
from questioner.engine.authoring.python.asked_code import Asked, lineage_of
from questioner.engine.authoring.python.calls import Call, Calls
from questioner.engine.authoring.python.classes import HintedClass
from questioner.engine.authoring.python.hooks import with_hooks
from questioner.engine.authoring.python.signatures import Parameter, Signatures
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.authoring.question_files import Design, QuestionFiles
from questioner.engine.description.markup import plain_text
from questioner.engine.domain.constraints import Stating
from questioner.engine.execution.python.outlining import name_of
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.recording import AuthorsCodeFailed, ask_the_author
from questioner.engine.execution.python.runtime import PythonRuntime
from questioner.engine.inputs.functional_interfaces import Signature, signature_of
from questioner.model.data import adapter_for
from questioner.model.domain import Constraint, Subject
from questioner.model.interface import Interface, ReceiverType, TypeGenerators
from questioner.model.operations import Operation, OperationComparison, OperationDomain
from questioner.model.plan import MODULE, SCRIPT, Generator, Member
from questioner.model.shapes import CONSTRUCTOR, ClassShape, MemberShape, Modifier, TypeShape
from questioner.model.values import Value
from questioner.python_host.operations import ASSIGNMENT

_HINTS_ALONE = Member(owner=MODULE, name="")
"""A filter that only checks what the hints say."""


def read_design(authored: QuestionFiles[PythonFile], asked: Asked, runtime: PythonRuntime) -> Design:
    for use in runtime.refused(runtime.common.facts.references, "python", ["files"]):
        message = f"The code that students are given uses {use.owner}, which graded code may not."
        raise authored.control.problem("solution", message)
    try:
        with closing(runtime.compile([authored.control_source], for_authors=True)) as control:
            design = _Reader(authored, asked, control).design()
            if not (uses_files(control.facts) or uses_files(runtime.common.facts)):
                return design
            file = authored.control
            return design._replace(interface=with_files(design.interface, file.tree, file.description))
    except AuthorsCodeFailed as failure:
        line = failure.thrown.line if failure.thrown.file == authored.control.name else None
        raise authored.control.problem("compile", f"Importing this file raises {failure}", line=line) from None


class _Reader:
    def __init__(self, authored: QuestionFiles[PythonFile], asked: Asked, control: PythonProgram) -> None:
        self._authored, self._asked, self._control = authored, asked, control
        self._file, self._description = authored.control, plain_text(authored.control.description)
        declarations = ((each, file) for file in (*authored.common, self._file) for each in file.declarations)
        declared = {each.name: (each, file) for each, file in declarations if isinstance(each, ast.ClassDef)}
        nodes = {name: node for name, (node, _) in declared.items()}
        self._shapes = hints.Shapes.of(self._description, declared)
        evaluate = cache(lambda text: ask_the_author(control, "describe", [text])[0])
        self._classes = {
            name: HintedClass(lineage_of(node, nodes), Signatures(file, evaluate), self._shapes)
            for name, (node, file) in declared.items()
        }
        self._written = [self._classes[each.name] for each in self._asked.classes]
        self._calls = Calls(self._asked, Signatures(self._file, evaluate), self._written, self._description)
        given = {each.name for file in authored.common for each in file.declarations}
        self._public = [*self._written, *(each for name, each in self._classes.items() if name in given)]
        self._generators: list[Generator] = []
        self._type_generators: list[TypeGenerators] = []
        self._constraints: dict[int, list[Constraint]] = {}

    def design(self) -> Design:
        operations = [self._operation(index, call) for index, call in enumerate(self._calls.all())]
        if not any(each.role != "constructor" for each in operations):
            message = "There is nothing to test. Name the class's methods or attributes in the description."
            raise self._file.problem("structure", message, self._file.subject)
        classes = self._class_shapes(operations)
        nodes = [
            node
            for name, shape in classes.items()
            if name != self._authored.class_name
            if (node := node_class_of(shape)) and not self._calls.has_state(self._classes[name])
        ]
        operations = with_hooks(operations, self._asked, [it.name for it in self._written if self._calls.has_state(it)])
        interface = with_methods_of_results(self._declared(operations, classes), _methods_of_result)
        interface = completed(interface, self._authored, nodes, classes)
        operations = list(map(_with_empty_structures, interface.operations))
        return Design(interface.model_copy(update={"operations": tuple(operations)}), self._constraints)

    def _declared(self, operations: Sequence[Operation], classes: Mapping[str, ClassShape]) -> Interface:
        receivers = [
            ReceiverType(type=TypeShape("class", each.name), supertypes=tuple(each.ancestors))
            for each in self._written
            if self._calls.has_state(each)
        ]
        module = ClassShape(
            name=self._authored.class_name,
            modifiers=Modifier.PUBLIC,
            interfaces=(),
            variables=(),
            fields=(),
            methods=(),
            components=(),
            is_file=True,
        )
        return Interface(
            class_name=self._authored.class_name,
            operations=tuple(operations),
            classes=(
                *([] if self._authored.kind == "class" else [module]),
                *(classes[each.name] for each in self._written),
            ),
            written_types=tuple(each.name for each in self._written if each.name != self._authored.class_name),
            receivers=tuple(receivers),
            hinted_classes=tuple(classes.values()),
            exception_getters={
                each.name: tuple(self._asked.attributes_of(each.node)) for each in self._public if each.is_exception
            },
            described_exceptions=self._described_exceptions(),
            generators=tuple(self._generators),
            type_generators=tuple(self._type_generators),
            has_static_state=not self._asked.is_script and state.outlives_a_call(self._asked),
        )

    def _operation(self, index: int, call: Call) -> Operation:
        on_a_value = [Parameter(call.owner.lower(), call.owner, {"name": call.owner})] * (call.role == "value")
        parameters = [*on_a_value, *call.parameters]
        result = self._shapes.shape(hints.required(call.result), is_reachable=True)
        keywords = ",".join(
            "*" if each.is_variadic else each.name for each in parameters if each.is_keyword or each.is_variadic
        )
        descriptor = "" if call.is_attribute else ASSIGNMENT if call.is_assignment else f"({keywords})"
        is_script = self._asked.is_script
        is_variadic = keywords == "*"
        holder = Member(owner=call.owner, name=CONSTRUCTOR, descriptor="()") if call.role == "shared" else None
        marks = annotations_of(self._file.tree.statements.get(call.node) if call.node else None)
        operation = Operation(
            role=call.role,
            shape=MemberShape(
                name=call.name,
                modifiers=Modifier.PUBLIC | Modifier.VARARGS * is_variadic,
                descriptor=descriptor,
                type=result,
                parameters=tuple(self._parameter_shape(each, call) for each in call.parameters),
                line=call.line,
                accessor="getter" if call.is_attribute else "setter" if call.is_assignment else None,
                omitted=call.omitted,
            ),
            member=Member(
                owner=call.owner, name=SCRIPT if is_script else call.name, descriptor=descriptor, holder=holder
            ),
            owner=None if call.owner in (MODULE, self._authored.class_name) else TypeShape("class", call.owner),
            parameter_names=tuple(each.name for each in parameters),
            domain=OperationDomain(
                not_null=tuple(at for at, each in enumerate(parameters) if not hints.is_optional(each.hint))
            ),
            reads_stdin=state.reads_input(self._asked, call.node),
            comparison=OperationComparison(result="HASH" if call.name == "__hash__" else "VALUE"),
        )
        return self._constrained(index, as_asked(operation, marks, self._file), parameters)

    def _parameter_shape(self, parameter: Parameter, call: Call) -> TypeShape:
        shape = self._shapes.whole_parameter(parameter.hint)
        if any(each.get("strategy") for each in hints.parts_of(parameter.hint)):
            return self._drawn(parameter, shape)
        if bare := hints.first_without_elements(shape):
            example = {"dict": "dict[str, int]", "tuple": "tuple[int, ...]", "Callable": "Callable[[int], bool]"}
            fuller = example.get(bare, f"{bare}[int]")
            message = f"The hint of `{parameter.name}` must say more than `{bare}`, as `{fuller}` does."
            raise self._file.problem("hint", message, line=call.line)
        return hints.with_characters(shape, parameter.name, self._description)

    def _drawn(self, parameter: Parameter, shape: TypeShape) -> TypeShape:
        (drawn,) = ask_the_author(self._control, "draw", [(parameter.text, self._authored.settings.seed)])
        self._control.close()  # It now holds the real Hypothesis, which grading does without.
        values = tuple(dict.fromkeys(adapter_for(list[Value]).validate_python(drawn)))
        number = len(self._generators)
        generated = TypeShape("generated", str(number), (shape,))
        self._generators.append(Generator(member=Member(owner=MODULE, name=parameter.text), values=values))
        self._type_generators.append(TypeGenerators(type=generated, random=number))
        return generated

    def _constrained(self, index: int, operation: Operation, parameters: Sequence[Parameter]) -> Operation:
        say = Stating(operation)
        own = [(at, each) for at, each in enumerate(parameters) if operation.parameters[at].kind != "generated"]
        stated = [hints.stated_by(each.hint, say, Subject(at)) for at, each in own]
        self._constraints[index] = [constraint for each in stated for constraint in each.constraints]
        records = [
            each
            for name, each in self._classes.items()
            if each.is_record and any(operation.parameters[at].mentions(name) for at, _ in own)
        ]
        needs_filter = any(each.needs_filter for each in stated) or any(
            hints.has_limits(field.hint) for each in records for field in each.fields
        )
        return operation.with_domain(filter=_HINTS_ALONE) if needs_filter else operation

    def _class_shapes(self, operations: Sequence[Operation]) -> dict[str, ClassShape]:
        """A given class that no call takes or returns needs no hints."""
        known = {each.name for each in self._public}
        shown = {
            part.name for each in operations for shape in (each.shape.type, *each.parameters) for part in shape.walk()
        }
        classes: dict[str, ClassShape] = {}
        while pending := [
            each
            for each in self._public
            if each.name not in classes
            and (each in self._written or each.is_exception or shown & {each.name, *each.ancestors})
        ]:
            for each in pending:
                parents = [
                    name
                    for name in map(name_of, each.node.bases)
                    if name in known or (each.is_exception and self._asked.is_described(name))
                ]
                classes[each.name] = shape = each.shape(
                    parents, is_a_value=each not in self._written or self._calls.is_a_value(each)
                )
                shown.update(
                    part.name
                    for member in (*shape.fields, *shape.methods)
                    for held in (member.type, *member.parameters)
                    for part in held.walk()
                )
        return classes

    def _described_exceptions(self) -> tuple[str, ...]:
        names = re.findall(r"\b\w*(?:Error|Exception|StopIteration)\b", self._description)
        names += [each.name for each in self._public if each.is_exception]
        return tuple(dict.fromkeys([*names, *["AssertionError"] * ("assert" in self._description.lower())]))


def _methods_of_result(operation: Operation) -> list[Signature]:
    """A returned function is called, if its hint says with what. What it returns in turn is only compared."""
    result = operation.shape.type
    signature = signature_of(result) if result.arguments and not operation.is_given else None
    return [signature] if signature else []


def _with_empty_structures(operation: Operation) -> Operation:
    """None is the empty list or tree, whether or not the hint says so."""
    linked = operation.domain.linked
    not_null = tuple(at for at in operation.domain.not_null if at not in linked or linked[at].form == "inside")
    return operation.with_domain(not_null=not_null)
