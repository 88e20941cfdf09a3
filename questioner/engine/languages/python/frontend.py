"""The Frontend for Python."""

from collections.abc import Mapping

from mutators.syntax import Fault, Node, SyntaxTree
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.frontend import Notation
from questioner.engine.languages.python import assembly, design, skeletons
from questioner.engine.languages.python.notation import PythonNotation
from questioner.engine.languages.python.style import style_violations
from questioner.engine.languages.python.syntax import PythonTree
from questioner.engine.languages.submission import Assembly, AssemblySpec
from questioner.model.interface import Interface, Kind
from questioner.model.languages import LanguageName, Source
from questioner.model.plan import Binding
from questioner.model.shapes import Facts

_ADVICE = {
    "expected an indented block": "The lines that belong to a `def`, `if`, `for` or `while` must be indented under it.",
    "unexpected indent": "This line starts further right than the one before it. Line it up with its neighbours.",
    "unindent does not match": "Each line must start in the same column as some line above it.",
    "inconsistent use of tabs": "Indent with spaces only. A tab and some spaces can look the same.",
    "'return' outside function": "Indent this line, so that it is inside your function.",
    "expected ':'": "A line that starts with `def`, `class`, `if`, `else`, `for` or `while` ends with a colon.",
    "invalid non-printable": "This often comes with text pasted from a web page or word processor. Retype the line.",
    "invalid character": "This often comes with text pasted from a web page or word processor. Retype it.",
    "unterminated string": "A string must end, on the same line, with the same kind of quote that it starts with.",
}


class PythonFrontend:
    name: LanguageName = "python"
    suffix = ".py"
    linter = "ruff"
    test_imports: tuple[str, ...] = ()
    notation: Notation = PythonNotation()
    basic_packages: tuple[str, ...] = (
        *("__future__", "abc", "builtins", "collections.abc", "copy", "dataclasses", "enum", "sys", "typing"),
    )

    def parse(self, text: str, environment: Environment) -> SyntaxTree:
        return PythonTree(text)

    def typed_tree(self, source: Source, environment: Environment) -> SyntaxTree:
        return PythonTree(source.text)

    def assemble(self, files: Mapping[str, str], spec: AssemblySpec) -> Assembly:
        return assembly.assemble(files, spec)

    def bind(self, interface: Interface, kind: Kind, facts: Facts, code: Assembly | None = None) -> Binding:
        return design.bind(interface, facts)

    def paths(self, node: Node) -> int:
        """As radon counts them, function by function."""
        match node.kind:
            case "method" | "if" | "conditional" | "catch" | "assert":
                return 1
            case "while" | "for_each" if node.role != "clauses":
                return 1 + len(node.all("else"))
            case "for_each":
                return 1 + len(node.all("condition"))
            case "try":
                return len(node.all("else"))
            case "case":
                return int(not _is_last_to_match_all(node))
        return int(node.kind == "binary" and node.name in ("&&", "||") and not node.enclosing("assert"))

    def advice(self, fault: Fault) -> str | None:
        return next((hint for start, hint in _ADVICE.items() if fault.message.startswith(start)), None)

    style_violations = staticmethod(style_violations)
    fixed_parameters_skeleton = staticmethod(skeletons.example)
    random_type_skeleton = staticmethod(skeletons.strategy)
    filter_skeleton = staticmethod(skeletons.precondition)
    check_skeleton = staticmethod(skeletons.check)


def _is_last_to_match_all(case: Node) -> bool:
    """It stands for the path on which no other case is taken."""
    siblings = case.parent.all(case.role) if case.parent else []
    catch_alls = [each for each in siblings if each["labels"].kind == "matchas" and not each["labels"].children]
    return case in catch_alls[-1:]
