"""Writes questions for tests, and runs the command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_questions"
RIGHT = ROOT / "sample_submissions" / "three_ints" / "right.java"
WRONG = ROOT / "sample_submissions" / "three_ints" / "wrong.java"

API = (
    "import edu.illinois.cs.cs125.questioner.lib.*; import edu.illinois.cs.cs125.jenisol.core.*; "
    "import edu.illinois.cs.cs125.jenisol.core.generators.*; import java.util.*; "
)


def control(
    members, *, marks="", settings="", header="public class Question", name="Test", imports="", description="Do it."
):
    """Everything but the members is on line 1, so the first member is on line 2."""
    correct = f'@Correct(name = "{name}", author = "a@example.edu", version = "1"{settings and ", "}{settings})'
    return f"{API}{imports} /* {description} */ {correct} {marks} {header} {{\n{members}\n}}\n"


def variant(marks, members):
    return f"{API} {marks} public class Question {{\n{members}\n}}\n"


def write_question(folder, members, *, files=None, **options):
    """With `members` None, `files` holds the control class too."""
    texts = {} if members is None else {"Question.java": control(members, **options)}
    for name, text in {**texts, **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def in_class(members, name="Question"):
    return f"import java.util.*; public class {name} {{\n{members}\n}}\n"


def kinds(remarks):
    return [remark.kind for remark in remarks]


def checks(result):
    assert result.verdict == "correct", result.message
    return {finding.check for finding in result.findings}


def command(*arguments):
    return [sys.executable, "-m", "questioner", *map(str, arguments)]


def run(*arguments, **options):
    return subprocess.run(command(*arguments), capture_output=True, text=True, check=False, **options)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


KOTLIN_API = (
    "import edu.illinois.cs.cs125.questioner.lib.*; import edu.illinois.cs.cs125.jenisol.core.*; "
    "import edu.illinois.cs.cs125.jenisol.core.generators.*; "
)
CORRECT = 'Correct(name = "Test", author = "a@example.edu", version = "1")'


def kotlin_functions(code, marks="@file:AlsoCorrect"):
    return f"{marks} {KOTLIN_API} /* Do it. */\n{code}\n"


def kotlin_class(code, marks="@AlsoCorrect"):
    return f"{KOTLIN_API} /* Do it. */ {marks}\n{code}\n"


def bilingual(kotlin, **files):
    """The options of a method question that has this Kotlin reference."""
    return {"marks": "@Wrap", "files": {"kotlin/Question.kt": kotlin_functions(kotlin), **files}}


PHONE = {"width": 390, "height": 664}


def assert_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    audit = Axe().run(page)
    assert not audit.violations_count, audit.generate_report()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def mostly_slow(values, *, every):
    """The usual run takes a sample of them, and .ci/run the rest."""
    rows = (each if isinstance(each, tuple) else (each,) for each in values)
    return [pytest.param(*each, marks=[pytest.mark.slow] if at % every else []) for at, each in enumerate(rows)]
