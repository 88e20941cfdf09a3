"""Writes Python questions for tests, and reads those of tests/python_corpus."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

MARK = '@correct(name="Test", author="a@example.edu", version="1")'
IMPORTS = "from questioner.api import *; from typing import *; from annotated_types import *"


class Entry(NamedTuple):
    name: str
    control: str
    answers: list[tuple[str, str, str]]
    """The verdict, a label and the code of each."""


def read_entry(path):
    """The control file comes first. Each answer starts with a line such as `--- incorrect: forgets the last item`."""
    control, *rest = re.split(r"^--- (\w+): (.*)\n", path.read_text(), flags=re.MULTILINE)
    return Entry(path.stem, control, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True)))


def read_folder(name):
    return [read_entry(path) for path in sorted(Path(__file__).with_name(name).glob("*.txt"))]


CORPUS = read_folder("python_corpus")
KINDS = read_folder("python_kinds")


def control(description, code):
    """`@C` stands for the mark of the solution. The code starts on line 2, if the description is one line."""
    return f'"""{description}"""; {IMPORTS}\n' + textwrap.dedent(code).strip("\n").replace("@C", MARK) + "\n"
