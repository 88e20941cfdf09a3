"""What a Python answer is told, and which forms of one are accepted."""

import ast

import pytest
from radon.raw import analyze
from radon.visitors import ComplexityVisitor

from mutators.syntax import Span
from questioner.engine.languages.python.frontend import PythonFrontend
from questioner.engine.languages.python.syntax import PythonTree
from tests.python_support import control
from tests.questions.loading import read_entries
from tests.support import checks

RIGHT = "def largest(values):\n    return max(values)\n"


@pytest.mark.parametrize(
    "source",
    [
        "def largest(values): return float(max(values))",
        "def largest(values: List[Undefined]) -> Nothing: return max(values)",
        RIGHT + "print(largest([]))\nassert largest([1]) == 2\nn = int(input())\nwhile True: pass",
        RIGHT + "import os, numpy\nif __name__ == '__main__':\n    os.system('pause')",
        "values = [1, 2]; print(values)\n" + RIGHT + "def test_it(): open('x')\ntest_it()",
        "TABLE = {}\ndef fill():\n    TABLE['best'] = max\nfill()\ndef largest(v): return TABLE['best'](v)",
        "steps = []\nfor f in (sorted, max):\n    steps.append(f)\ndef largest(v): return steps[1](steps[0](v))",
        "import sys\nsys.setrecursionlimit(10)\nlargest = max",
        "\ufeffdef largest(väl):\r\n\t'é😀'; return (max(väl) + 1) - 1\r\n",
        "def largest(values):\n    open = max(values)\n    return open",
        {
            "main.py": "from helpers import top\ndef largest(v): return top(v)",
            "helpers.py": "top = max\nprint(1 / 0)",
            "lab1.py": "def (",
        },
        {"a.py": "import b\ndef largest(v): return b.top(v)", "b.py": "def top(v): return max(v)"},
    ],
)
def test_accepted(largest, grader, source):
    result = grader.grade(largest, source)
    assert result.verdict == "correct", result.message


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("def largest(v): print(max(v))", "incorrect", "you printed it, return it"),
        ("def largest(v): max(v)", "incorrect", "without reaching a `return`"),
        ("def largest(v): return str(max(v))", "incorrect", "Its type is str, and should be int."),
        ("def largest(v): return True if max(v) == 1 else max(v)", "incorrect", "Its type is bool"),
        ("class Yes:\n    def __eq__(self, other): return True\ndef largest(v): return Yes()", "incorrect", "<Yes>"),
        (
            "class Yes(int):\n    def __eq__(self, other): return True\ndef largest(v): return Yes()",
            "incorrect",
            "Actual:   0",
        ),
        ("def largest(v):\n    v.sort()\n    return v[-1]", "incorrect", "Work on a copy"),
        (
            "import statistics\ndef mid(v):\n    return statistics.mean(v[1:])\ndef largest(v):\n    return mid(v)",
            "incorrect",
            "line 3: return statistics.mean(v[1:])\nIt was called from line 5: return mid(v)",
        ),
        ("def Largest(v): return max(v)", "design_error", "Found:    def Largest(v)"),
        ("def largest(): return 1", "design_error", "Expected: def largest(values)"),
        ("class A:\n    def largest(self, v): return max(v)", "design_error", "inside the class A"),
        ("def largest(v):\nreturn max(v)", "compile_error", "must be indented under it"),
        ("def largest(v):\n    return\u00a0max(v)", "compile_error", "Retype the line"),
        ("def largest(v):\n    pass\nreturn 1", "compile_error", "On line 3"),
        ("# nothing", "compile_error", "There is no code"),
        ("def largest(v): return " + "(" * 300 + "1" + ")" * 300, "limit_exceeded", "nested"),
        ("def largest(v): return " + "1 + " * 20000 + "1", "limit_exceeded", "nested"),
        ("import pandas\ndef largest(v): return pandas.Series(v).max()", "forbidden", "the module pandas on line 1"),
        ("import datetime\ndef largest(v): return datetime.date.today()", "forbidden", "datetime.today"),
    ],
)
def test_rejected(largest, grader, source, verdict, words):
    result = grader.grade(largest, source)
    assert result.verdict == verdict and words in result.message, result.message


