"""The package lines and imports that are taken from and added to a Java or Kotlin submission."""

from collections.abc import Iterator, Mapping, Sequence

from mutators.syntax import TYPE_DECLARATIONS, Edit, SyntaxTree, deletion, insertion
from questioner.engine.languages.submission import AssemblySpec
from questioner.engine.languages.tree_queries import import_name

_STANDARD_PACKAGES = ("java.", "javax.", "kotlin.")


class Packages:
    """The submission's files all end up in one package, with the common code, so they must not name each other's."""

    def __init__(self, trees: Sequence[SyntaxTree], spec: AssemblySpec) -> None:
        self._own = {import_name(node) for tree in trees for node in tree.root.all("package")}
        self._given = spec.given_names
        declared = (node for tree in trees for node in tree.find(*TYPE_DECLARATIONS))
        self._members = {
            **spec.given_statics,
            **{it.name: [each.name for each in it.all("members")] for it in declared},
        }

    def edits(self, tree: SyntaxTree) -> Iterator[Edit]:
        yield from (deletion(node.span) for node in tree.root.all("package"))
        owners: dict[str, str] = {}
        for node in tree.root.all("imports"):
            package, _, name = import_name(node).rpartition(".")
            owner = package.removeprefix("static ").rpartition(".")
            if package in self._own or (name in self._given and not package.startswith(_STANDARD_PACKAGES)):
                yield deletion(node.span)
            elif owner[0] in self._own and owner[2] in self._members:
                yield deletion(node.span)
                members = self._members[owner[2]] if name == "*" else [name]
                owners |= dict.fromkeys(members, owner[2])
        if self._own:
            yield from self._requalified(tree, owners)

    def _requalified(self, tree: SyntaxTree, owners: Mapping[str, str]) -> Iterator[Edit]:
        """`owners` gives the class of each member that was imported, which the default package does not allow."""
        declared = {node.name for node in tree.find("method", "variable", *TYPE_DECLARATIONS)}
        for node in (each for top in tree.root.all("members") for each in top.walk("identifier", "type", "select")):
            if node.kind == "select":
                if node.name in self._members and (prefix := node.get("expression")) and prefix.text in self._own:
                    yield Edit(node.span, node.name)
            elif node.name in owners and node.name not in declared and node.role != "labels":
                yield insertion(node.start, f"{owners[node.name]}.")


def supplied_imports(tree: SyntaxTree, trees: Sequence[SyntaxTree], spec: AssemblySpec) -> list[str]:
    """The template's imports, except those whose name the student uses for something else."""
    taken = {import_name(node).rpartition(".")[2] for node in tree.root.all("imports")} - {"*"}
    taken |= {node.name for other in trees for node in other.find(*TYPE_DECLARATIONS)}
    own = {import_name(node) for node in tree.root.all("imports")}
    return [name for name in spec.template.imports if name.rpartition(".")[2] not in taken and name not in own]
