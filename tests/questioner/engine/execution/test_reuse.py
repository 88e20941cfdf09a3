"""Answers that differ only in layout and names share their runs, and each is still told of its own lines and names."""

import pytest

from questioner.engine.execution.reuse import SharedRun
from questioner.model.observations import Coverage, Likeness, Line
from tests.python_support import control

THROWS = {
    "java": "int larger(int a, int b) {\n  int NAME = a - a;\n  GAP return b / NAME;\n}",
    "kotlin": "fun larger(a: Int, b: Int): Int {\n  val NAME = a - a\n  GAP return b / NAME\n}",
    "python": "def larger(a, b):\n  NAME = a - a\nGAP  return b // NAME",
}


@pytest.fixture(scope="module")
def questions(sample, make):
    solution = "@C\ndef larger(a: int, b: int) -> int: return a if a > b else b"
    python = make(None, files={"larger.py": control("Return the larger.", solution)})
    return {"java": sample("larger_of_two"), "kotlin": sample("larger_of_two"), "python": python}


@pytest.mark.parametrize("language", THROWS)
def test_each_is_told_of_the_line_where_it_threw(grader, questions, language):
    for name, gap in (("zero", 0), ("nothing", 4), ("zero", 2)):
        source = THROWS[language].replace("NAME", name).replace("GAP", "\n" * gap)
        assert f"line {3 + gap}" in grader.grade(questions[language], source, language).message


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("java", "int larger(int a, int b) { int[] NAME = null; return NAME.length; }"),
        ("python", "def larger(a, b):\n  if a != a: NAME = 1\n  return NAME"),
    ],
)
def test_nobody_is_shown_anothers_name(grader, questions, language, source):
    grader.grade(questions[language], source.replace("NAME", "theirs"), language)
    assert "theirs" not in grader.grade(questions[language], source.replace("NAME", "mine"), language).message


def test_a_program_is_started_only_for_a_call_that_is_new():
    calls = []

    class Run:
        def coverage(self):
            calls.append("coverage")
            return Coverage(lines=(), recursion_depths=(), printed=False, unreached=(Line(file="A", line=2),), sites=())

        def work(self):
            calls.append("work")
            return [7]

    def shared(line):
        return SharedRun(Run, Likeness(digest="a test's", lines=(Line(file="A", line=line),)), ())

    shared(2).coverage()
    second = shared(9)
    assert second.coverage().unreached == (Line(file="A", line=9),)
    assert calls == ["coverage"]
    assert second.work() == [7]
    assert calls == ["coverage", "coverage", "work"]