def test_an_answer_in_another_platforms_language(largest, sample, grader):
    assert "answered in Python" in grader.grade(largest, "class A {}", "java").message
    assert "answered in Java" in grader.grade(sample("three_ints"), RIGHT, "python").message


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (RIGHT, set()),
        (RIGHT + "    print('never')\n", {"dead_code"}),
        ("def largest(v):\n    text = '''" + "\n" * 12 + "'''\n    return max(v)", {"source_lines"}),
        ("def largest(v):\n    print(v)\n    return max(v)", {"extra_output"}),
        ("def largest(v):\n    return [a for a in v if a == max(v)][0]", {"growth"}),
    ],
)
def test_findings(largest, grader, source, found):
    assert checks(grader.grade(largest, source)) == found


def test_ruff_is_the_style_check(attempt, grader):
    question = attempt(
        "Double it.", "@C\ndef twice(n: int) -> int:\n    return 2 * n", **{"questioner.toml": "ruff = true"}
    ).question
    (finding,) = grader.grade(question, "def twice(n):\n    Unused = n\n    return n + n  # noqa\n").findings[:1]
    assert (finding.check, finding.line, finding.hint) == ("style", 2, "This is ruff's rule N806.")
    assert not grader.grade(question, "def twice(n):\n    return n + n").findings


def test_paths_and_lines_are_counted_as_radon_counts_them():
    answers = [answer for entry in read_entries("python/exercises") for answer in entry.answers]
    for code in (answer.code for answer in answers if answer.verdict != "compile_error"):
        tree, module = PythonTree(code), ast.parse(code)
        assert len(tree.code_lines(Span(0, len(code)))) == analyze(code).sloc
        functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
        theirs = sum(ComplexityVisitor.from_ast(each).functions[0].complexity for each in functions)
        theirs += ComplexityVisitor.from_ast(module, off=False).complexity
        assert sum(map(PythonFrontend().paths, tree.nodes)) == theirs, code


def test_right_results_that_spoil_the_argument_earn_most_of_the_marks(largest, grader):
    right, wrong = (grader.grade(largest, f"def largest(a):\n    a.sort()\n    return a[{at}]") for at in (-1, 0))
    assert right.verdict == wrong.verdict == "incorrect" and wrong.score < 0.5 and right.score == 0.75


def test_a_misspelled_constructor_is_named(attempt, grader):
    code = """@C
class Tally:
    def __init__(self) -> None: self.n = 0
    def bump(self) -> int:
        self.n += 1
        return self.n"""
    source = code.removeprefix("@C").replace("__init__", "_init_")
    result = grader.grade(attempt("Write a class `Tally`, with a method `bump`.", code).question, source)
    assert result.verdict == "design_error" and "Found:    def _init_(self)" in result.message


@pytest.mark.parametrize(
    ("body", "twin"),
    [
        ("return v[0]", "return float(v[0])"),
        ("return max(v) if len(v) % 2 else [][0]", "return max(v) + 0.0 if len(v) % 2 else [][0]"),
        ("v.sort()\n    return v[-1]", "v.sort()\n    return float(v[-1])"),
    ],
)
def test_many_failures_score_the_same_however_the_right_results_are_written(largest, grader, body, twin):
    """Most failures are told from an excerpt. A float for an int differs in its digest, and only details excuse it."""
    plain, other = (grader.grade(largest, f"def largest(v):\n    {each}") for each in (body, twin))
    assert plain.verdict == other.verdict == "incorrect" and 0 < plain.score == other.score


SPEAKER = """
@C
class Speaker:
    def __init__(self) -> None: self._volume = 5
    @property
    def volume(self) -> int: return self._volume
    @volume.setter
    def volume(self, value: int) -> None:
        if value > 10: raise ValueError
        self._volume = value
"""


