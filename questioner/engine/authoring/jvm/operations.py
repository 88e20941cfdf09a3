"""Works out what a control class asks to have tested."""

from collections.abc import Iterator
from typing import Literal

from questioner.engine.authoring.annotations import annotations_of
from questioner.engine.authoring.interface_builder import as_asked
from questioner.engine.authoring.jvm import keyboard_use
from questioner.engine.authoring.jvm.asked_classes import AskedClass
from questioner.engine.authoring.jvm.asked_types import AskedTypes
from questioner.engine.authoring.jvm.cleaning import declarations, hooks_in
from questioner.engine.authoring.jvm.constraints import declared_constraints
from questioner.engine.authoring.jvm.derived_operations import Compiled, derived
from questioner.engine.authoring.jvm.hooks import HookReader
from questioner.engine.authoring.jvm.members import Annotated, annotated_members, members_of_type
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.authoring.jvm.unasked_members import UnaskedMembers
from questioner.engine.authoring.question_files import Design, QuestionFiles
from questioner.engine.languages.frontend import MemberOwner
from questioner.engine.languages.notation import simple_name
from questioner.model.interface import Interface, ReceiverType
from questioner.model.operations import Operation, OperationComparison, OperationDomain, Role
from questioner.model.plan import Member
from questioner.model.shapes import CONSTRUCTOR, VOID, ClassShape, Facts, Modifier, TypeShape


def read_design(authored: QuestionFiles[JvmFile], code: Compiled, unasked: UnaskedMembers) -> Design:
    file, facts = authored.control, code.control
    interface = _read_interface(authored, code, unasked)
    members = annotated_members(file.language.owners(facts, authored.class_name), declarations(file))
    members += (member for name in interface.written_types for member in members_of_type(name, file, facts))
    nodes = {(each.member.owner, each.shape.name, each.shape.descriptor): each.parameter_nodes for each in members}
    declared = {}
    for index, operation in enumerate(interface.operations):
        parameters = nodes.get((operation.member.owner, operation.shape.name, operation.shape.descriptor), [])
        declared[index] = list(declared_constraints(operation, parameters[: len(operation.shape.parameters)], file))
    return Design(interface, declared)


def _read_interface(authored: QuestionFiles[JvmFile], code: Compiled, unasked: UnaskedMembers) -> Interface:
    file, (control, reference, common) = authored.control, code
    owners = file.language.owners(control, authored.class_name)
    if not owners:
        message = "There is nothing to test: the file declares no function. To ask for a class, put `@Correct` on it."
        raise file.problem("structure", message, file.subject)
    main = owners[0].shape
    types = AskedTypes(file, [owner.shape.name for owner in owners], main.name, _with(reference, main), common, unasked)
    members = annotated_members(owners, declarations(file))
    hook_nodes = hooks_in(file)
    own = [
        member for member in members if member.node not in hook_nodes and file.language.is_written(member.shape, owners)
    ]
    observers = [member for member in members if "Both" in member.annotations]
    classes = [AskedClass(main, own, types, unasked, is_main=True, is_observed=bool(observers))]
    classes += (
        AskedClass(shape, members_of_type(shape.name, file, control), types, unasked) for shape in types.written
    )

    operations = [] if "DesignOnly" in file.annotations else _own_operations(classes, authored, reference)
    operations += [*_initializers(authored, main, common), *(_both(each, authored) for each in observers)]
    hooks = HookReader(authored, members, common)
    operations = list(_safe_to_call(list(hooks.attach(operations)), authored))
    receivers = [
        ReceiverType(type=TypeShape("class", each.shape.name), supertypes=tuple(types.ancestors(each.shape)))
        for each in classes
        if each.has_state
    ]
    designs = [*(each.design for each in classes), *types.declared_only]
    interface = Interface(
        class_name=main.name,
        operations=tuple(operations),
        classes=tuple(designs if file.language.name == "java" else map(_without_kotlins_defaults, designs)),
        written_types=tuple(shape.name for shape in types.written),
        extra_members=unasked.extras,
        names_its_class=classes[0].has_state or unasked.mentions(main.name),
        receivers=tuple(receivers),
        exception_getters={each.shape.name: each.getters for each in classes[1:] if types.is_exception(each.shape)},
        type_generators=hooks.type_generators(),
        generators=tuple(hooks.generators),
        compare=hooks.single("Compare", 2),
        validator=hooks.single("InstanceValidator", 1),
        features=hooks.single("CheckFeatures", 2, 3),
        has_static_state=common.has_static_state or any(each.has_static_state for each in classes),
    )
    interface = derived(interface, authored, types, code)
    if not interface.operations and "DesignOnly" not in file.annotations:
        raise file.problem(
            "structure", "There is nothing to test: the class has no method that is not private.", file.subject
        )
    _require_makers(interface, authored)
    return interface


