"""Cuts the solution out of an author's file. Lines keep their numbers, so that remarks can point at them."""

import textwrap
from collections.abc import Collection, Iterator, Sequence

from mutators.syntax import Edit, Node, Span, deletion, edited
from questioner.engine.authoring.annotations import HOOKS, annotations_of
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.languages.tree_queries import USES, body_span, import_name, is_local
from questioner.model.interface import Kind
from questioner.model.question import Template

AUTHOR_API = ("edu.illinois.cs.cs125.", "questioner.api.", "jakarta.validation.")
_DIRECTIVES = frozenset((
    "Correct", "AlsoCorrect", "Incorrect", "Starter", "Wrap", "Tags", "Cite", "Whitelist", "Blacklist",
    "TemplateImports", "DesignOnly", "CheckDesign", "Configure", "Limit", "ProvideSystemIn", "ProvideFileSystem",
    "KotlinMirrorOK", "SuppressWarnings", "Suppress", "Override", "NotNull", "Min", "Max", "DecimalMin", "DecimalMax",
    "Positive", "PositiveOrZero", "Negative", "NegativeOrZero", "Digits", "Size", "NotEmpty", "NotBlank", "Pattern",
    "Email", "Sorted", "Distinct", "Rectangular", "StudentWrites", "Efficient", "Weight",
))  # fmt: skip
"""These speak to the build or to tools, and are removed from the code they stand on."""


def unpackaged(file: JvmFile, bank_packages: Collection[str]) -> str:
    """The file as it compiles in the default package, where all of a question's code ends up."""
    # Two of the packages that authors import have a NotNull, and the build reads it from the source alone.
    ambiguous = [node for node in file.tree.find("annotation") if node["annotation_type"].text == "NotNull"]
    misplaced = [mark.node for mark in file.marks_on_functions.values()]  # The compiler allows them only on a class.
    deletions = (deletion(node.span) for node in (*ambiguous, *misplaced))
    return edited(file.tree.text, [*_unpackaging(file, bank_packages), *deletions])


def _unpackaging(file: JvmFile, bank_packages: Collection[str]) -> list[Edit]:
    root = file.tree.root
    imports = [node for node in root.all("imports") if import_name(node).rpartition(".")[0] in bank_packages]
    return [deletion(node.span) for node in (*root.all("package"), *imports)]


def _is_kotlin(file: JvmFile) -> bool:
    return file.language.name == "kotlin"


def declarations(file: JvmFile) -> list[Node]:
    """The members of the question's class, with those of its companion and those beside it."""
    beside = file.tree.root.all("members")
    return beside + (members_of(file.subject, file) if file.subject.parent else [])


def members_of(declaration: Node, file: JvmFile) -> list[Node]:
    members = declaration.all("members")
    constructors = [node for node in members if node.name == "<init>"]
    members += [parameter for node in constructors if _is_kotlin(file) for parameter in node.all("parameters")]
    return members + [inner for node in members if "companion" in node.keywords for inner in node.all("members")]


def hooks_in(file: JvmFile) -> list[Node]:
    return _with_their_helpers([node for node in declarations(file) if annotations_of(node).keys() & HOOKS], file)


