"""The seam between Questioner and a language."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from mutators.syntax import Edit, Fault, Node, SyntaxTree
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.submission import Assembly, AssemblySpec, Unit
from questioner.model.interface import Interface, Kind
from questioner.model.languages import LanguageName, Source
from questioner.model.operations import Operation
from questioner.model.plan import Binding, Member
from questioner.model.shapes import ClassShape, Facts, MemberShape, TypeShape
from questioner.model.values import Value


class MemberOwner(NamedTuple):
    """A compiled class that holds some of a program's members."""

    shape: ClassShape
    holder: Member | None = None
    """Set where its instance methods stand in for static ones."""


class Notation(Protocol):
    """How students of a language write things."""

    def type(self, shape: TypeShape) -> str: ...

    def value(self, value: Value, names: Mapping[int, str]) -> str: ...

    def result(self, value: Value, names: Mapping[int, str]) -> str: ...

    def call(self, operation: Operation, class_name: str, receiver: str | None, arguments: Sequence[str]) -> str: ...

    def binding(self, name: str, shape: TypeShape, expression: str) -> str: ...

    def declaration(self, member: MemberShape, class_name: str, *, with_modifiers: bool) -> str: ...

    def header(self, shape: ClassShape) -> str: ...

    def sentence(self, text: str) -> str:
        """One about the inputs, which has its code in Java's words."""


class Skeletons(Protocol):
    """Hooks for an author to paste and fill in."""

    def fixed_parameters(self, name: str, operation: Operation) -> str: ...

    def precondition(self, name: str, operation: Operation, condition: str) -> str: ...

    def check(self, operation: Operation) -> str: ...

    def random_type(self, shape: TypeShape) -> str: ...


class Frontend(Protocol):
    """Reads and writes one language's source. Running it is a Runtime's job."""

    name: LanguageName
    suffix: str
    linter: str
    test_imports: tuple[str, ...] = ()
    """Supplied to students' tests."""
    notation: Notation
    skeletons: Skeletons
    basic_packages: tuple[str, ...] = ()
    """Packages that the language uses without being asked to."""

    def parse(self, text: str, environment: Environment) -> SyntaxTree: ...

    def typed_tree(self, source: Source, environment: Environment) -> SyntaxTree:
        """With types, where the compiler offers them."""
        return self.parse(source.text, environment)

    def assemble(self, files: Mapping[str, str], spec: AssemblySpec) -> Assembly:
        """Raises Unparsable or WrongShape."""

    def bind(self, interface: Interface, kind: Kind, facts: Facts, code: Assembly | None = None) -> Binding:
        """Checks a program's design and finds its operations. Raises WrongShape."""

    def paths(self, node: Node) -> int:
        """A node's share of cyclomatic complexity. A method's is the sum over all of its nodes."""

    def is_choice(self, node: Node) -> bool:
        """Whether the node decides what runs next."""
        return self.paths(node) > 0

    def style_violations(self, unit: Unit) -> Iterator[Fault]:
        """By the student's own lines. Each one's code is the linter's name for the rule."""

    def advice(self, fault: Fault) -> str | None:
        """A hint for a compile error that beginners find cryptic."""


class JvmFrontend(Frontend, Protocol):
    """What is also asked of a language that compiles to classes."""

    def owners(self, facts: Facts, class_name: str) -> list[MemberOwner]:
        """Where the members written in or for one class end up. The class itself, if it exists, is first."""

    def is_written(self, member: MemberShape, owners: Sequence[MemberOwner]) -> bool:
        """Whether a control class's member is one that its author would call their own, or just plumbing."""

    def is_not_null(self, parameter: Node) -> bool: ...

    def template_imports(self, own: Sequence[str], asked: Sequence[str]) -> list[str]:
        """What students need not import, given the reference's imports and those that the author asked for."""

    def opened(self, declaration: Node) -> list[Edit]:
        """Edits that let a class be extended."""

    def features(self, node: Node) -> Iterator[str]:
        """The name of each feature that one node uses."""

    def stub(self, header: str, method: Node) -> str:
        """Starter code: the method with a body that only compiles."""
