"""What a Python program declares and imports, told from its syntax."""

import ast
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal

from questioner.engine.execution.python.instrumenting import Function
from questioner.model.plan import MODULE
from questioner.model.shapes import (
    CONSTRUCTOR,
    OBJECT,
    STRING,
    ClassShape,
    Facts,
    LibraryUse,
    MemberShape,
    Modifier,
    TypeShape,
)
from questioner.python_host.programs import library
from questioner.python_host.programs.modules import Modules, module_name

SET = "set"
"""The owner of the use that a program makes of sets, whose order means nothing."""
ANY_MEMBER = "*"
"""The name of a field which says that a class or module may have members that its syntax does not show."""

UNBOUND = TypeShape("class", "unbound")
"""The result of a method that has no parameter at all, and so none for its object."""

_CLOCK_OWNERS = ("datetime", "date", "random")
_PLAIN_DECORATORS = frozenset(("cache", "lru_cache", "staticmethod", "classmethod", "abstractmethod", "override"))
_KEEP_NOTHING = frozenset(("property", "setter", "staticmethod", "classmethod", "correct", "efficient", "weight"))
_STATE = MemberShape(name="$state", modifiers=Modifier.STATIC, descriptor="", type=OBJECT, parameters=())
_USING = frozenset((ast.Name, ast.Set, ast.SetComp, ast.Import, ast.ImportFrom, ast.Attribute, ast.alias))
_IMMUTABLE = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple, ast.Lambda, ast.operator, ast.unaryop, ast.expr_context)


def facts_of(modules: Mapping[str, ast.Module], given: Collection[str]) -> Facts:
    """`modules` are by file. `given` are the names of the question's own modules."""
    nodes = {file: _nodes_of(tree) for file, tree in modules.items()}
    files = {each: file for file, tree in modules.items() for each in _unconditionally(tree.body)}
    state = [_STATE] if any(map(_may_keep_state, nodes.values())) else []
    module = _shape(MODULE, list(files), ["", *modules][-1], state)
    classes = [_class(each, file) for each, file in files.items() if isinstance(each, ast.ClassDef)]
    uses = _library_uses(nodes, given)
    first_uses = {(use.owner, use.name): use for use in sorted(uses, key=lambda use: -use.line)}
    size = sum(map(_size, (node for own in nodes.values() for node in own)))
    return Facts(classes=(module, *reversed(classes)), references=tuple(reversed(first_uses.values())), size=size)


def library_uses(modules: Mapping[str, ast.Module], given: Collection[str]) -> Iterator[LibraryUse]:
    """Every one, where the facts have only the first of each."""
    return _library_uses({file: _nodes_of(tree) for file, tree in modules.items()}, given)


def _library_uses(nodes: Mapping[str, Sequence[ast.AST]], given: Collection[str]) -> Iterator[LibraryUse]:
    known = Modules([*given, *(map(module_name, nodes) if len(nodes) > 1 else ())])
    uses = (use for file, own in nodes.items() for use in _uses(own, file))
    return (use for use in uses if use.use == "bootstrap" or not known.find(use.owner, module_name(use.file)))


def reaches_files(use: LibraryUse) -> bool:
    return use.owner in library.FOR_FILES or (use.owner, use.name) == ("builtins", "open")


def is_allowed(use: LibraryUse, *, in_tests: bool) -> bool:
    if use.owner == SET or library.is_numpy(use.owner):
        return True
    if use.owner == "builtins":
        return not use.name
    if in_tests and (use.owner in library.FOR_TESTS or use.owner.partition(".")[0] not in sys.stdlib_module_names):
        return True  # What is no library stands for the solution.
    if use.owner in library.MEMBERS and use.name:
        return use.name in library.MEMBERS[use.owner]
    return use.owner in library.MODULES and use.name not in library.CLOCKS


def name_of(node: ast.expr) -> str:
    """The last name in `a`, `a.b`, `a.b()` or `a.b[c]`."""
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", "") or getattr(node, "attr", "")