def test_a_setter_is_tested_if_the_description_asks_for_it(attempt, grader):
    question = attempt("Its property `volume` starts at 5. Setting it above 10 raises ValueError.", SPEAKER).question
    result = grader.grade(question, "class Speaker:\n    def __init__(self): self.volume = 5")
    assert result.verdict == "incorrect" and result.failure.calls[-1] == "a.volume = 11"
    assert grader.grade(question, SPEAKER.replace("@C", "")).verdict == "correct"
    assert "@volume.setter" in question.tracks["python"].starter


@pytest.mark.parametrize(
    ("description", "code", "answer", "verdict"),
    [
        (
            "Join two sets.",
            "@C\ndef f(a: set[str], b: set[str]) -> set[str]: return a | b",
            "def f(a, b):\n    a |= b\n    return a",
            "incorrect",
        ),
        (
            "Yield each in a list.",
            "@C\ndef f(v: list[int]) -> Iterator[list[int]]:\n    for x in v: yield [x]",
            "def f(v):\n    box = [0]\n    for x in v:\n        box[0] = x\n        yield box",
            "incorrect",
        ),
        (
            "Triple it.",
            "@C\ndef f(n: int) -> int: return 3 * n",
            (
                "from dataclasses import dataclass\n"
                "from typing import ClassVar\n"
                "@dataclass\n"
                "class T:\n"
                "    K: ClassVar[int] = 3\n"
                "    n: int\n"
                "def f(n): return T(n).n * T.K"
            ),
            "correct",
        ),
        (
            "Pad it.",
            "@C\ndef f(n: int) -> str: return f'{n % 24:02}'",
            "import datetime\ndef f(n): return datetime.time(n % 24).strftime('%H')",
            "correct",
        ),
        (
            "Write a class `N`. Two can be added with +, and `get()` tells it.",
            (
                "@C\n"
                "class N:\n"
                "    def __init__(self, n: int) -> None: self.n = n\n"
                "    def get(self) -> int: return self.n\n"
                "    def __add__(self, other: 'N') -> 'N': return N(self.n + other.n)"
            ),
            (
                "class N:\n"
                "    def __init__(self, n): self.n = n\n"
                "    def get(self): return self.n\n"
                "    def __add__(self, other): return N(self.n)"
            ),
            "incorrect",
        ),
    ],
)
def test_habits_of_python(attempt, grader, description, code, answer, verdict):
    result = grader.grade(attempt(description, code).question, answer)
    assert result.verdict == verdict, result.message


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        (
            "@C\ndef f(v: list[int]) -> dict[str, float]: return {'a': sum(v) / 10, 'b': 1}",
            "{'b': 1.0, 'a': sum(v) * 0.1}",
            "{'a': sum(v) // 10, 'b': 1}",
        ),
        ("@C\ndef f(v: list[int]) -> set[int]: return set(v)", "frozenset(map(float, v))", "set(v[1:])"),
        (
            "@C\ndef f(v: list[int]) -> list[float]: return [x / 10 for x in v]",
            "[x * 0.1 for x in v]",
            "[x / 11 for x in v]",
        ),
        ("@C\ndef f(v: list[int]) -> None: print('Sum', sum(v))", "print('Sum', sum(v), ' ')", "print('Sum', len(v))"),
    ],
)
def test_an_answer_that_always_differs_in_form_is_judged_by_its_meaning(attempt, grader, code, right, wrong):
    question = attempt("Do it.", code).question
    verdicts = [grader.grade(question, f"def f(v): return {each}").verdict for each in (right, wrong)]
    assert verdicts == ["correct", "incorrect"]


@pytest.mark.parametrize("wrapped", ["[x]", "(x,)", "{1: x}"])
def test_a_deeply_nested_result_is_wrong(grader, make, wrapped):
    question = make(None, files={"wrap.py": control("Put `n` in a list.", "@C\ndef f(n: int) -> list: return [n]")})
    result = grader.grade(question, f"def f(x):\n    for _ in range(500): x = {wrapped}\n    return x")
    assert result.verdict == "incorrect", result.message
