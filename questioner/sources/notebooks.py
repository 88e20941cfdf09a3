"""Turns a Jupyter notebook into the Python file that running its cells in order amounts to."""

import re
import warnings

from questioner.model.errors import QuestionerError
from questioner.model.files import decoded

SUFFIX = ".ipynb"
AS_PYTHON = f"{SUFFIX}.py"
"""What the file that stands for a notebook ends with."""

_RUN_THEIR_CELL = ("%%time", "%%capture", "%%writefile")
_TEXT_OR_NOT_PYTHON = re.compile(
    r"""(?P<text>(?s:\"{3}.*?\"{3}|'{3}.*?'{3}))"""
    r"|^(?P<indent>[ \t]*)(?:(?:[\w.]+ *= *)?[%!][A-Za-z].*|\?+[\w.]+|[\w.]+\?+)$",
    re.MULTILINE,
)
"""A text of several lines, or else a magic, a shell command or a request for help."""


class NotANotebook(QuestionerError):
    pass


def is_notebook(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def python_in(content: bytes | str, label: str) -> str:
    """Raises NotANotebook."""
    import nbformat  # Slow to import, and most hand-ins have no notebook.

    text = content if isinstance(content, str) else decoded(content, "cp1252")
    try:
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.convert(nbformat.reader.reads(text.removeprefix("\ufeff")), 4)  # type: ignore[no-untyped-call]
        language = notebook.metadata.get("kernelspec", {}).get("language", "python").lower()
        cells = [_code_of(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, nbformat.ValidationError) as error:
        raise NotANotebook(f"{label} is not a notebook that can be read. Save it again.") from error
    if not language.startswith("python"):
        raise NotANotebook(f"{label} is not a Python notebook, and no others are read.")
    return "\n\n".join(filter(None, cells)) + "\n"


def _code_of(cell: str) -> str:
    if cell.lstrip().startswith("%%"):
        magic, _, cell = cell.lstrip().partition("\n")
        if not magic.startswith(_RUN_THEIR_CELL):
            return ""
    return _TEXT_OR_NOT_PYTHON.sub(lambda found: found["text"] or f"{found['indent']}pass", cell).strip("\n")
