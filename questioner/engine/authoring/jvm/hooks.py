"""Matches the author's generators, filters and checks to the operations that they are for."""

from collections.abc import Iterator, Sequence

from questioner.engine.authoring.jvm.members import Annotated, members_of_type
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.languages.notation import simple_name
from questioner.model.interface import GROUP_PACKAGE, GROUPS, TypeGenerators
from questioner.model.operations import Operation
from questioner.model.plan import Generator, Member
from questioner.model.shapes import STRING, VOID, Facts, TypeShape

_RANDOM = TypeShape("class", "java.util.Random")
_RANDOM_SIGNATURES = ((_RANDOM,), (TypeShape("class", "int"), _RANDOM))
_CHECK_PARAMETERS = (
    "It takes the method's parameters and then its result. "
    "For a void method, that is the argument which it changes, or else the String that it prints."
)


class HookReader:
    def __init__(self, authored: QuestionFiles[JvmFile], members: list[Annotated], common: Facts) -> None:
        self._authored = authored
        self._members = members
        self._common_members = [
            member
            for file in authored.common
            for node in file.types
            if common.named(node.name)
            for member in members_of_type(node.name, file, common)
        ]
        self.generators: list[Generator] = []

    def attach(self, operations: list[Operation]) -> Iterator[Operation]:
        fixed = self._assign("FixedParameters", operations)
        random = self._assign("RandomParameters", operations)
        filters = {**self._filters(operations), **self._preconditions(operations)}
        verifiers = self._verifiers(operations)
        checks = self._checks(operations)
        for index, operation in enumerate(operations):
            operation = operation.with_domain(
                fixed=self._number(fixed.get(index)), random=self._number(random.get(index)), filter=filters.get(index)
            ).with_comparison(verify=verifiers.get(index))
            yield self._checked_by(checks[index], operation) if index in checks else operation

    def type_generators(self) -> tuple[TypeGenerators, ...]:
        found: dict[TypeShape, dict[str, int | None]] = {}
        for purpose in ("simple", "edge", "random"):
            mark = f"{purpose.title()}Type"
            for hook in (member for member in (*self._members, *self._common_members) if mark in member.annotations):
                yields = self._random_type(hook) if purpose == "random" else self._element_type(hook, mark)
                if not hook.is_static or yields.mentions(self._authored.class_name):
                    raise self._problem(hook, f"@{mark} must be static, and cannot yield the class under test.")
                generators = found.setdefault(yields.unboxed, {})
                if purpose not in generators:
                    generators[purpose] = self._number(hook)
                elif hook in self._members:
                    raise self._problem(hook, f"There is another @{mark} for this type. Keep one.")
        return tuple(TypeGenerators(type=shape, **numbers) for shape, numbers in found.items())

    def single(self, mark: str, *parameter_counts: int) -> Member | None:
        hooks = self._marked(mark)
        if len(hooks) > 1:
            raise self._problem(hooks[1], f"A question can have only one @{mark}.")
        if hooks and not (hooks[0].is_static and len(hooks[0].shape.parameters) in parameter_counts):
            counts = " or ".join(map(str, parameter_counts))
            raise self._problem(hooks[0], f"@{mark} belongs on a static method with {counts} parameter(s).")
        return hooks[0].member if hooks else None

    def _marked(self, mark: str) -> list[Annotated]:
        return [member for member in self._members if mark in member.annotations]

    def _number(self, hook: Annotated | None) -> int | None:
        if hook is None:
            return None
        generator = Generator(member=hook.member, needs_receiver=not hook.is_static)
        if generator not in self.generators:
            self.generators.append(generator)
        return self.generators.index(generator)

    def _assign(self, mark: str, operations: list[Operation]) -> dict[int, Annotated]:
        assigned: dict[int, Annotated] = {}
        # Hooks that name their method go first, so that "*" and unnamed ones get what is left.
        for hook in sorted(
            self._marked(mark), key=lambda hook: hook.annotations[mark].get("value", default="") in ("", "*")
        ):
            name = hook.annotations[mark].get("value", default="")
            yields = self._random_type(hook) if mark == "RandomParameters" else self._element_type(hook, mark)
            targets = [
                index
                for index, operation in enumerate(operations)
                if _fits(_group(yields), operation.parameters) and name in ("", "*", operation.name)
            ]
            free = [index for index in targets if index not in assigned]
            self._require_one_target(hook, mark, name, [operations[index] for index in free], bool(targets))
            if not hook.is_static and (hook.is_field or any(operations[index].role != "instance" for index in free)):
                raise self._problem(hook, f"Make this @{mark} static.")
            assigned.update(dict.fromkeys(free, hook))
        return assigned

    def _require_one_target(self, hook: Annotated, mark: str, name: str, free: list[Operation], fits: bool) -> None:
        if not fits:
            named = f" named {name}" if name not in ("", "*") else ""
            raise self._problem(hook, f"No method or constructor{named} takes the types that this @{mark} yields.")
        if not free:
            raise self._problem(hook, f"Another @{mark} already serves every method that this one fits.")
        if len(free) > 1 and name != "*":
            names = ", ".join(each.name for each in free)
            raise self._problem(hook, f'This fits {names}. Name one, as in @{mark}("{free[0].name}"), or write "*".')

    def _random_type(self, hook: Annotated) -> TypeShape:
        if hook.shape.parameters not in _RANDOM_SIGNATURES or hook.shape.type == VOID:
            raise self._problem(hook, "A generator takes (Random) or (int complexity, Random), and returns a value.")
        return hook.shape.type

    def _element_type(self, hook: Annotated, mark: str) -> TypeShape:
        shape = hook.shape.type
        if hook.shape.parameters or len(shape.arguments) != 1:
            raise self._problem(hook, f"@{mark} belongs on an array or a List of values.")
        return shape.arguments[0]

    def _filters(self, operations: list[Operation]) -> dict[int, Member]:
        filters = {}
        for hook in self._marked("FilterParameters"):
            targets = [
                i for i, operation in enumerate(operations) if _fits(hook.shape.parameters, operation.parameters)
            ]
            if not hook.is_static:
                raise self._problem(hook, "Make this @FilterParameters static.")
            if not targets:
                message = "This filter has no effect: no method or constructor has the same parameter types."
                self._authored.notes.append(self._authored.control.remark("hook", message, hook.node))
            filters.update(dict.fromkeys(targets, hook.member))
        return filters

    def _preconditions(self, operations: list[Operation]) -> dict[int, Member]:
        preconditions: dict[int, Member] = {}
        for hook in self._marked("Precondition"):
            name = hook.annotations["Precondition"].get("value", default="")
            if hook.is_field or hook.shape.type.name != "boolean":
                raise self._problem(hook, "@Precondition belongs on a method that returns a boolean.")
            targets = [
                index
                for index, each in enumerate(operations)
                if name in ("", each.name, f"{simple_name(each.member.owner)}.{each.shape.name}")
                if _can_be_asked(hook, each)
            ]
            if not targets:
                message = f"No method or constructor{f' named {name}' if name else ''} has this one's parameter types."
                raise self._problem(hook, message)
            if len(targets) > 1 and not name:
                example = f'@Precondition("{operations[targets[0]].name}")'
                raise self._problem(hook, f"This fits {len(targets)} methods. Name one, as in {example}.")
            for index in targets:
                operation = operations[index]
                if index in preconditions:
                    raise self._problem(hook, f"`{operation.name}` has another @Precondition. Join the two.")
                if not hook.is_static and (operation.role not in ("instance", "shared") or operation.owner):
                    raise self._problem(hook, "Make this @Precondition static.")
                holder = hook.member.holder if hook.is_static else operation.member.holder
                preconditions[index] = hook.member.model_copy(update={"holder": holder})
        return preconditions

    def _verifiers(self, operations: list[Operation]) -> dict[int, Member]:
        verifiers: dict[int, Member] = {}
        for hook in self._marked("Verify"):
            parameters = hook.shape.parameters
            if not hook.is_static or len(parameters) != 1 or len(parameters[0].arguments) != 2:
                raise self._problem(hook, "@Verify belongs on a static method that takes a TestResult<R, P>.")
            result, group = parameters[0].arguments
            candidates = [
                index
                for index, operation in enumerate(operations)
                if _fits(_group(group), operation.parameters) and operation.role != "both" and index not in verifiers
            ]
            targets = [i for i in candidates if _fits([result], [operations[i].shape.type])] or candidates
            if len(targets) != 1:
                raise self._problem(hook, f"This @Verify must fit exactly one method, and it fits {len(targets)}.")
            verifiers[targets[0]] = hook.member
        return verifiers

    def _checks(self, operations: list[Operation]) -> dict[int, Annotated]:
        checks: dict[int, Annotated] = {}
        for hook in self._marked("Check"):
            parameters, name = hook.shape.parameters, hook.annotations["Check"].get("value", default="")
            if not hook.is_static or hook.shape.type.name != "boolean" or not parameters:
                message = (
                    "@Check belongs on a static boolean method that takes a method's arguments and then its result."
                )
                raise self._problem(hook, message)
            if hook.member.holder and self._takes_own_types(hook):
                raise self._problem(hook, "This @Check takes a type that students write, so move it to the top level.")
            named = {at: each for at, each in enumerate(operations) if name in ("", each.name)}
            makers = [at for at, each in named.items() if _checks_what_it_makes(parameters, each)]
            targets = [at for at, each in named.items() if _can_check(parameters, each)]
            if len(targets) != 1 and not makers:
                remedy = (
                    f'Name one, as in @Check("{operations[targets[0]].shape.name}").' if targets else _CHECK_PARAMETERS
                )
                raise self._problem(hook, f"This @Check fits {len(targets)} methods, and must fit one. {remedy}")
            checks |= dict.fromkeys(makers or targets, hook)
        return checks

    def _checked_by(self, hook: Annotated, operation: Operation) -> Operation:
        return operation.with_comparison(
            check=hook.member,
            checks_own_types=self._takes_own_types(hook),
            checks_object=operation.role == "constructor",
        )

    def _takes_own_types(self, hook: Annotated) -> bool:
        own = {node.name for node in self._authored.control.types}
        return any(part.name.partition("$")[0] in own for shape in hook.shape.parameters for part in shape.walk())

    def _problem(self, hook: Annotated, message: str) -> Unbuildable:
        files = (self._authored.control, *self._authored.common)
        owner = next(file for file in files if hook.node is None or file.tree is hook.node.tree)
        return owner.problem("hook", message, hook.node)


