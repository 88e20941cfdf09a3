"""Adds to an interface what follows from the types that it uses: more operations, and how each is judged."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from questioner.engine.authoring.file_use import uses_files, with_files
from questioner.engine.authoring.interface_builder import completed, with_methods_of_results
from questioner.engine.authoring.jvm import given_operations
from questioner.engine.authoring.jvm.asked_types import AskedTypes
from questioner.engine.authoring.jvm.contracts import result_of
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.inputs.functional_interfaces import Signature
from questioner.model.interface import Interface
from questioner.model.nodes import NodeClass
from questioner.model.operations import Operation
from questioner.model.shapes import Facts, TypeShape


class Compiled(NamedTuple):
    control: Facts
    """The control file as it is written."""
    reference: Facts
    """The same, cleaned."""
    common: Facts


def derived(interface: Interface, authored: QuestionFiles[JvmFile], types: AskedTypes, code: Compiled) -> Interface:
    description = authored.control.description
    operations = (*interface.operations, *_inherited(interface, types, code.common, description))
    interface = interface.model_copy(update={"operations": operations})
    interface = with_methods_of_results(interface, partial(_methods_of_result, interface, types, code.common))
    operations = tuple(_under_contract(each, interface, types, description) for each in interface.operations)
    interface = interface.model_copy(update={"operations": operations})
    classes = {each.name: each for each in (*code.common.classes, *code.control.classes)}
    interface = completed(interface, authored, _node_classes(interface, types), classes)
    control = authored.control
    return with_files(interface, control.tree, control.description) if uses_files(code.reference) else interface


def _methods_of_result(
    interface: Interface, types: AskedTypes, common: Facts, operation: Operation
) -> Sequence[Signature]:
    """There are none if one of the author's hooks judges it, or if the question's own methods do."""
    result = operation.shape.type.without_wildcards
    if (
        operation.comparison.has_own_judge
        or interface.compare
        or any(each.is_a(result) for each in interface.receivers)
    ):
        return ()
    return given_operations.methods_of_result(result, types, common)


def _under_contract(operation: Operation, interface: Interface, types: AskedTypes, description: str) -> Operation:
    if operation.comparison.result != "VALUE":
        return operation
    owner = interface.owner_of(operation).name
    supertypes = [owner, *(types.ancestors(types.classes[owner]) if owner in types.classes else ())]
    return operation.with_comparison(result=result_of(operation, supertypes, interface.operations, description))


def _inherited(interface: Interface, types: AskedTypes, common: Facts, description: str) -> list[Operation]:
    """An author who looks at instances with hooks has already said what of them matters."""
    has_hooks = any(
        each.comparison.verify or each.is_initializer or each.role == "both" for each in interface.operations
    )
    if has_hooks or interface.validator or not interface.operations:
        return []
    operations: list[Operation] = []
    for receiver in interface.receivers:
        shape = types.classes[receiver.type.name]
        owner = None if shape.name == interface.class_name else receiver.type
        operations += given_operations.inherited(shape, owner, types, common)
    has_own_message = any(each.shape.name == "getMessage" for each in interface.operations)
    is_an_exception = types.is_exception(types.classes[interface.class_name]) and bool(interface.receivers)
    if is_an_exception and "message" in description.lower() and not has_own_message:
        operations.append(given_operations.message_of_an_exception())
    return operations


def _node_classes(interface: Interface, types: AskedTypes) -> list[NodeClass]:
    """Those that the author makes no values of."""
    authored: list[TypeShape] = [each.type for each in interface.type_generators]
    authored += (
        part
        for each in interface.operations
        if (each.domain.fixed, each.domain.random) != (None, None)
        for part in each.parameters
    )
    names = sorted(
        name
        for name in interface.class_names
        if name in types.classes and not any(each.mentions(name) for each in authored)
    )
    return [node for name in names if (node := types.node_class(types.classes[name]))]