class Cleaned:
    """An author's file without annotations, hooks, description and package."""

    def __init__(
        self, file: JvmFile, bank_packages: Collection[str], *, is_excerpt: bool, unused: Sequence[Node] = ()
    ) -> None:
        """Of an excerpt, students write only what stands between the two TEMPLATE comments. `unused` members go too."""
        self.file = file
        self._is_excerpt = is_excerpt
        self._left_out = [*hooks_in(file), *unused]
        directions = [node for node in file.tree.find("annotation") if node["annotation_type"].name in _DIRECTIVES]
        gone = [*self._left_out, *directions]
        self._edits = [
            *_unpackaging(file, bank_packages),
            *(deletion(node.span) for node in (*gone, *_needless_imports(file, gone))),
            *([deletion(file.description_span)] if file.description_span else []),
        ]
        self.text = edited(file.tree.text, self._edits)

    @property
    def imports(self) -> list[str]:
        return [
            import_name(node) for node in self.file.tree.root.all("imports") if deletion(node.span) not in self._edits
        ]

    def stubs(self) -> str:
        """Only the methods that students are asked for, so that no helper gives the solution away."""
        members = (node for node in declarations(self.file) if node not in self._left_out)
        methods = [node for node in members if node.kind == "method" and "private" not in node.keywords]
        return "\n".join(self.file.language.stub(self._header(method), method) for method in methods)

    def _header(self, method: Node) -> str:
        """A method's declaration up to its body, on one line."""
        tree = self.file.tree
        outside = [deletion(Span(0, method.start)), deletion(Span(method["body"].start, len(tree.text)))]
        return " ".join(edited(tree.text, [*outside, *self._edits, *map(deletion, tree.comments)]).split())

    def handed_in(self, kind: Kind) -> str:
        return edited(self.file.tree.text, [*self._edits, *map(deletion, self._surroundings(kind))])

    def shown(self, kind: Kind, supplied_imports: Collection[str] = ()) -> str:
        tree = self.file.tree
        noise = [*self.file.comment_lines("mutate-disable"), *self.file.comment_lines("dead code")]
        noise += [node.span for node in tree.root.all("imports") if import_name(node) in supplied_imports]
        text = edited(tree.text, [*self._edits, *map(deletion, [*self._surroundings(kind), *noise])])
        pairs = zip(text.split("\n"), tree.text.split("\n"), strict=True)
        lines = [line.rstrip() for line, original in pairs if line.strip() or not original.strip()]
        single_spaced = [line for line, previous in zip(lines, ["", *lines], strict=False) if line or previous]
        return textwrap.dedent("\n".join(single_spaced)).strip("\n") + "\n"

    def template(self, kind: Kind, extra_imports: Sequence[str]) -> Template:
        if kind == "class":
            return Template()
        imports = tuple(dict.fromkeys(self.file.language.template_imports(self.imports, extra_imports)))
        if not self._is_excerpt:
            return Template(imports=imports)
        start, end = self._markers()
        text = self.file.tree.text
        imported = [deletion(node.span) for node in self.file.tree.root.all("imports")]
        before = edited(text, [*self._edits, *imported, deletion(Span(start.start, len(text)))]).rstrip()
        after = edited(text, [deletion(Span(0, end.end)), *self._edits]).lstrip()
        return Template(imports=imports, before=before, after=after)

    def _surroundings(self, kind: Kind) -> list[Span]:
        subject, tree = self.file.subject, self.file.tree
        if self._is_excerpt:
            start, end = self._markers()
            return [
                Span(subject.start if subject.parent else subject["members"].start, start.end),
                Span(end.start, len(tree.text)),
            ]
        if kind == "method" and subject.parent:
            body = body_span(subject)
            return [Span(subject.start, body.start + 1), Span(body.end - 1, body.end)]
        return []

    def _markers(self) -> tuple[Span, Span]:
        if self.file.snippet is None:
            message = "The question is an excerpt, so put `// TEMPLATE_START` and `// TEMPLATE_END` around the answer."
            raise self.file.problem("structure", message, self.file.subject)
        return self.file.snippet


def _names_outside(file: JvmFile, excluded: Sequence[Node]) -> set[str]:
    spans = [node.span for node in (*excluded, *file.tree.root.all("imports"))]
    uses = file.tree.find(*USES)
    return {node.name for node in uses if not any(span.holds(node.span) for span in spans)}


def uses_outside(member: Node, excluded: Sequence[Node]) -> Iterator[Node]:
    """A parameter or local of the same name is no use of it."""
    skipped = {member, *excluded}
    for top in member.tree.root.all("members"):
        yield from (use for use in top.walk(*USES, skipping=skipped) if use.name == member.name and not is_local(use))


def is_used_outside(member: Node, excluded: Sequence[Node]) -> bool:
    return any(uses_outside(member, excluded))


def _with_their_helpers(hooks: list[Node], file: JvmFile) -> list[Node]:
    """Adds the private members that only hooks use, and a companion object that holds nothing else."""
    gone = list(hooks)
    while True:
        used_by_hooks = {node.name for hook in gone for node in hook.walk(*USES)}
        helpers = [
            node
            for node in declarations(file)
            if node not in gone
            and (
                ("private" in node.keywords and node.name in used_by_hooks and not is_used_outside(node, gone))
                or ("companion" in node.keywords and all(member in gone for member in node.all("members")))
            )
            and not _shares_a_declaration(node)
        ]
        if not helpers:
            return gone
        gone += helpers


def _shares_a_declaration(node: Node) -> bool:
    """As `a` and `b` do in `int a, b;`."""
    return node.parent is not None and sum(other.start == node.start for other in node.parent.children) > 1


def _needless_imports(file: JvmFile, gone: Sequence[Node]) -> Iterator[Node]:
    used = _names_outside(file, gone)
    for node in file.tree.root.all("imports"):
        name = import_name(node).removeprefix("static ")
        if name.startswith(AUTHOR_API) or name.replace(" as ", ".").rpartition(".")[2] not in {*used, "*"}:
            yield node
