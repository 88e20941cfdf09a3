"""Which of a submission's code belongs to each part, and which parts call which."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property

from mutators.nodes import statements_of
from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.grading.attempt import Submission
from questioner.engine.grading.parts.members import PartShape
from questioner.engine.languages.submission import Place
from questioner.model.shapes import CONSTRUCTOR

_VIEWS = ("size", "len", "isEmpty", "clone", "copy", "copyOf", "list", "toList", "toMutableList")
_ITSELF = ("this", "self", "super", "super()", "cls", "other")
_JUDGED_BY = (("hashCode", "equals"), ("__hash__", "__eq__"))
"""A hash is right if it is the same for objects that are equal."""


class Code:
    """Names stand in for declarations, so a call may be taken for one of several methods."""

    def __init__(self, submission: Submission, parts: Collection[PartShape]) -> None:
        self._submission, self._parts = submission, parts
        members = (each for each in submission.assembly.walk("method", "variable") if not each.enclosing("method"))
        self._methods = [each for each in members if each.kind == "method" or _bodies(each)]
        """With Kotlin's properties whose accessors have code."""
        self.reached_from = cache(self._reached_from)

    def methods_of(self, part: PartShape) -> list[Node]:
        namesakes = [each for each in self._methods if each.name in (part.method, *part.accessors)]
        own = [each for each in namesakes if _class_of(each) == part.class_name]
        return own or ([] if part.method == CONSTRUCTOR else namesakes)

    def declares(self, part: PartShape) -> bool:
        return bool(self.methods_of(part)) or (bool(part.accessors) and part.method in self._fields)

    def _reached_from(self, part: PartShape) -> list[Node]:
        """Its own methods, and all that they call."""
        reached = self.methods_of(part)
        for method in reached:
            names = list(method.walk("identifier", "select", "member_reference", "type"))
            reached += [each for each in self._methods if each not in reached and _calls(names, method, each)]
        return reached

    def called_by(self, part: PartShape) -> list[PartShape]:
        reached = set(self.reached_from(part))
        reached.update(each for each in self._methods if (part.method, each.name) in _JUDGED_BY)
        return [each for each in self._parts if each != part and not reached.isdisjoint(self.methods_of(each))]

    @cached_property
    def run_by_constructors(self) -> set[PartShape]:
        constructors = [each for each in self._parts if each.method == CONSTRUCTOR]
        return {*constructors, *(called for each in constructors for called in self.called_by(each))}

    def is_written_on(self, part: PartShape, place: Place) -> bool:
        return any(each in self.methods_of(part) for each in self._nodes_on(place))

    def _nodes_on(self, place: Place) -> list[Node]:
        """Its classes, methods and variables."""
        units = (each for each in self._submission.assembly.units if each.label == place.file)
        nodes = (each for unit in units for each in unit.walk("method", "variable", *TYPE_DECLARATIONS))
        return [each for each in nodes if place.line in each.tree.lines_of(each.span)]

    def owners_of(self, place: Place) -> list[PartShape]:
        """The part that a line is in, or those that call its helper. What is in no method makes an object."""
        nodes = self._nodes_on(place)
        if methods := [each for each in nodes if each in self._methods]:
            own = [each for each in self._parts if methods[-1] in self.methods_of(each)]
            return own or [each for each in self._parts if methods[-1] in self.reached_from(each)]
        return self.constructors_of([each.name for each in nodes if each.kind in TYPE_DECLARATIONS])

    def is_a_stub(self, part: PartShape) -> bool:
        """It looks at nothing, and changes nothing."""
        statements = self._statements(part)
        working = (each for each in statements if each.kind not in ("throw", "docstring"))
        is_idle = not any(any(each.walk("identifier", "select", "call")) for each in working)
        return is_idle and part.method != CONSTRUCTOR and bool(self.methods_of(part))

    def only_reads_a_field(self, part: PartShape) -> bool:
        """As an attribute or a property without code of its own does."""
        statements = [each for each in self._statements(part) if each.kind != "docstring"]
        values = [each.get("expression") if each.kind == "return" else each for each in statements]
        return len(values) <= 1 and all(each and _is_a_plain_view(each) for each in values)

    def ignores_a_parameter(self, part: PartShape) -> bool:
        for method in (each for each in self.methods_of(part) if each.get("body")):
            used = {"self", "cls", *(each.name for each in method["body"].walk("identifier"))}
            if not used.issuperset(each.name for each in method.all("parameters")):
                return True
        return False

    def constructors_of(self, class_names: Collection[str]) -> list[PartShape]:
        return [each for each in self._parts if each.method == CONSTRUCTOR and each.class_name in class_names]

    def fields_of(self, part: PartShape) -> set[str]:
        """Those that it reads or writes. An attribute without code of its own is one."""
        names = {each.name for method in self.reached_from(part) for each in method.walk("identifier", "select")}
        return (names or {part.method}) & self._fields.keys()

    def reads_an_unset_field(self, part: PartShape) -> bool:
        return not all(self._fields[name] for name in self.fields_of(part))

    def uses_a_shared_field(self, part: PartShape) -> bool:
        """One of the class's own that is no constant, as a static one or Python's class attribute is."""
        members = [each for each in self._submission.assembly.walk("variable", "assignment") if each.is_in("class")]
        shared = {each.name for each in members if "static" in each.keywords}
        shared.update(each["variable"].name for each in members if each.kind == "assignment")
        return any(not name.isupper() for name in shared & self.fields_of(part))

    @cached_property
    def _fields(self) -> dict[str, bool]:
        """By name, whether any code gives it a value."""
        nodes = list(self._submission.assembly.walk("variable", "identifier", "select"))
        declared = [each for each in nodes if each.kind == "variable" and each.is_in(*TYPE_DECLARATIONS)]
        attributes = [each for each in nodes if each.kind == "select" and each["expression"].text == "self"]
        given = {each.name for each in declared if each.get("initializer") or not each.is_in("class")}
        given.update(each.name for each in nodes if each.kind != "variable" and _is_assigned(each))
        names = {each.name for each in (*declared, *attributes)} - {each.name for each in self._methods if attributes}
        return {name: name in given for name in names}

    def has_branches(self, part: PartShape) -> bool:
        paths = self._submission.language.paths
        return any(sum(map(paths, method.walk())) > 1 for method in self.methods_of(part))

    def _statements(self, part: PartShape) -> Iterable[Node]:
        return [each for method in self.methods_of(part) for body in _bodies(method) for each in statements_of(body)]


