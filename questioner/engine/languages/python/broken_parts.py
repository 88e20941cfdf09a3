"""Sets aside the functions and classes of a file that do not parse, so that its others can still be graded."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mutators.syntax import Edit, Fault, Span
from questioner.engine.execution.python.program import code_of, parsed
from questioner.engine.execution.runtime import CompileError
from questioner.engine.languages.python.syntax import PythonTree
from questioner.model.languages import Source

_DECLARATION = re.compile(r"^(?:@.*\n)*(?:(?:async )?def|class)\b.*\n?(?:[ \t#].*\n?|\n)*", re.MULTILINE)
_BOUND = re.compile(r"^(?:(?:async )?def +|class +|(?=\w+ *[:=]))(\w+)", re.MULTILINE)


class BrokenPart(NamedTuple):
    removal: Edit
    line: int
    names: frozenset[str]
    """Those that it seems to bind."""
    fault: Fault


def broken_parts(text: str) -> Iterator[BrokenPart]:
    """The statements after a broken declaration go with it only if they do not compile alone."""
    declarations = [found.span() for found in _DECLARATION.finditer(text)]
    line = 1 + text.count("\n", 0, declarations[0][0]) if declarations else 0
    for (start, end), (following, _) in pairwise([*declarations, (len(text), 0)]):
        for fault in PythonTree(text[start:following]).faults[:1]:
            span = Span(start, end if _compiles(text[end:following]) else following)
            names = frozenset(_BOUND.findall(text[span.start : span.end]))
            yield BrokenPart(Edit(span, ""), line, names, fault._replace(line=fault.line + line - 1))
        line += text.count("\n", start, following)


def _compiles(text: str) -> bool:
    try:
        code_of(parsed(Source("", text)), "")
    except CompileError:
        return False
    return True
