"""The Frontend for Java."""

from collections.abc import Mapping, Sequence

from mutators.syntax import LOOPS, Edit, Node
from mutators.writing import without_keyword
from questioner.engine.languages.design import Design
from questioner.engine.languages.frontend import JvmFrontend, MemberOwner
from questioner.engine.languages.java import skeletons, syntax
from questioner.engine.languages.java.advice import advice
from questioner.engine.languages.java.assembly import JavaAssembler
from questioner.engine.languages.java.features import features
from questioner.engine.languages.java.notation import JavaNotation
from questioner.engine.languages.java.style import style_violations
from questioner.engine.languages.submission import Assembly, AssemblySpec
from questioner.model.interface import Interface, Kind
from questioner.model.plan import Binding
from questioner.model.shapes import Facts, MemberShape

_ONE_PATH = frozenset(("if", "catch", "throw", "assert", "lambda", *LOOPS))


class JavaFrontend(JvmFrontend):
    name = "java"
    suffix = ".java"
    linter = "checkstyle"
    test_imports = (
        *("org.junit.jupiter.api.*", "static org.junit.jupiter.api.Assertions.*"),
        *("org.junit.jupiter.params.*", "org.junit.jupiter.params.provider.*"),
        *("org.junit.Assert", "com.google.common.truth.Truth"),
    )
    notation = JavaNotation()

    def assemble(self, files: Mapping[str, str], spec: AssemblySpec) -> Assembly:
        return JavaAssembler(spec, lambda text: self.parse(text, spec.environment)).assemble(files)

    def bind(self, interface: Interface, kind: Kind, facts: Facts, code: Assembly | None = None) -> Binding:
        return Design(self, interface, kind, facts, code).bind()

    def owners(self, facts: Facts, class_name: str) -> list[MemberOwner]:
        return [MemberOwner(shape) for shape in facts.classes if shape.name == class_name]

    def is_written(self, member: MemberShape, owners: Sequence[MemberOwner]) -> bool:
        return True

    def is_not_null(self, parameter: Node) -> bool:
        return any(mark["annotation_type"].name == "NotNull" for mark in parameter.annotations)

    def template_imports(self, own: Sequence[str], asked: Sequence[str]) -> list[str]:
        """No map can be walked without Set."""
        return [*own, *asked, *(["java.util.Set"] if "java.util.Map" in (*own, *asked) else [])]

    def opened(self, declaration: Node) -> list[Edit]:
        return list(without_keyword("final", declaration.all("modifiers")))

    def paths(self, node: Node) -> int:
        if node.kind == "method":
            return 1 + max(0, 2 * len(node.all("throws")) - 1)
        if node.kind == "case":
            return int(any(label.kind != "default_case_label" for label in node.all("labels")))
        if node.kind == "conditional" or (node.kind == "binary" and node.name in ("&&", "||")):
            return int(node.enclosing("method", "lambda", "block") is not None)
        return int(node.kind in _ONE_PATH)

    parse = staticmethod(syntax.parse)
    typed_tree = staticmethod(syntax.typed_tree)
    style_violations = staticmethod(style_violations)
    features = staticmethod(features)
    advice = staticmethod(advice)
    skeletons = skeletons
    stub = staticmethod(skeletons.stub)
