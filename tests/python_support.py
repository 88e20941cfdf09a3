"""Writes Python questions for tests."""

import textwrap

MARK = '@correct(name="Test", author="a@example.edu", version="1")'
IMPORTS = "from questioner.api import *; from typing import *; from annotated_types import *"


def control(description, code):
    """`@C` stands for the mark of the solution. The code starts on line 2, if the description is one line."""
    return f'"""{description}"""; {IMPORTS}\n' + textwrap.dedent(code).strip("\n").replace("@C", MARK) + "\n"