def target_of(assignment: ast.Assign | ast.AnnAssign) -> ast.expr:
    """The first, if it has several."""
    return assignment.target if isinstance(assignment, ast.AnnAssign) else assignment.targets[0]


def _nodes_of(tree: ast.AST) -> list[ast.AST]:
    """As `ast.walk` gives them, but for the third of them that only say whether a name is read or written."""
    nodes = [tree]
    for node in nodes:
        for held in map(node.__getattribute__, node._fields):
            if type(held) is list:
                nodes += [each for each in held if isinstance(each, ast.AST)]
            elif isinstance(held, ast.AST) and not isinstance(held, ast.expr_context):
                nodes.append(held)
    return nodes


def _unconditionally(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """With those inside an `if` or a `try`, as if all of them ran."""
    for statement in statements:
        if isinstance(statement, ast.If | ast.Try):
            yield from _unconditionally([*statement.body, *statement.orelse])
        else:
            yield statement


def _class(node: ast.ClassDef, file: str) -> ClassShape:
    stored = (each for each in ast.walk(node) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store))
    names = [each.attr for each in stored]
    if any(name_of(each) in ("__getattr__", "setattr") for each in ast.walk(node) if isinstance(each, ast.Call)):
        names.append(ANY_MEMBER)
    if node.decorator_list:  # As a dataclass is given these.
        names += [CONSTRUCTOR, "__repr__"]
    shape = _shape(node.name, list(_unconditionally(node.body)), file, list(map(_field, names)))
    return shape.model_copy(update={"interfaces": tuple(TypeShape("class", name_of(base)) for base in node.bases)})


def _shape(name: str, statements: Sequence[ast.stmt], file: str, fields: Sequence[MemberShape]) -> ClassShape:
    """Of two members with one name, the later counts."""
    members = {each.name: each for each in fields}
    for statement in statements:
        if isinstance(statement, Function):
            method = _function(statement, is_method=name != MODULE)
            members[method.name] = method
        elif not isinstance(statement, ast.ClassDef):
            members |= {each: _field(each) for each in _bound_by(statement)}
    return ClassShape(
        name=name,
        modifiers=Modifier.PUBLIC,
        file=file,
        interfaces=(),
        variables=(),
        fields=tuple(each for each in members.values() if each.is_field),
        methods=tuple(each for each in members.values() if not each.is_field),
        components=(),
        is_file=name == MODULE,
    )


def _bound_by(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias) and node.name != "*":
            yield node.asname or node.name


def _field(name: str) -> MemberShape:
    return MemberShape(name=name, modifiers=Modifier.PUBLIC, descriptor="", type=STRING, parameters=())


def _function(node: Function, *, is_method: bool) -> MemberShape:
    """Its descriptor is its parameters as written. Those that have default values are counted in `defaults`."""
    decorators = set(map(name_of, node.decorator_list))
    name = CONSTRUCTOR if node.name == "__init__" else node.name
    if not decorators <= _PLAIN_DECORATORS or node.name == "__getattr__":
        return _field(ANY_MEMBER if node.name == "__getattr__" else name)
    arguments = node.args
    positional, is_bound = [*arguments.posonlyargs, *arguments.args], is_method and "staticmethod" not in decorators
    names = [each.arg for each in (*positional, *arguments.kwonlyargs)]
    optional = len(arguments.defaults) + sum(each is not None for each in arguments.kw_defaults)
    is_static = not is_method or bool(decorators & {"staticmethod", "classmethod"})
    takes_any = bool(arguments.vararg or arguments.kwarg)
    return MemberShape(
        name=name,
        modifiers=Modifier.PUBLIC | Modifier.STATIC * is_static | Modifier.VARARGS * takes_any,
        descriptor=f"({', '.join(names)})",
        type=OBJECT if names or not is_bound else UNBOUND,
        parameters=(OBJECT,) * (len(names) - is_bound),
        line=node.lineno,
        defaults=tuple(range(1, optional + 1)),
    )