def _with(facts: Facts, main: ClassShape) -> Facts:
    """A Kotlin file's class has the question's name only as the author wrote it."""
    if facts.named(main.name):
        return facts
    return Facts(classes=(*facts.classes, main), references=facts.references, size=facts.size)


def _own_operations(classes: list[AskedClass], authored: QuestionFiles[JvmFile], reference: Facts) -> list[Operation]:
    """A method that overrides another of the question's is called through that one."""
    operations = []
    for each in classes:
        parents = [other for other in classes if other.shape.name in each.types.ancestors(each.shape)]
        overridden = {_signature(member) for parent in parents for member in parent.tested if not member.is_static}
        tested = [m for m in each.tested if m.shape.name == CONSTRUCTOR or _signature(m) not in overridden]
        for member in [*tested, *_short_forms(tested), *(each.read_fields if authored.kind == "class" else ())]:
            operation = _operation(member, each.role_of(member), authored, reference)
            if operation.role == "shared" and each.is_one_function and (each.has_fields or authored.kind == "class"):
                operation = operation.model_copy(update={"gets_new_instance": True})
            operations.append(operation if each.is_main else _belonging_to(each.shape, operation))
    return [_on_an_argument(each) if each.role == "value" else each for each in operations]


def _signature(member: Annotated) -> tuple[str, tuple[str, ...]]:
    return member.shape.name, tuple(each.erasure for each in member.shape.parameters)


def _belonging_to(shape: ClassShape, operation: Operation) -> Operation:
    return operation.model_copy(update={"owner": TypeShape("class", shape.name)})


def _on_an_argument(operation: Operation) -> Operation:
    name = simple_name(operation.parameters[0].name)
    names = (name[0].lower() + name[1:], *operation.parameter_names)
    not_null = (0, *(position + 1 for position in operation.domain.not_null))
    return operation.model_copy(update={"parameter_names": names}).with_domain(not_null=not_null)


def _short_forms(tested: list[Annotated]) -> list[Annotated]:
    """Calls that leave out default arguments, unless an overload takes them."""
    declared = {(member.shape.name, member.shape.parameters) for member in tested}
    forms = (form for member in tested for form in member.short_forms)
    return [form for form in forms if (form.shape.name, form.shape.parameters) not in declared]


def _safe_to_call(operations: list[Operation], authored: QuestionFiles[JvmFile]) -> Iterator[Operation]:
    """Hooks fit by parameter types, so a short form is called only if that would bypass none of its method's."""
    methods = {
        (each.owner, each.shape.name, each.shape.descriptor): each for each in operations if not each.shape.omitted
    }
    for operation in operations:
        full = methods[operation.owner, operation.shape.name, operation.shape.descriptor]
        is_unfair = operation.parameters and _has_domain(full) and not _has_domain(operation)
        if is_unfair or (full.comparison.verify and not operation.comparison.verify):
            notation = authored.control.language.notation
            form = notation.declaration(operation.shape, authored.class_name, with_modifiers=False)
            message = (
                f"Submissions must offer {form}, but it is never called, so its default values go unchecked. "
                "Give it a filter, generator or @Verify of its own, as the full call has."
            )
            authored.notes.append(authored.control.remark("hook", message))
        else:
            yield operation


def _has_domain(operation: Operation) -> bool:
    return operation.domain.filter is not None or operation.domain.random is not None


