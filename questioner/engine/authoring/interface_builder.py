"""The steps in making an interface that are the same in every language.

A platform lists the operations and classes that its author declared, and these add what follows from them.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from questioner.engine.authoring.annotations import Annotation
from questioner.engine.authoring.iterators import is_an_iterator, uses_of_an_iterator
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.quoted_messages import quoted_messages
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.description.answer_rules import offers_of_any_order
from questioner.engine.description.linked_structures import linked_parameters
from questioner.engine.description.rules.scope import Passage
from questioner.engine.inputs.functional_interfaces import Signature
from questioner.engine.inputs.plain_values import sort_of
from questioner.model.interface import Interface, ReceiverType
from questioner.model.nodes import NodeClass
from questioner.model.operations import Operation, OperationDomain, OperationScoring
from questioner.model.plan import Member, Output
from questioner.model.shapes import VOID, ClassShape, MemberShape, Modifier, TypeShape, ancestors

_MOST_WEIGHT = 1000
_LAZY_SEQUENCES = ("Iterator", "Iterable", "Stream")


def as_asked(operation: Operation, marks: Mapping[str, Annotation], file: SourceFile) -> Operation:
    """One that students write, with what its marks say of it."""
    scoring = OperationScoring(weight=_weight(marks.get("Weight"), file), is_efficient="Efficient" in marks)
    return operation.model_copy(update={"scoring": scoring})


def _weight(mark: Annotation | None, file: SourceFile) -> float:
    if mark is None:
        return 1
    weight = mark.get("value")
    if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 <= weight <= _MOST_WEIGHT:
        raise file.problem("settings", f"A weight must be a number from 0 to {_MOST_WEIGHT:,}.", mark.node)
    return weight


def given_operation(signature: Signature, owner: TypeShape | None) -> Operation:
    """A method that students do not declare."""
    count = len(signature.parameters)
    return Operation(
        role="instance",
        shape=MemberShape(
            name=signature.name,
            modifiers=Modifier.PUBLIC,
            descriptor=signature.descriptor,
            type=signature.result,
            parameters=signature.parameters,
        ),
        member=Member(owner=signature.declarer, name=signature.name, descriptor=signature.descriptor),
        owner=owner,
        is_given=True,
        parameter_names=tuple("xyzuvw"[:count]),
        domain=OperationDomain(not_null=tuple(range(count))),
    )


def with_methods_of_results(interface: Interface, methods_of: Callable[[Operation], Sequence[Signature]]) -> Interface:
    """A result such as a function is judged by calling it. `methods_of` has none for one that is only compared."""
    operations, receivers = list(interface.operations), list(interface.receivers)
    for index, operation in enumerate(operations):
        if methods := methods_of(operation):
            result = operation.shape.type.without_wildcards
            operations[index] = operation.with_comparison(result="OBJECT")
            if (made := ReceiverType(type=result, is_given=True)) not in receivers:
                receivers.append(made)
                operations += (given_operation(each, result) for each in methods)
    return interface.model_copy(update={"operations": tuple(operations), "receivers": tuple(receivers)})


def completed(
    interface: Interface,
    authored: QuestionFiles[SourceFile],
    nodes: Sequence[NodeClass],
    classes: Mapping[str, ClassShape],
) -> Interface:
    """With its linked structures, the classes that it takes values of, and what counts of messages and output."""
    description = authored.control.description
    offers = list(offers_of_any_order(description, interface.method_names))
    operations = [_linked(_in_its_order(each, offers), nodes, classes, description) for each in interface.operations]
    changes = {
        "operations": (*operations, *(it for each in operations for it in uses_of_an_iterator(each, authored.control))),
        "node_classes": tuple(nodes),
        "value_classes": _value_classes(interface, nodes, classes),
        "quoted_messages": quoted_messages(authored.control),
        "output": "LENIENT" if authored.settings.lenient_output else _strictness(interface),
    }
    return interface.model_copy(update=changes)


def _in_its_order(operation: Operation, offers: Sequence[Passage]) -> Operation:
    """An offer that names no method is about them all."""
    result = operation.shape.type
    has_items = sort_of(result) == "sequence" or is_an_iterator(operation) or result.name.endswith(_LAZY_SEQUENCES)
    own = [each for each in offers if operation.shape.name in (each.named_in(each.text) or each.methods)]
    is_printed = result == VOID and any(re.search(r"(?i)print|output", each.text) for each in own)
    return operation.with_comparison(is_unordered=bool(own and has_items) or is_printed)


def _linked(
    operation: Operation, nodes: Sequence[NodeClass], classes: Mapping[str, ClassShape], description: str
) -> Operation:
    linked = linked_parameters(operation, nodes, classes, description)
    returns_nodes = any(operation.shape.type.mentions(node.name) for node in nodes)
    identity = "EXACT" if linked and returns_nodes else "IGNORED"  # Until a sample of calls has shown more.
    return operation.with_domain(linked=linked).with_comparison(identity=identity)


def _value_classes(
    interface: Interface, nodes: Sequence[NodeClass], classes: Mapping[str, ClassShape]
) -> tuple[ClassShape, ...]:
    names = [part.name for each in interface.operations for shape in each.parameters for part in shape.walk()]
    for name in names:  # Objects hold other objects.
        held = (part.name for each in (classes[name].fields if name in classes else ()) for part in each.type.walk())
        names += [each for each in dict.fromkeys(held) if each not in names]
    passed = (each for each in classes.values() if not set(names).isdisjoint([each.name, *ancestors(each, classes)]))
    return tuple(each for each in passed if all(node.name != each.name for node in nodes))


def _strictness(interface: Interface) -> Output:
    """So far, only `strictOutput` has made an operation compare its output."""
    return "EXACT" if any(each.comparison.compares_output for each in interface.operations) else "TRIMMED"
