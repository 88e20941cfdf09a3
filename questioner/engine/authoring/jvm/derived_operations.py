"""Adds to an interface what follows from the types that it uses: more operations, and how each is judged."""

from questioner.engine.authoring import contracts, given_operations
from questioner.engine.authoring.jvm import file_use
from questioner.engine.authoring.jvm.asked_types import AskedTypes
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.description.structures import linked_parameters
from questioner.model.interface import Interface, ReceiverType
from questioner.model.nodes import NodeClass
from questioner.model.operations import FILES, Operation
from questioner.model.shapes import Facts, TypeShape


def completed(
    interface: Interface, authored: QuestionFiles, types: AskedTypes, reference: Facts, common: Facts
) -> Interface:
    description = authored.control.description
    operations = [*interface.operations, *_inherited(interface, types, common, description)]
    interface = _with_methods_of_results(interface, operations, types, common)
    nodes = _node_classes(interface, types)
    changes = {
        "operations": tuple(_judged(each, interface, nodes, types, description) for each in interface.operations),
        "node_classes": tuple(nodes),
        "quoted_messages": contracts.quoted_messages(authored.control),
        "output": contracts.output_of(authored, interface.operations),
    }
    interface = interface.model_copy(update=changes)
    return _with_files(interface, authored) if file_use.uses_files(reference) else interface


def _with_methods_of_results(
    interface: Interface, operations: list[Operation], types: AskedTypes, common: Facts
) -> Interface:
    """A returned function is judged by calling it, unless one of the author's hooks judges it."""
    own = interface.receivers
    given: list[ReceiverType] = []
    for index, operation in enumerate(operations):
        result = operation.shape.type.without_wildcards
        has_a_judge = operation.comparison.has_own_judge or interface.compare or any(each.is_a(result) for each in own)
        if not has_a_judge and (methods := given_operations.methods_of_result(result, types, common)):
            operations[index] = operation.with_comparison(result="OBJECT")
            if (made := ReceiverType(type=result, is_given=True)) not in given:
                given.append(made)
                operations += methods
    return interface.model_copy(update={"operations": tuple(operations), "receivers": (*own, *given)})


def _judged(
    operation: Operation, interface: Interface, nodes: list[NodeClass], types: AskedTypes, description: str
) -> Operation:
    owner, result = interface.owner_of(operation).name, operation.comparison.result
    if result == "VALUE":
        supertypes = [owner, *(types.ancestors(types.classes[owner]) if owner in types.classes else ())]
        result = contracts.result_of(operation, supertypes, interface.operations, description)
    linked = linked_parameters(operation, nodes, types.classes, description)
    returns_nodes = any(operation.shape.type.mentions(node.name) for node in nodes)
    identity = "EXACT" if linked and returns_nodes else "IGNORED"  # Until a sample of calls has shown more.
    return operation.with_domain(linked=linked).with_comparison(result=result, identity=identity)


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


def _with_files(interface: Interface, authored: QuestionFiles) -> Interface:
    """A solution that opens files needs some, whether or not the author said so. An instance keeps its own."""
    operations, tree = list(interface.operations), authored.control.tree
    if not any(each.reads_files for each in operations):
        operations = [each.model_copy(update={"reads_files": not each.needs_receiver}) for each in operations]
    names: list[str] = []
    if not any(each.type == FILES for each in interface.type_generators):
        operations = [file_use.with_file_names(each, tree) for each in operations]
        names = [
            *file_use.literal_names(tree),
            *(name for each in operations for name in each.domain.file_names.values()),
        ]
    return interface.model_copy(update={"operations": tuple(operations), "file_names": tuple(dict.fromkeys(names))})
