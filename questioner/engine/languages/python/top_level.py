"""Tells which of a program's top-level statements can change what some of its functions and classes do.

To leave out any other changes nothing. Of those that can, some may be the writer's own trials of the code.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from questioner.engine.execution.python.instrumenting import is_docstring
from questioner.engine.execution.python.outlining import is_immutable, may_keep_state, name_of
from questioner.engine.languages.python.names import Declaration, in_scope, names_bound, names_used, root_of
from questioner.python_host.programs import library

_IMPORTS = (ast.Import, ast.ImportFrom)
_REACH_ANY_NAME = frozenset(("globals", "vars", "locals", "eval"))


class Slice(NamedTuple):
    definitions: set[ast.stmt]
    """They give the wanted names their first values, and so on for the names that they use."""
    setup: set[ast.stmt]
    """Whatever else may change those values, with what it needs."""
    trials: set[ast.stmt]
    """They may too, but they print, assert or call the code that is asked for. They are in neither of the others."""

    @property
    def statements(self) -> set[ast.stmt]:
        return self.definitions | self.setup


class TopLevel:
    def __init__(
        self, statements: Iterable[ast.stmt], asked: Collection[str] = (), *, with_hints: bool = False
    ) -> None:
        """The statements may be those of several modules. `asked` names the code that a trial would call."""
        self._statements = [each for each in statements if not is_main_guard(each)]
        self._asked = frozenset(asked)
        self._with_hints = with_hints
        self._uses = cache(self._names_used_by)
        self._binders: dict[str, list[ast.stmt]] = defaultdict(list)
        for statement in self._statements:
            for name in dict.fromkeys(names_bound([statement])):
                self._binders[name].append(statement)

    def definitions(self, wanted: Iterable[str]) -> set[ast.stmt]:
        found: set[ast.stmt] = set()
        names, seen = [*wanted, "*"], set[str]()
        for name in names:
            if name not in seen and name in self._binders:
                seen.add(name)
                first, *later = self._binders[name]
                new = {first, *(each for each in later if isinstance(each, (Declaration, *_IMPORTS)))} - found
                found |= new
                names += (used for each in new if len(found) < len(self._statements) for used in self._uses(each))
        return found

    def slice(self, wanted: Iterable[str], *, with_trials: bool = False) -> Slice:
        """`with_trials` takes them for setup, as importing the program would."""
        wanted = set(wanted)
        definitions = kept = self.definitions(wanted)
        trials: set[ast.stmt] = set()
        while acting := [each for each in self._statements if each not in kept and self._acts(each)]:
            names = wanted.union(*map(self._uses, kept))
            affecting = self._leading_to(each for each in self._statements if self._touches(each, names, kept))
            affecting.update(each for name in names for each in self._binders.get(name, ()))
            if "globals" in names:
                affecting.update(acting)
            changers = affecting.intersection(acting)
            trials = {each for each in changers if not with_trials and self._is_a_trial(each, names)}
            if not (new := changers - trials):
                break
            kept = kept | new | self.definitions(name for each in new for name in self._uses(each))
        return Slice(definitions, kept - definitions, trials - kept)

    def users_of(self, names: Collection[str]) -> set[ast.stmt]:
        return self._leading_to(each for each in self._statements if not self._uses(each).isdisjoint(names))

    def _names_used_by(self, statement: ast.stmt) -> set[str]:
        """`a.b` counts as `b` where `a` is imported, since it may be another of the program's modules."""
        parts = (each.rpartition(".") for each in names_used(statement, with_hints=self._with_hints))
        return {name for owner, dot, name in parts if not dot or self._is_imported(owner)}

    def _is_imported(self, name: str) -> bool:
        return any(not isinstance(each, Declaration | ast.Assign) for each in self._binders.get(name, ()))

    def _leading_to(self, statements: Iterable[ast.stmt]) -> set[ast.stmt]:
        """These, and each that uses a name which one of them binds."""
        found = set(pending := list(statements))
        users = dict(self._users)
        for statement in pending:
            new = {user for name in names_bound([statement]) for user in users.pop(name, ())} - found
            found |= new
            pending += new
        return found

    @cached_property
    def _users(self) -> dict[str, list[ast.stmt]]:
        users: dict[str, list[ast.stmt]] = defaultdict(list)
        for statement in self._statements:
            for name in self._uses(statement):
                users[name].append(statement)
        return users

    def _acts(self, statement: ast.stmt) -> bool:
        """Whether it may do more than bind its own name. A declaration does only by way of the program's own code."""
        if not isinstance(statement, Declaration):
            return not isinstance(statement, (*_IMPORTS, ast.Pass)) and not is_docstring(statement)
        evaluated = list(statement.decorator_list)
        if isinstance(statement, ast.ClassDef):
            evaluated += [each.value for each in statement.keywords] + statement.bases * self._watches_subclasses
            is_more = (not isinstance(each, Declaration | ast.Pass) for each in statement.body)
            if any(more and _calls_in(each) for more, each in zip(is_more, statement.body, strict=True)):
                return True
        binders = (it for each in evaluated for name in names_used(each) for it in self._binders.get(name, ()))
        return any(not isinstance(each, _IMPORTS) for each in binders)

    @cached_property
    def _watches_subclasses(self) -> bool:
        classes = [each for each in self._statements if isinstance(each, ast.ClassDef)]
        methods = (getattr(it, "name", "") for each in classes for it in each.body)
        return "__init_subclass__" in methods or any(each.keywords for each in classes)

    def _touches(self, statement: ast.stmt, names: Collection[str], kept: Collection[ast.stmt]) -> bool:
        """Whether its own code can get at something that the kept code may later see changed."""
        nodes = list(ast.walk(statement))
        if statement in kept and isinstance(statement, Declaration) and may_keep_state(statement):
            return True
        if any(name_of(each) in library.SETTINGS | _REACH_ANY_NAME for each in nodes if isinstance(each, ast.expr)):
            return True
        shared = self._uses(statement).intersection(names)
        assigned = {name for each in nodes if isinstance(each, ast.Global) for name in each.names}
        callees = {each.func for each in nodes if isinstance(each, ast.Call)}
        references = (each for each in nodes if isinstance(each, ast.Name | ast.Attribute))
        handled = {name_of(each) for each in references if each not in callees}
        return not shared.isdisjoint([*assigned, *_changed_by(nodes)]) or any(
            _can_change(binder, is_handled=name in handled) for name in shared for binder in self._binders.get(name, ())
        )

    def _is_a_trial(self, statement: ast.stmt, names: Collection[str]) -> bool:
        if isinstance(statement, Declaration) or any(each in names for each in _changed_by(in_scope([statement]))):
            return False
        return statement in self._trials

    @cached_property
    def _trials(self) -> set[ast.stmt]:
        others = [each for each in self._statements if getattr(each, "name", "") not in self._asked]
        calling = (each for each in others if any(map(self._calls_what_is_asked, _calls_in(each))))
        return self._leading_to(calling) | set(filter(_only_reports, others))

    def _calls_what_is_asked(self, call: ast.Call) -> bool:
        return name_of(call.func) in self._asked or root_of(call.func) in self._asked


