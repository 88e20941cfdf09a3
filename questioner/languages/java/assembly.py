"""Turns whatever a student handed in into whole Java files, with every line where it was."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from jvm_bridge.syntax import Edit, Fault, Node, Source, Span, SyntaxTree, deletion, edited, insertion
from questioner.languages.base import TYPE_DECLARATIONS, Assembly, Frame, Unit, Unparsable, WrongShape, import_name
from questioner.languages.tidying import leftovers, misplaced_return, supplied_imports, unwanted_imports

Parse = Callable[[str], SyntaxTree]


@dataclass
class _Reading:
    """One way to read a file: as it is, or with braces around everything after its imports."""

    form: str
    tree: SyntaxTree
    code: list[Node]
    opening: Span
    """Of the braces that we added."""


def assemble(files: Mapping[str, str], frame: Frame, parse: Parse) -> Assembly:
    readings, units = [], []
    for number, (label, text) in enumerate(files.items()):
        unit = Unit(text, Source(f"Submission{number}.java", text), label=label if len(files) > 1 else None)
        reading = _read(text, frame, parse)
        if reading.tree.faults:
            faults = [_within(fault, unit) for fault in reading.tree.faults]
            raise Unparsable(faults, Assembly([unit]))
        readings.append(reading)
        units.append(unit)
    trees = [reading.tree for reading in readings]
    return Assembly([_completed(unit, reading, trees, frame) for unit, reading in zip(units, readings, strict=True)])


def _within(fault: Fault, unit: Unit) -> Fault:
    return fault._replace(file=unit.source.name, line=min(fault.line, unit.text.rstrip().count("\n") + 1))


def _read(text: str, frame: Frame, parse: Parse) -> _Reading:
    """Tries the form that the question asks for first, so that the usual case takes one parse."""
    if frame.kind != "class":
        wrapped = _wrapped(text, 0, frame, parse)
        if not wrapped.tree.faults and not _are_types(wrapped.code):
            return wrapped
    tree = parse(text)
    whole = _Reading("file", tree, tree.root.all("members"), Span(0, 0))
    if not tree.faults and _are_types(whole.code):
        return whole
    header_end = max((node.end for node in tree.root.children if node.role in ("package", "imports")), default=0)
    members = _wrapped(text, header_end, frame._replace(kind="method"), parse)
    has_bare_methods = not members.tree.faults and any(node.kind == "method" for node in members.code)
    if frame.kind == "class":
        if has_bare_methods:
            raise WrongShape(f"Put all of your methods inside a class named {frame.class_name}.")
        return whole
    return members if frame.kind == "method" or has_bare_methods else _wrapped(text, header_end, frame, parse)


def _are_types(nodes: Sequence[Node]) -> bool:
    return bool(nodes) and all(node.kind in (*TYPE_DECLARATIONS, "empty_statement") for node in nodes)


def _wrapped(text: str, at: int, frame: Frame, parse: Parse) -> _Reading:
    is_snippet = frame.kind == "snippet"
    opening = f"public class {frame.class_name} {{ " + ("void snippet() { " if is_snippet else "")
    tree = parse(text[:at] + opening + text[at:] + ("\n}}" if is_snippet else "\n}"))
    holders = tree.root.all("members")
    if is_snippet and len(holders) == 1:
        holders = [body for member in holders[0].all("members") for body in member.all("body") or [member]]
    if not tree.faults and len(holders) != 1:
        tree.faults.append(Fault(None, tree.line_of(holders[0].end - 1), "unmatched", "this } has no matching {"))
    code = holders[0].all("statements" if is_snippet else "members") if holders else []
    return _Reading(frame.kind, tree, code, Span(at, at + len(opening)))


def _completed(unit: Unit, reading: _Reading, trees: Sequence[SyntaxTree], frame: Frame) -> Unit:
    tree = reading.tree
    removed = leftovers(reading.code, trees, frame)
    edits = [
        deletion(node.span) for node in (*removed, *tree.root.all("package"), *unwanted_imports(tree, trees, frame))
    ]
    imports = "".join(f"import {name}; " for name in supplied_imports(tree, trees, frame))
    unit = replace(unit, code=reading.code, removed=removed)
    if reading.form == "snippet":
        return _in_template(unit, reading, edits, frame)
    if reading.form == "method":
        edits += _static_helper_classes(reading.code, removed)
    return replace(unit, source=Source(unit.source.name, imports + edited(tree.text, edits)))


def _static_helper_classes(members: Sequence[Node], removed: Sequence[Node]) -> Iterator[Edit]:
    """The student wrote them beside the methods, so a static method must be able to make one."""
    if any(node.kind == "method" and "static" in node.keywords for node in members if node not in removed):
        for node in members:
            if node.kind == "class" and "static" not in node.keywords and node not in removed:
                yield insertion(node.start, "static ")


def _in_template(unit: Unit, reading: _Reading, edits: list[Edit], frame: Frame) -> Unit:
    tree = reading.tree
    if statement := misplaced_return(reading.code, frame.template.after):
        raise WrongShape(f"Do not use return here (line {statement.line}): more code runs after yours.")
    imports = "".join(
        f"import {import_name(node)}; " for node in tree.root.all("imports") if deletion(node.span) not in edits
    )
    statements = edited(tree.text, [deletion(Span(0, reading.opening.end)), *edits]).removesuffix("}}")
    before = imports + frame.template.before + "\n"
    source = Source(unit.source.name, before + statements + frame.template.after)
    return replace(unit, source=source, lines_added=before.count("\n"))
