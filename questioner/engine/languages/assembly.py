"""Turns whatever a student handed in into whole files, with every line where it was."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from mutators.syntax import TYPE_DECLARATIONS, Edit, Fault, Node, Span, SyntaxTree, deletion, edited, insertion
from questioner.engine.languages.imports import Packages, supplied_imports
from questioner.engine.languages.reachability import Reachability
from questioner.engine.languages.submission import Assembly, AssemblySpec, Form, Unit, Unparsable, WrongShape
from questioner.engine.languages.tree_queries import import_name
from questioner.model.languages import Source
from questioner.sources.outlines import outline_of


@dataclass
class Reading:
    """One way to read a file: as it is, or with braces around everything after its imports."""

    form: Form
    tree: SyntaxTree
    code: list[Node]
    opening: Span
    """Of the braces that we added."""


class Assembler(ABC):
    suffix: str
    snippet_opening: str
    after_imports = ""
    """What lets a declaration follow an import on its line."""

    def __init__(self, spec: AssemblySpec, parse: Callable[[str], SyntaxTree]) -> None:
        self.spec = spec
        self.parse = parse

    @abstractmethod
    def read(self, text: str) -> Reading:
        """The form that fits the text best. Raises WrongShape."""

    @abstractmethod
    def adjustments(self, reading: Reading, removed: Collection[Node]) -> Iterator[Edit]:
        """What else this language changes in a file."""

    def assemble(self, files: Mapping[str, str]) -> Assembly:
        parsed: list[tuple[Unit, Reading]] = []
        broken: list[tuple[Unit, Reading]] = []
        for number, (label, text) in enumerate(files.items()):
            source = Source(f"{self.spec.file_stem}{number}{self.suffix}", text)
            unit = Unit(text, source, label=label if len(files) > 1 else None)
            reading = self.read(text)
            (broken if reading.tree.faults else parsed).append((unit, reading))
        reachability = Reachability([reading.code for _, reading in parsed], self.spec)
        unneeded = reachability.unneeded()
        for unit, reading in broken:
            if not reachability.has_answer or self._is_needed(reading, reachability):
                raise Unparsable(reading.tree.faults, unit)
        trees = [reading.tree for _, reading in parsed]
        kept = [pair for pair in parsed if not unneeded.issuperset(pair[1].code)] or parsed
        packages = Packages(trees, self.spec)
        units = [self._completed(unit, reading, trees, unneeded, packages) for unit, reading in kept]
        declared = {f"{node.name}{self.suffix}" for unit in units for node in unit.walk(*TYPE_DECLARATIONS)}
        supplied = [each for each in self.spec.supplied if each.name not in declared]
        return Assembly(units, supplied=supplied, replaced=self.spec.given_names & {node.name for node in unneeded})

    def _is_needed(self, broken: Reading, reachability: Reachability) -> bool:
        outline = outline_of(broken.tree.text, broken.tree.language)
        is_asked_for = not self.spec.asked_names.isdisjoint(outline.top_level | outline.methods)
        return is_asked_for or not reachability.names_in_use.isdisjoint(outline.top_level)

    def as_file(self, text: str) -> Reading:
        tree = self.parse(text)
        end = header_end(tree)
        return Reading("file", tree, tree.root.all("members"), Span(end, end))

    def wrapped(self, text: str, at: int, form: Form) -> Reading:
        is_snippet = form == "statements"
        opening = f"{self.after_imports if at else ''}public class {self.spec.class_name} {{ "
        opening += self.snippet_opening if is_snippet else ""
        tree = self.parse(text[:at] + opening + text[at:] + _CLOSINGS[form])
        holders = tree.root.all("members")
        if is_snippet and len(holders) == 1:
            holders = [body for member in holders[0].all("members") for body in member.all("body") or [member]]
        if not tree.faults and len(holders) != 1:
            tree.faults.append(Fault(None, tree.line_of(holders[0].end - 1), "unmatched", "this } has no matching {"))
        return Reading(form, tree, holders[0].all(form) if holders else [], Span(at, at + len(opening)))

    def _completed(
        self, unit: Unit, reading: Reading, trees: Sequence[SyntaxTree], unneeded: set[Node], packages: Packages
    ) -> Unit:
        tree, spec = reading.tree, self.spec
        removed = frozenset(node for node in unneeded if node.tree is tree)
        edits = [*(deletion(node.span) for node in removed), *packages.edits(tree), *self.adjustments(reading, removed)]
        unit = replace(unit, code=reading.code, removed=removed, form=reading.form, header_end=reading.opening.start)
        if spec.template.before and reading.form == spec.form and (reading.form != "file" or tree is trees[0]):
            return self._in_template(unit, reading, edits)
        imports = "".join(f"import {name}; " for name in supplied_imports(tree, trees, spec))
        after_annotations = max((node.end for node in tree.root.all("annotations")), default=0)
        text = edited(tree.text, [insertion(after_annotations, f" {imports}"), *edits])
        return replace(unit, source=Source(unit.source.name, text))

    def _in_template(self, unit: Unit, reading: Reading, edits: list[Edit]) -> Unit:
        tree, template = reading.tree, self.spec.template
        if reading.form == "statements" and (statement := _misplaced_return(reading.code, template.after)):
            raise WrongShape(f"Do not use return here (line {statement.line}): more code runs after yours.")
        deleted = {edit.span for edit in edits}
        own = [import_name(node) for node in tree.root.all("imports") if node.span not in deleted]
        code = edited(tree.text, [deletion(Span(0, reading.opening.end)), *edits]).removesuffix(_CLOSINGS[reading.form])
        imports = "".join(f"import {name}; " for name in dict.fromkeys([*own, *template.imports]))
        before = f"{imports}{template.before}\n"
        source = Source(unit.source.name, f"{before}{code}\n{template.after}")
        return replace(unit, source=source, lines_added=before.count("\n"))


_CLOSINGS = {"file": "", "members": "\n}", "statements": "\n}}"}


def header_end(tree: SyntaxTree) -> int:
    return max((node.end for node in tree.root.children if node.role != "members"), default=0)


def are_types(nodes: Sequence[Node]) -> bool:
    return bool(nodes) and all(node.kind in (*TYPE_DECLARATIONS, "empty_statement") for node in nodes)


def _misplaced_return(statements: Sequence[Node], after: str) -> Node | None:
    """A return that would skip the rest of a snippet's template."""
    if after.lstrip().startswith("}"):
        return None
    for statement in statements:
        for node in statement.walk("return"):
            owner = node.enclosing("method", "lambda")
            if owner is None or not statement.span.holds(owner.span):
                return node
    return None
