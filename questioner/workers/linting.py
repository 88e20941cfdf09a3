"""Runs ruff for a worker."""

import json
import subprocess
import sys

from jvm_bridge.errors import SetupError

_RULES = "E,W,F,N"
"""PEP 8, and what is almost surely a slip."""
_NOT_FOR_ANSWERS = "E501,W291,W292,W293,W391,F821,N999"
"""An answer is often typed into a page, and may use the question's own classes without importing them."""


def violations(text: str) -> list[tuple[int, str, str]]:
    """Raises SetupError."""
    options = ["--isolated", "--no-cache", "--ignore-noqa", "--exit-zero", "--output-format=json"]
    options += [f"--select={_RULES}", f"--ignore={_NOT_FOR_ANSWERS}"]
    command = [sys.executable, "-P", "-m", "ruff", "check", *options, "-"]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    if done.returncode:
        raise SetupError("This question checks style with ruff. Install Questioner with its `style` extra.")
    return [(each["location"]["row"], each["code"] or "", each["message"]) for each in json.loads(done.stdout)]