def _can_be_asked(precondition: Annotated, operation: Operation) -> bool:
    """It takes the operation's parameters, and perhaps its object before them."""
    own, owner = precondition.shape.parameters, TypeShape("class", operation.member.owner)
    takes_object = operation.role == "instance" and _fits(own, (owner, *operation.parameters))
    return operation.role != "both" and (takes_object or _fits(own, operation.parameters))


def _can_check(parameters: Sequence[TypeShape], operation: Operation) -> bool:
    """It takes the operation's parameters, perhaps its object before them, and then an answer."""
    result, owner = operation.shape.type, TypeShape("class", operation.member.owner)
    answers = [STRING, *operation.parameters] if result == VOID else [result]
    takes_object = operation.role == "instance" and _fits(parameters[:-1], (owner, *operation.parameters))
    return (
        operation.role not in ("both", "constructor")
        and (takes_object or _fits(parameters[:-1], operation.parameters))
        and any(_same(parameters[-1], each) for each in answers)
    )


def _checks_what_it_makes(parameters: Sequence[TypeShape], operation: Operation) -> bool:
    return operation.role == "constructor" and [each.name for each in parameters] == [operation.member.owner]


def _group(yields: TypeShape) -> tuple[TypeShape, ...]:
    is_group = yields.name.startswith(GROUP_PACKAGE) and simple_name(yields.name) in GROUPS
    return yields.arguments if is_group else (yields,)


def _fits(offered: Sequence[TypeShape], wanted: Sequence[TypeShape]) -> bool:
    return len(offered) == len(wanted) and all(map(_same, offered, wanted))


def _same(offered: TypeShape, wanted: TypeShape) -> bool:
    """Ignores boxing and variance. A type variable takes anything."""
    offered, wanted = (shape.arguments[0] if shape.kind == "wildcard" else shape for shape in (offered, wanted))
    if wanted.kind == "variable" or offered.kind == "variable":
        return True
    is_raw = offered.kind == "class" and not (offered.arguments and wanted.arguments)
    return offered.unboxed.name == wanted.unboxed.name and (is_raw or _fits(offered.arguments, wanted.arguments))
