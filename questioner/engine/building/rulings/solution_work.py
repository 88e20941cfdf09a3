"""The solution's work, which is all of it but its guards. No ruling may excuse an answer that leaves some out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mutators.nodes import KOTLIN_CHECKS, callee_name, is_kotlin
from mutators.syntax import LOOPS, Node, SyntaxTree
from questioner.engine.building.mutants.survivors import drops_a_safeguard
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.inputs.plain_values import sort_of
from questioner.engine.inputs.read_calls import reads_in
from questioner.model.interface import Interface
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.shapes import VOID

_REMOVALS = (
    "remove-method", "remove-loop", "remove-if", "remove-try", "remove-statement", "remove-and-or", "forgotten-call",
    "one-branch", "narrowed-type", "primitive-return", "true-return", "false-return", "null-return",
)  # fmt: skip
_TIDYING = re.compile(r"\.(?:strip|trim)\(\)$")
"""People write it as a precaution."""
_COMPUTING = ("binary", "call", "conditional", "index", "comprehension")


def removes_work(mutant: WrongProgram) -> bool:
    mutation, tree = mutant.mutation, mutant.tree
    if not (mutation and tree) or mutation.mutator not in _REMOVALS or drops_a_safeguard(tree, mutation):
        return False
    if _TIDYING.search(tree.text_of(mutation.edit.span)) and mutation.mutator == "forgotten-call":
        return False
    guards = [each.span for each in _guards(tree)]
    removed = (each for each in tree.nodes if not each.children and mutation.edit.span.holds(each.span))
    return any(not any(guard.holds(each.span) for guard in guards) for each in removed)


def moves_a_limit(mutant: WrongProgram) -> bool:
    return mutant.mutation is not None and mutant.mutation.mutator == "number-literal"


def narrows_unseen(mutant: WrongProgram, interface: Interface) -> bool:
    """Whether it takes away a `long` of which no signature warns students."""
    results = (each.shape.type.unboxed.name for each in interface.operations)
    return mutant.mutation is not None and mutant.mutation.mutator == "narrowed-type" and "long" not in results


def _guards(tree: SyntaxTree) -> Iterator[Node]:
    """The statements that only refuse or give up, and the conditions that lead straight to them."""
    for node in tree.nodes:
        if _gives_up(node):
            yield node
        elif node.kind in ("if", "conditional") and _has_an_idle_arm(node):
            yield node["condition"]


def _has_an_idle_arm(choice: Node) -> bool:
    taken, otherwise = choice.get("then"), choice.get("else")
    if choice.kind == "conditional":
        return not all(arm and any(arm.walk("identifier", "this")) for arm in (taken, otherwise))
    holds_all_the_rest = otherwise is None and not choice.enclosing("if", *LOOPS)
    return holds_all_the_rest or bool(taken and all(map(_gives_up, taken.all("statements") or [taken])))


def _gives_up(statement: Node) -> bool:
    """A `return` in a loop has found something."""
    if statement.kind == "call":
        return is_kotlin(statement) and callee_name(statement).startswith((*KOTLIN_CHECKS, "error"))
    if statement.kind == "return":
        return not statement.enclosing(*LOOPS) and not _computes(statement)
    return statement.kind in ("throw", "assert")


def _computes(node: Node) -> bool:
    return any(node.walk(*_COMPUTING)) or any(any(each.walk("identifier")) for each in node.walk("unary"))


def trivial_answer(operation: Operation, calls: Sequence[Observation]) -> str | None:
    """What an answer could do on all these calls in place of any work. An object's state is not seen in them."""
    if operation.needs_receiver or operation.role == "constructor" or operation.comparison.has_own_judge:
        return None
    if not calls or not (operation.inputs or operation.reads_files) or operation.comparison.result != "VALUE":
        return None
    if any(each.has_instance for each in calls) or operation.comparison.identity != "IGNORED":
        return None
    effects = {_effects(operation, each) for each in calls}
    if len(effects) > 1:
        return None
    if len({each.returned for each in calls}) == 1:
        return (
            "does nothing" if operation.shape.type == VOID and not calls[0].stdout else "always gives the same result"
        )
    for position in range(len(operation.parameters)):
        if all(_returns_its_argument(operation, each, position) for each in calls):
            return "only returns its argument"
    return None


def only_rearranges(operation: Operation, calls: Sequence[Observation]) -> bool:
    """Of a trivial answer: whether all of the solution's work goes into an order that is not compared."""
    results = {each.returned for each in calls}
    is_moved = any(each.returned not in each.arguments for each in calls)
    return operation.comparison.is_unordered and len(results) > 1 and is_moved


def _returns_its_argument(operation: Operation, seen: Observation, position: int) -> bool:
    if len(seen.arguments) <= position or seen.returned is None:
        return False
    given, result = seen.arguments[position], seen.returned
    is_shuffled = (
        operation.comparison.is_unordered
        and given.atom == result.atom
        and Counter(given.items) == Counter(result.items)
    )
    return given == result or is_shuffled


def _effects(operation: Operation, seen: Observation) -> object:
    pairs = enumerate(zip(seen.arguments, seen.arguments_after, strict=False))
    changes = tuple(
        after for at, (before, after) in pairs if before != after and at not in operation.comparison.ignored_arguments
    )
    return seen.thrown and seen.thrown.type, changes, seen.stdout, seen.stderr, seen.written, seen.exit_status


def has_a_choice_to_make(operation: Operation, tree: SyntaxTree) -> bool:
    """Whether a method's code could give more than one answer. A copy of an array rightly equals its argument."""
    methods = (each for each in tree.find("method") if each.name == operation.shape.name)
    is_a_copy = operation.shape.type in operation.parameters and sort_of(operation.shape.type) in ("sequence", "other")
    return not is_a_copy and any(_has_a_choice(each, operation) for each in methods)


def _has_a_choice(method: Node, operation: Operation) -> bool:
    """A call may make one, if it is given any of the input."""
    nodes = [node for body in method.all("body") for node in body.walk()]
    used = {node.name for node in nodes if node.kind == "identifier"}
    reads = [each for each in reads_in(method.tree) if method.span.holds(each.span)] if operation.reads_stdin else []
    holders = (each.enclosing("variable") for each in reads if not each.is_in("expression_statement", "block"))
    has_input = not used.isdisjoint(operation.parameter_names) or any(not it or it.name in used for it in holders)
    asks = (*LOOPS, "if", "switch", "when", "conditional", *["call"] * has_input)
    return any(node.kind in asks for node in nodes)