def _operation(member: Annotated, role: Role, authored: QuestionFiles[JvmFile], reference: Facts) -> Operation:
    marks, class_marks = member.annotations, authored.control.annotations
    holder = Member(owner=member.member.owner, name=CONSTRUCTOR, descriptor="()V")
    operation = Operation(
        role=role,
        shape=member.as_declared,
        member=member.member.model_copy(update={"holder": holder}) if role == "shared" else member.member,
        parameter_names=member.parameter_names or _component_names(member, reference),
        domain=OperationDomain(
            not_null=tuple(
                i for i, node in enumerate(member.parameter_nodes) if authored.control.language.is_not_null(node)
            ),
            limit=_limit(member),
        ),
        reads_stdin="ProvideSystemIn" in {**marks, **class_marks}
        or _reads_unannounced(member, authored.control, reference),
        # An instance keeps the files that it was made with.
        reads_files="ProvideFileSystem" in marks or ("ProvideFileSystem" in class_marks and role != "instance"),
        kotlin_may_use_function="KotlinMirrorOK" in marks or role != "instance" or not _is_property(member, authored),
        kotlin_extension=_extension(member, role, authored.control),
        comparison=OperationComparison(
            compares_output="Configure" in marks and bool(marks["Configure"].get("strictOutput"))
        ),
    )
    return as_asked(operation, marks, authored.control)


def _reads_unannounced(member: Annotated, file: JvmFile, reference: Facts) -> bool:
    """A reference that reads input needs some, whether or not the author said so."""
    is_announced = any(node["annotation_type"].name == "ProvideSystemIn" for node in file.tree.find("annotation"))
    if is_announced or not keyboard_use.uses_the_keyboard(reference):
        return False
    return member.node is not None and keyboard_use.may_read(member.node)


def _component_names(member: Annotated, reference: Facts) -> tuple[str, ...]:
    """A record's own constructor need not list its parameters."""
    owner = reference.named(member.member.owner) if member.shape.name == CONSTRUCTOR else None
    is_canonical = owner and tuple(each.type for each in owner.components) == member.shape.parameters
    return tuple(each.name for each in owner.components) if owner and is_canonical else ()


def _is_property(member: Annotated, authored: QuestionFiles[JvmFile]) -> bool:
    """Whether the question is posed in Kotlin, and its reference there has no function for this getter or setter."""
    references = authored.solutions_in("kotlin")[:1]
    functions = {node.name for file in references for node in file.tree.find("method")}
    return bool(references) and member.shape.property_name is not None and member.shape.name not in functions


def _extension(member: Annotated, role: Role, control: JvmFile) -> Literal["allowed", "required"] | None:
    """Kotlin's callers cannot tell an extension from a member, unless it holds state or overrides something."""
    if member.shape.is_extension:
        return "required" if "extension" in control.description.lower() else None
    if control.language.name != "kotlin" or role not in ("instance", "value") or member.node is None:
        return None
    is_bound_in = member.is_field or member.shape.accessor or {"override", "open", "abstract"} & {*member.node.keywords}
    return None if is_bound_in else "allowed"


def _limit(member: Annotated) -> int | None:
    return int(member.annotations["Limit"].get("value")) if "Limit" in member.annotations else None


def _both(member: Annotated, authored: QuestionFiles[JvmFile]) -> Operation:
    parameters = member.shape.parameters
    if (
        not member.is_static
        or member.shape.type == VOID
        or len(parameters) != 1
        or parameters[0].name == authored.class_name
    ):
        message = "@Both belongs on a static method that returns a value and takes one supertype of the class."
        raise authored.control.problem("hook", message, member.node)
    return Operation(
        role="both", shape=member.shape, member=member.member, domain=OperationDomain(limit=_limit(member))
    )


def _initializers(authored: QuestionFiles[JvmFile], shape: ClassShape, common: Facts) -> Iterator[Operation]:
    parent = common.named(shape.superclass.name) if shape.superclass else None
    for node in (node for file in authored.common for node in file.types if parent and node.name == parent.name):
        for member in annotated_members([MemberOwner(parent)] if parent else [], node.all("members")):
            if "Initializer" in annotations_of(member.node):
                not_null = tuple(
                    i for i, each in enumerate(member.parameter_nodes) if "NotNull" in annotations_of(each)
                )
                yield Operation(
                    role="instance",
                    shape=member.shape,
                    member=member.member,
                    is_initializer=True,
                    domain=OperationDomain(not_null=not_null),
                )


def _without_kotlins_defaults(shape: ClassShape) -> ClassShape:
    """Its author never asked for the class to be final."""
    return shape.model_copy(update={"modifiers": shape.modifiers & ~Modifier.FINAL.value})


def _require_makers(interface: Interface, authored: QuestionFiles[JvmFile]) -> None:
    if interface.has_receivers and not any(map(interface.is_maker, interface.operations)):
        message = (
            "No instance can be made: add a constructor that is not private, or a static method that returns one, "
            "which takes no instance itself. An abstract class needs a subclass that the description names."
        )
        raise authored.control.problem("structure", message, authored.control.subject)
