"""Sums up a compiled Python program, without its line numbers or the names of its locals."""

import hashlib
import inspect
import re
from collections.abc import Mapping, Sequence
from types import CodeType

from questioner.engine.execution.python.instrumenting import Layout
from questioner.model.languages import Source
from questioner.model.observations import Likeness, Line

_SEES_ITSELF = re.compile(r"\b(?:except|__exit__|locals|vars|dir|eval|exec)\b")
"""With these, a program can learn its own names."""


def likeness_of(sources: Sequence[Source], modules: Mapping[str, CodeType], layout: Layout) -> Likeness:
    numbers: dict[tuple[str, int], int] = {}

    def number(file: str, line: int | None) -> int:
        return numbers.setdefault((file, line or 0), len(numbers))

    def outline(code: CodeType) -> object:
        constants = [outline(each) if isinstance(each, CodeType) else repr(each) for each in code.co_consts]
        lines = [(end, number(code.co_filename, line)) for _, end, line in code.co_lines()]
        # A caller may name a parameter.
        signature = code.co_qualname, code.co_posonlyargcount, code.co_argcount, inspect.getargs(code)
        instructions = code.co_code, code.co_exceptiontable, code.co_flags
        return (code.co_filename, signature, instructions, code.co_names, constants, lines)

    code = {name: outline(each) for name, each in modules.items()}
    probes = [[number(*place) for place in places] for places in (*layout.blocks, layout.sites)]
    texts = sources if any(_SEES_ITSELF.search(each.text) for each in sources) else ()
    digest = hashlib.sha256(ascii((code, probes, layout.tests, texts)).encode()).hexdigest()
    return Likeness(digest=digest, lines=tuple(Line(file=file, line=line) for file, line in numbers))
