"""What is taken from and added to a submission before it is compiled, in any language."""

from collections.abc import Sequence

from jvm_bridge.syntax import TYPE_DECLARATIONS, Node, SyntaxTree
from questioner.languages.base import Frame, import_name

_STANDARD_PACKAGES = ("java.", "javax.", "kotlin.")


def leftovers(code: Sequence[Node], trees: Sequence[SyntaxTree], frame: Frame) -> list[Node]:
    """A `main` that nothing calls, and the student's copies of the question's common code."""
    given = frame.environment.common_names | frame.given_names
    copies = [node for node in code if node.kind in TYPE_DECLARATIONS and node.name in given]
    if "main" in frame.method_names:
        return copies
    mains = [node for tree in trees for node in tree.find("method") if node.name == "main"]
    is_called = mains and any(
        node.name == "main" and not any(ancestor in mains for ancestor in node.ancestors())
        for tree in trees
        for node in tree.find("identifier", "select", "member_reference")
        if node.role == "callee" or node.kind == "member_reference"
    )
    return copies + ([] if is_called else [main for main in mains if code and main.tree is code[0].tree])


def unwanted_imports(tree: SyntaxTree, trees: Sequence[SyntaxTree], frame: Frame) -> list[Node]:
    """Imports of common code and of the submission's other files, which all end up in one package."""
    packages = {import_name(node) for other in trees for node in other.root.all("package")}
    unwanted = []
    for node in tree.root.all("imports"):
        package, _, name = import_name(node).rpartition(".")
        is_common = name in frame.environment.common_names | frame.given_names and not package.startswith(
            _STANDARD_PACKAGES
        )
        if package in packages or is_common:
            unwanted.append(node)
    return unwanted


def supplied_imports(tree: SyntaxTree, trees: Sequence[SyntaxTree], frame: Frame) -> list[str]:
    """The template's imports, except those whose name the student uses for something else."""
    taken = {import_name(node).rpartition(".")[2] for node in tree.root.all("imports")} - {"*"}
    taken |= {node.name for other in trees for node in other.find(*TYPE_DECLARATIONS)}
    own = {import_name(node) for node in tree.root.all("imports")}
    return [name for name in frame.template.imports if name.rpartition(".")[2] not in taken and name not in own]


def misplaced_return(statements: Sequence[Node], after: str) -> Node | None:
    """A return that would skip the rest of a snippet's template."""
    if after.lstrip().startswith("}"):
        return None
    for statement in statements:
        for node in statement.walk("return"):
            owner = node.enclosing("method", "lambda")
            if owner is None or not statement.span.holds(owner.span):
                return node
    return None