def _bodies(member: Node) -> list[Node]:
    return [body for each in (member, *member.all("accessors")) for body in each.all("body")]


def _class_of(method: Node) -> str:
    owner = method.enclosing(*TYPE_DECLARATIONS)
    return owner.name if owner else ""


def _calls(names: Iterable[Node], caller: Node, method: Node) -> bool:
    """Within one class it must be on the same object, since `items.size()` is no call of the class's own `size`."""
    is_beside = _class_of(method) == _class_of(caller)
    if method.name == CONSTRUCTOR:
        makes = (each for each in names if each.role == "callee" or each.enclosing("new"))
        return not is_beside and any(each.name == _class_of(method) for each in makes)
    for use in (each for each in names if each.name == method.name):
        if use.kind == "select" and (not is_beside or use["expression"].text in _ITSELF):
            return True
        is_run = use.role == "callee" or method.kind == "variable"
        if use.kind == "member_reference" or (use.kind == "identifier" and is_run):
            return True
    return False


def _is_assigned(use: Node) -> bool:
    target = use.parent if use.is_in("new_array") and use.parent else use  # As in `self.x, self.y = 0, 0`.
    return target.role == "variable" or target.is_in("unary")


def _is_a_plain_view(value: Node) -> bool:
    """A field, its size, or a copy of it."""
    if value.kind == "new" or (value.kind == "call" and value["callee"].name in _VIEWS):
        return all(map(_is_a_plain_view, value.all("arguments")))
    return value.kind in ("identifier", "select")
