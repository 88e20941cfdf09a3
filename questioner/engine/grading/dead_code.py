"""Finds the lines that a run never reached."""

from collections.abc import Sequence

from mutators.syntax import TYPE_DECLARATIONS, Node, Span
from questioner.engine.execution.runtime import Program
from questioner.engine.languages.submission import OBJECT_METHODS, Assembly, Place, is_special
from questioner.engine.languages.tree_queries import body_span
from questioner.model.observations import Line


def dead_lines(assembly: Assembly, program: Program, unreached: Sequence[Line], tested: frozenset[str]) -> list[Place]:
    """Leaves out what the compiler wrote, and the extra methods that students are welcome to add."""
    places = []
    for unit in assembly.units:
        candidates = {line.line for line in unreached if line.file == unit.source.name and unit.place(line.line)}
        if candidates:
            candidates = {line - unit.lines_added for line in candidates} & _statement_lines(unit.code, tested)
        if candidates:  # Only now is it worth asking JaCoCo.
            written = {line.line - unit.lines_added for line in program.written_lines if line.file == unit.source.name}
            places += [place for line in sorted(candidates & written) if (place := unit.place(line + unit.lines_added))]
    return places


def _statement_lines(code: Sequence[Node], tested: frozenset[str]) -> set[int]:
    """Class headers and closing braces hold instructions too, but none that anyone wrote."""
    lines: set[int] = set()
    for top in code:
        tree = top.tree
        exempt = [Span(node.start, body_span(node).start + 1) for node in top.walk(*TYPE_DECLARATIONS)]
        # Kotlin puts a property's getter and setter on its line, whether or not anyone calls them.
        exempt += (node.span for node in top.walk("variable") if _is_plain_property(node))
        # The compiler demands these, and our files never fail.
        exempt += (clause.span for clause in top.walk("catch") if _catches_io(clause))
        for method in top.walk("method"):
            # An inline function's own copy never runs, and default values stand in a header.
            is_welcome = method.name in OBJECT_METHODS or is_special(method.name)
            is_exempt = "inline" in method.keywords or (is_welcome and method.name not in tested)
            exempt += [Span(method.start, method.end if is_exempt else body.start) for body in method.all("body")]
        position = top.start
        for span in [*sorted(exempt), Span(top.end, top.end)]:
            between = tree.tokens_in(Span(position, span.start))
            lines |= {tree.line_of(token.start) for token in between if tree.text_of(token) not in "{}();"}
            position = max(position, span.end)
    return lines


def _is_plain_property(variable: Node) -> bool:
    return variable.role == "members" and not any(variable.walk("accessor", "lambda", "method"))


def _catches_io(clause: Node) -> bool:
    return any(each.name == "IOException" for part in clause.children if part.kind != "block" for each in part.walk())