def is_main_guard(statement: ast.stmt) -> bool:
    """One that does nothing when its module is imported."""
    match statement:
        case ast.If(test=ast.Compare(ops=[ast.Eq()]) as test, orelse=[]):
            return "__name__" in map(name_of, (test.left, *test.comparators))
    return False


def does_something(statement: ast.stmt) -> bool:
    """Whether a reader would expect it to run, and so should be told if it does not."""
    is_inert = isinstance(statement, (Declaration, *_IMPORTS, ast.Pass)) or is_docstring(statement)
    is_a_constant = isinstance(statement, ast.Assign | ast.AnnAssign) and not _calls_in(statement)
    return not (is_inert or is_a_constant or is_main_guard(statement))


def _only_reports(statement: ast.stmt) -> bool:
    call = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(statement, ast.Assert) or (isinstance(call, ast.Call) and name_of(call) == "print")


def _calls_in(statement: ast.stmt) -> Sequence[ast.Call]:
    return [each for each in ast.walk(statement) if isinstance(each, ast.Call)]


def _changed_by(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names to whose items or attributes they assign."""
    parts = (each for each in nodes if isinstance(each, ast.Subscript | ast.Attribute))
    return (root_of(each) for each in parts if not isinstance(each.ctx, ast.Load))


def _can_change(binder: ast.stmt, *, is_handled: bool) -> bool:
    """Whether what it binds can be changed by code that names it. To call a function or a class does not change it."""
    if isinstance(binder, Declaration):
        return is_handled
    return not isinstance(binder, _IMPORTS) and not is_immutable(getattr(binder, "value", binder))
