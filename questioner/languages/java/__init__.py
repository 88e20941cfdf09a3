"""Java."""

from collections.abc import Mapping, Sequence

from jvm_bridge.javac import javac
from jvm_bridge.plan import Binding
from jvm_bridge.program import CompileError, Program
from jvm_bridge.shapes import Facts, MemberShape
from jvm_bridge.syntax import LOOPS, Node, Source, SyntaxTree
from questioner.interface import Interface, Kind
from questioner.languages.base import Assembly, Environment, Frame, Home, Notation
from questioner.languages.design import Design
from questioner.languages.java import skeletons
from questioner.languages.java.advice import advice
from questioner.languages.java.assembly import assemble
from questioner.languages.java.notation import JavaNotation
from questioner.results import LanguageName

_ONE_PATH = frozenset(("if", "catch", "throw", "assert", "lambda", *LOOPS))


class Java:
    name: LanguageName = "java"
    suffix = ".java"
    notation: Notation = JavaNotation()
    gate_lists: tuple[str, ...] = ()
    basic_packages: tuple[str, ...] = ()

    def parse(self, text: str, environment: Environment) -> SyntaxTree:
        return javac(environment.release, environment.libraries).parse(text)

    def typed_tree(self, source: Source, environment: Environment) -> SyntaxTree:
        return javac(environment.release, environment.libraries, for_authors=True).typed_tree(
            source, environment.common
        )

    def assemble(self, files: Mapping[str, str], frame: Frame) -> Assembly:
        return assemble(files, frame, lambda text: self.parse(text, frame.environment))

    def compile(self, sources: Sequence[Source], environment: Environment, *, for_authors: bool = False) -> Program:
        # Common code may carry the author's annotations. The gate keeps submissions from using them.
        compiler = javac(
            environment.release, environment.libraries, for_authors=for_authors or bool(environment.common)
        )
        return compiler.compile(sources, environment.common, environment.common_program)

    def compile_each(self, sources: Sequence[Source], environment: Environment) -> list[Program | None]:
        """One after another in the warm compiler: a single task would need renamed classes and a second pass."""
        programs: list[Program | None] = []
        for source in sources:
            try:
                programs.append(self.compile([source], environment))
            except CompileError:
                programs.append(None)
        return programs

    def bind(self, interface: Interface, kind: Kind, facts: Facts) -> Binding:
        return Design(self, interface, kind, facts).bind()

    def homes(self, facts: Facts, class_name: str) -> list[Home]:
        return [Home(shape) for shape in facts.classes if shape.name == class_name]

    def is_written(self, member: MemberShape, homes: Sequence[Home]) -> bool:
        return True

    def is_not_null(self, parameter: Node) -> bool:
        return any(mark["annotation_type"].name == "NotNull" for mark in parameter.annotations)

    def paths(self, node: Node) -> int:
        if node.kind == "method":
            return 1 + max(0, 2 * len(node.all("throws")) - 1)
        if node.kind == "case":
            return int(any(label.kind != "default_case_label" for label in node.all("labels")))
        if node.kind == "conditional" or (node.kind == "binary" and node.name in ("&&", "||")):
            return int(node.enclosing("method", "lambda", "block") is not None)
        return int(node.kind in _ONE_PATH)

    advice = staticmethod(advice)
    fixed_parameters_skeleton = staticmethod(skeletons.fixed_parameters)
    random_type_skeleton = staticmethod(skeletons.random_type)
    stub = staticmethod(skeletons.stub)
