"""One of the author's classes: what kind it is, and the shape from which values of it are made."""

import ast
import builtins
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from questioner.engine.authoring.python.hints import Shapes, required
from questioner.engine.authoring.python.signatures import Parameter, Signatures
from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of
from questioner.model.shapes import CONSTRUCTOR, OBJECT, RECORD, VOID, ClassShape, MemberShape, Modifier, TypeShape


@dataclass
class HintedClass:
    lineage: Sequence[ast.ClassDef]
    """It, and then those of its ancestors that are the author's."""
    signatures: Signatures
    shapes: Shapes

    @property
    def node(self) -> ast.ClassDef:
        return self.lineage[0]

    @property
    def name(self) -> str:
        return self.node.name

    @cached_property
    def ancestors(self) -> list[str]:
        return [name_of(base) for each in self.lineage for base in each.bases]

    @property
    def is_enum(self) -> bool:
        return any(name.endswith(("Enum", "Flag")) for name in self.ancestors)

    @property
    def is_exception(self) -> bool:
        known = (getattr(builtins, name, None) for name in self.ancestors)
        return any(isinstance(each, type) and issubclass(each, BaseException) for each in known)

    @property
    def is_abstract(self) -> bool:
        methods = {
            each.name: each for shape in reversed(self.lineage) for each in shape.body if isinstance(each, Function)
        }
        return "Protocol" in map(name_of, self.node.bases) or any(map(_is_abstract, methods.values()))

    @property
    def is_record(self) -> bool:
        """Its constructor is made from the fields that it lists."""
        is_dataclass = "dataclass" in map(name_of, self.node.decorator_list) and self.constructor is None
        return is_dataclass or not {"NamedTuple", "TypedDict"}.isdisjoint(self.ancestors)

    @property
    def changes_itself(self) -> bool:
        methods = (each for shape in self.lineage for each in shape.body if isinstance(each, Function))
        return any(_changes_its_object(each) for each in methods if each.name not in ("__init__", "__post_init__"))

    @property
    def has_fields(self) -> bool:
        return self.is_record or self.constructor is not None or self.changes_itself

    @cached_property
    def constructor(self) -> Function | None:
        methods = (each for shape in self.lineage for each in shape.body if isinstance(each, Function))
        return next((each for each in methods if each.name == "__init__"), None)

    @cached_property
    def parameters(self) -> list[Parameter]:
        if self.is_record:
            return self.signatures.listed_fields(self.lineage)
        return self.signatures.parameters(self.constructor, self.node) if self.constructor else []

    @cached_property
    def fields(self) -> list[Parameter]:
        if self.constructor is None or self.is_exception:
            return self.parameters if self.is_record else []
        return list({each.name: each for each in self.signatures.stored_fields(self.constructor, self.node)}.values())

    def shape(self, parents: Sequence[str], *, is_a_value: bool) -> ClassShape:
        is_made = not (self.is_enum or self.is_exception or self.is_abstract)
        fields = tuple(self._field(each) for each in self.fields) if is_made else ()
        types = tuple(self._field(each).type for each in self.parameters if not each.is_keyword) if is_made else ()
        constructor = MemberShape(
            name=CONSTRUCTOR, modifiers=Modifier.PUBLIC, descriptor="()", type=VOID, parameters=types
        )
        is_record = self.is_record and is_a_value
        return ClassShape(
            name=self.name,
            modifiers=Modifier.PUBLIC
            | Modifier.ENUM * self.is_enum
            | Modifier.ABSTRACT * (not is_made and not self.is_enum),
            superclass=RECORD if is_record and not any(each.type.mentions(self.name) for each in fields) else OBJECT,
            interfaces=tuple(TypeShape("class", name) for name in parents),
            variables=(),
            fields=self._constants if self.is_enum else fields,
            methods=(constructor,),
            components=fields if is_record else (),
        )

    @property
    def _constants(self) -> tuple[MemberShape, ...]:
        names = (name_of(each.targets[0]) for each in self.node.body if isinstance(each, ast.Assign))
        own = TypeShape("class", self.name)
        return tuple(
            MemberShape(name=name, modifiers=Modifier.ENUM, descriptor="", type=own, parameters=())
            for name in names
            if not name.startswith("_")
        )

    def _field(self, field: Parameter) -> MemberShape:
        """It is final, since its object is made by the constructor alone."""
        holds_its_kind = self.shapes.shape(required(field.hint)).mentions(self.name)
        shape = self.shapes.shape(required(field.hint) if holds_its_kind else field.hint)
        access = Modifier.PRIVATE if field.name.startswith("_") else Modifier.PUBLIC
        return MemberShape(name=field.name, modifiers=access | Modifier.FINAL, descriptor="", type=shape, parameters=())


def _is_abstract(method: Function) -> bool:
    last = method.body[-1]
    refuses = isinstance(last, ast.Raise) and last.exc is not None and name_of(last.exc) == "NotImplementedError"
    return (refuses and len(method.body) < 3) or "abstractmethod" in map(name_of, method.decorator_list)


def _changes_its_object(method: Function) -> bool:
    for node in ast.walk(method):
        is_stored = isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load)
        is_a_command = (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
            and ast.unparse(node.value.func).count(".") > 1
        )
        if (is_stored or is_a_command) and ast.unparse(node).startswith("self."):
            return True
    return False
