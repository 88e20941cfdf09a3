"""Finds the declarations that a submission can do without: a `main`, other answers, and what only they need.

Names stand in for declarations, so two that share a name are kept or left out together.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.languages.submission import OBJECT_METHODS, AssemblySpec
from questioner.engine.languages.tree_queries import USES, import_name, is_local, own_variables


class Reachability:
    def __init__(self, files: Sequence[Sequence[Node]], spec: AssemblySpec) -> None:
        """`files` holds what the student wrote at the top of each."""
        self._spec = spec
        self._copies = {node for code in files for node in code if self._is_a_copy(node)}
        self._files = [[node for node in code if node not in self._copies] for code in files]
        self._declarations = [each for code in self._files for node in code for each in _with_members(node)]
        self._by_name: dict[str, list[Node]] = {}
        for node in self._declarations:
            self._by_name.setdefault(node.name, []).append(node)
        starts = Counter((node.tree, node.start) for node in self._declarations)
        self._shared = {node for node in self._declarations if starts[node.tree, node.start] > 1}
        """As `a` and `b` share `int a, b;`."""
        self.names_in_use: set[str] = set()
        """By the code that is kept."""
        self.has_answer = any(self._is_asked_for(node) for node in self._declarations)

    def unneeded(self) -> set[Node]:
        """The student's copies of common code are among them."""
        for_others = self._reached(self._other_entries(), self._is_implicit, set())

        answers = [code for code in self._files if not self.has_answer or any(map(self._holds_answer, code))]
        answer_trees = {code[0].tree for code in answers if code}

        def is_kept_with_its_owner(member: Node) -> bool:
            """Outside the answer's own files, whatever nothing names is there for some other program."""
            return (member.tree in answer_trees and member not in for_others) or self._is_implicit(member)

        starts = list(self._imported_owners())
        starts += (node for code in self._files for node in code if self._is_start(node))
        starts += (node for code in answers for node in code if is_kept_with_its_owner(node))
        needed = self._reached(starts, is_kept_with_its_owner, self.names_in_use)
        return self._copies | {node for node in self._declarations if node not in needed}

    def _is_a_copy(self, node: Node) -> bool:
        """Kotlin's common code may have functions and properties outside any class."""
        is_shared = node.is_in("file") and "private" not in node.keywords and not self._is_asked_for(node)
        return node.name in self._spec.given_names and (_is_type(node) or is_shared)

    def _other_entries(self) -> Iterator[Node]:
        """Where some other program starts: a `main`, or the answer to another question in the same file."""
        spec, declared = self._spec, self._by_name.keys()
        is_whole = declared >= spec.method_names - {"<init>"} and bool(spec.method_names)  # Or one may be misspelled.
        for node in (each for each in self._declarations if not self._holds_answer(each)):
            is_open = "private" not in node.keywords and not self._is_implicit(node)
            is_a_part = spec.has_state and node.parent is not None and self._holds_answer(node.parent)
            if node.kind == "method" and node.name == "main":
                yield node
            elif is_whole and is_open and (_is_type(node) or node.kind == "method") and not is_a_part:
                yield from _with_members(node)

    def _reached(self, starts: Iterable[Node], follows: Callable[[Node], bool], names: set[str]) -> set[Node]:
        reached: set[Node] = set()
        pending = list(starts)
        while pending:
            if (node := pending.pop()) in reached:
                continue
            reached.add(node)
            members = node.all("members") if _is_type(node) else []
            pending += filter(follows, members)
            for name in _names_used(node, set(members)) - names:
                names.add(name)
                pending += self._by_name.get(name, ())
        return reached

    def _imported_owners(self) -> Iterator[Node]:
        """A class whose members are imported is used without being named."""
        imports = (node for code in self._files if code for node in code[0].tree.root.all("imports"))
        for owner in {part for node in imports for part in import_name(node).split(".")[:-1]}:
            yield from filter(_is_type, self._by_name.get(owner, ()))

    def _is_asked_for(self, node: Node) -> bool:
        return node.name in self._spec.asked_names and node.name != "<init>"

    def _holds_answer(self, node: Node) -> bool:
        return any(map(self._is_asked_for, _with_members(node)))

    def _is_start(self, node: Node) -> bool:
        return self._holds_answer(node) or "operator" in node.keywords

    def _is_implicit(self, node: Node) -> bool:
        """Whether it may matter though nothing names it: to the grader, the compiler or a library."""
        keywords = set(node.keywords)
        if self._is_asked_for(node) or node.name in ("", "<init>") or keywords & {"override", "operator", "companion"}:
            return True
        if node.kind == "method":
            is_open = node.name != "main" and not keywords & {"private", "static"}
            return is_open and _may_be_called_for_it(node, self._spec.has_state)
        if node.kind == "variable":
            return not _is_own_variable(node, keywords, self._shared)
        return not _is_type(node)


def _is_type(node: Node) -> bool:
    return node.kind in TYPE_DECLARATIONS


def _with_members(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (each := pending.pop())
        pending += each.all("members") if _is_type(each) else ()


def _names_used(node: Node, members: set[Node]) -> set[str]:
    """A variable named main does not call the method."""
    scope_starts = own_variables(node)
    names = set()
    for use in node.walk(*USES, skipping=members):
        is_call = use.role == "callee" or use.kind == "member_reference"
        if not is_local(use, scope_starts) and (is_call or use.name != "main"):
            names.add(use.name)
    return names


def _may_be_called_for_it(method: Node, has_state: bool) -> bool:
    """It may override a library's method, be a test, or be an accessor that the design check must see."""
    header = takewhile(lambda child: child.role != "members", method.parent.children if method.parent else ())
    has_supertypes = any(child.role in ("extends_clause", "implements_clause") for child in header)
    is_accessor = has_state and method.name.startswith(("get", "set", "is"))
    return has_supertypes or is_accessor or method.name in (*OBJECT_METHODS, "test") or bool(method.annotations)


def _is_own_variable(variable: Node, keywords: set[str], shared: set[Node]) -> bool:
    """One that can be cut out alone, and that the design check has no interest in."""
    if variable.is_in("record") or variable in shared:
        return False
    return variable.is_in("file") or "private" in keywords or ("static" in keywords and "public" not in keywords)