def may_keep_state(declaration: ast.stmt) -> bool:
    return _may_keep_state(_nodes_of(ast.Module([declaration], [])))


def _may_keep_state(nodes: Sequence[ast.AST]) -> bool:
    """It errs toward yes, which only makes a program load more often."""
    inner = nodes[1:]
    bodies = [each.body for each in nodes if isinstance(each, ast.Module | ast.ClassDef)]
    for statement in (each for body in bodies for each in body):
        is_declaration = isinstance(statement, Function | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Pass)
        if not is_declaration and not is_immutable(getattr(statement, "value", statement)):
            return True
    declared = {each.name for each in inner if isinstance(each, Function | ast.ClassDef)} | {"cls", "type", "__class__"}
    for node in inner:
        if isinstance(node, ast.Global) or (isinstance(node, Function) and _remembers(node)):
            return True
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and name_of(node.value) in declared:
            return True
    return False


def _remembers(function: Function) -> bool:
    is_wrapped = not set(map(name_of, function.decorator_list)) <= _KEEP_NOTHING
    return is_wrapped or not all(map(is_immutable, (*function.args.defaults, *function.args.kw_defaults)))


def is_immutable(value: ast.AST | None) -> bool:
    return value is None or all(isinstance(node, _IMMUTABLE) for node in ast.walk(value))


def _uses(nodes: Sequence[ast.AST], file: str) -> Iterator[LibraryUse]:
    def use(node: ast.stmt | ast.expr | ast.alias, owner: str, name: str = "") -> LibraryUse:
        kind: Literal["bootstrap", "member", "class"] = "bootstrap" if owner == SET else "member" if name else "class"
        return LibraryUse(use=kind, owner=owner, declarer=owner, name=name, descriptor="", file=file, line=node.lineno)

    aliases = (each for node in nodes if isinstance(node, ast.Import) for each in node.names)
    modules = {each.asname or each.name: each.name for each in aliases}
    imported = {*modules.values(), *(node.module for node in nodes if isinstance(node, ast.ImportFrom))}
    has_numpy = any(each and library.is_numpy(each) for each in imported)
    for node in (each for each in nodes if type(each) in _USING):
        match node:
            case ast.Name(id=name) if name in library.FORBIDDEN_BUILTINS and not _is_rebound(name, nodes):
                yield use(node, "builtins", name)
            case ast.Name(id="set" | "frozenset") | ast.Set() | ast.SetComp():
                yield use(node, SET)
            case ast.Import():
                yield from (use(node, each.name) for each in node.names)
            case ast.ImportFrom(module=str() as owner, level=0):
                members = (each.name for each in node.names if each.name != "*" and owner in library.MEMBERS)
                yield from (use(node, owner, name) for name in ("", *members))
            case ast.Attribute(attr=name) if name in library.FORBIDDEN_ATTRIBUTES:
                yield use(node, "builtins", name)
            case ast.Attribute(attr=name, value=ast.Name(id=owner)) if modules.get(owner) in library.MEMBERS:
                yield use(node, modules[owner], name)
            case ast.Attribute(attr="random") | ast.alias(name="random") if has_numpy:
                yield use(node, "numpy.random")
            case ast.Attribute(attr=name) if name in library.CLOCKS and name_of(node.value) in _CLOCK_OWNERS:
                yield from (use(node, module, name) for module in ("datetime", "random") if module in imported)


def _is_rebound(name: str, nodes: Sequence[ast.AST]) -> bool:
    """As a count of brackets that is called `open` is."""
    return any(
        (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.arg) and node.arg == name)
        or (isinstance(node, Function | ast.alias) and node.name == name)
        for node in nodes
    )


def _size(node: ast.AST) -> int:
    """About what the node compiles to. A docstring is free."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return -_size(node.value)
    if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes | int):
        return 1 + (node.value.bit_length() // 64 if isinstance(node.value, int) else len(node.value) // 8)
    return isinstance(node, ast.expr | ast.stmt)
