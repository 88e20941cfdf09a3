"""The Frontend for Python."""

from radon.visitors import ComplexityVisitor

from mutators.syntax import MAX_NESTING, Fault, Node, SyntaxTree
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.frontend import Frontend
from questioner.engine.languages.python import assembly, design, skeletons
from questioner.engine.languages.python.notation import PythonNotation
from questioner.engine.languages.python.style import style_violations
from questioner.engine.languages.python.syntax import PythonTree
from questioner.engine.languages.submission import Assembly
from questioner.engine.languages.wording import PASTED
from questioner.model.interface import Interface, Kind
from questioner.model.plan import Binding
from questioner.model.shapes import Facts

_ADVICE = {
    "expected an indented block": "The lines that belong to a `def`, `if`, `for` or `while` must be indented under it.",
    "unexpected indent": "This line starts further right than the one before it. Line it up with its neighbours.",
    "unindent does not match": "Each line must start in the same column as some line above it.",
    "inconsistent use of tabs": "Indent with spaces only. A tab and some spaces can look the same.",
    "'return' outside function": "Indent this line, so that it is inside your function.",
    "expected ':'": "A line that starts with `def`, `class`, `if`, `else`, `for` or `while` ends with a colon.",
    "invalid non-printable": f"This {PASTED}. Retype the line.",
    "invalid character": f"This {PASTED}. Retype it.",
    "unterminated string": "A string must end, on the same line, with the same kind of quote that it starts with.",
}


class PythonFrontend(Frontend):
    name = "python"
    suffix = ".py"
    linter = "ruff"
    notation = PythonNotation()
    basic_packages = (
        *("__future__", "abc", "builtins", "collections.abc", "copy", "dataclasses", "enum", "sys", "typing"),
    )

    def parse(self, text: str, environment: Environment) -> SyntaxTree:
        return PythonTree(text)

    def bind(self, interface: Interface, kind: Kind, facts: Facts, code: Assembly | None = None) -> Binding:
        return design.bind(interface, facts)

    def paths(self, node: Node) -> int:
        """radon counts a whole function, or a whole statement outside one. It leaves out the functions inside them."""
        assert isinstance(node.tree, PythonTree)
        if node not in node.tree.originals:
            return 0
        try:
            counted = ComplexityVisitor.from_ast(node.tree.originals[node], off=False)
        except RecursionError:  # In a part that our tree leaves out, such as a hint.
            return MAX_NESTING
        return int((counted.functions[0] if node.kind == "method" else counted).complexity)

    def is_choice(self, node: Node) -> bool:
        if node.kind == "case":
            return node["labels"].kind != "matchas" or bool(node["labels"].children or node.get("guard"))
        if node.kind == "binary":
            return node.name in ("&&", "||")
        return node.kind in ("if", "conditional", "while", "catch", "assert")

    def advice(self, fault: Fault) -> str | None:
        return next((hint for start, hint in _ADVICE.items() if fault.message.startswith(start)), None)

    assemble = staticmethod(assembly.assemble)
    style_violations = staticmethod(style_violations)
    skeletons = skeletons
