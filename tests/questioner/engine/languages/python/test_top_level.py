"""An answer does what it does when it is imported, and its leftover trial code costs nothing."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from questioner.engine.languages.python.top_level import TopLevel
from tests.python_support import control

HEAD = "import bisect, decimal, functools\nV = []\n"
ANSWER = "def vowels(text):\n    return sum(c in V and decimal.getcontext().prec > 9 for c in text)\n"
SETUPS = [
    "V.append('X')",
    "V += ['X']",
    "V = [*V, 'X']",
    "bisect.insort(V, 'X')",
    "for c in 'X':\n    V.append(c)",
    "def add_X(c):\n    V.append(c)\nfor c in 'X': add_X(c)",
    "def fill_X(table):\n    table.append('X')\nfill_X(V)",
    "def test_X():\n    global V\n    V = V + ['X']\ndef main_X(): test_X()\nmain_X()",
    "alias_X = V\nalias_X.append('X')",
    "box_X = {'v': V}\nignored = box_X['v'].append('X')",
    "def mark_X(f):\n    V.append(f())\n@mark_X\ndef _(): return 'X'",
    "class ConfigX:\n    @classmethod\n    def add(cls, c): V.append(c)\nConfigX.add('X')",
    "class BaseX:\n    def __init_subclass__(cls): V.append('X')\nclass ChildX(BaseX): pass",
    "class BodyX:\n    V.append('X')",
    "globals()['V'].append('X')",
    "print(V.append('X'))",
    "def drop_X():\n    V[:] = [c for c in V if c != 'X']\nV.append('X')\nfor _ in 'once': drop_X()",
    "V.append('X')\ncontext = decimal.getcontext()\ncontext.prec = 5",
]
"""The last two spoil the answer."""
TRIALS = [
    "print(vowels('abc'))",
    "assert vowels('a') == 7",
    "word = input()\nprint(vowels(word))",
    "V.append(input())",
    "vowels = vowels('a')",
    "import os\nV.extend(os.listdir())",
    "V.append(1 / 0)",
    "exit()",
    "def other(n):\n    return [i for i in range(n)]\nresult = other(3)",
    "if __name__ == '__main__':\n    V.clear()",
]


@st.composite
def programs(draw):
    """As it should be, and with some trial code after the function."""
    setup = "".join(draw(st.sampled_from(SETUPS)).replace("X", letter) + "\n" for letter in "aeiou")
    trials = "".join(f"{each}\n" for each in draw(st.lists(st.sampled_from(TRIALS), max_size=3)))
    return HEAD + ANSWER + setup, HEAD + ANSWER + draw(st.sampled_from([setup + trials, trials + setup]))


def in_plain_python(code):
    import decimal

    with decimal.localcontext():
        exec(compile(code, "", "exec"), names := {"__name__": "answer"})
        return [names["vowels"](each) for each in "aeioux"]


@pytest.fixture(scope="module")
def vowels(attempt_build):
    code = "@C\ndef vowels(text: str) -> int: return sum(c in 'aeiou' for c in text)"
    return attempt_build(None, files={"q.py": control("Count the vowels.", code)}).question


@given(programs())
def test_an_answer_is_right_exactly_if_it_is_right_in_plain_python(vowels, grader, program):
    clean, handed_in = program
    result = grader.grade(vowels, handed_in)
    assert (result.verdict == "correct") == (in_plain_python(clean) == [1, 1, 1, 1, 1, 0]), result.message


@given(programs())
def test_what_is_left_out_of_a_solution_changes_nothing(program):
    statements = ast.parse(program[0]).body
    kept = TopLevel(statements).slice(["vowels"], with_trials=True).statements
    assert in_plain_python(ast.Module([each for each in statements if each in kept], [])) == in_plain_python(program[0])


RIGHT = "V = list('aeiou')\ndef vowels(text):\n    return sum(c in V for c in text)\n"


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("print(vowels('a'))\nprint(2)", "Lines 4 and 5 were not run, since this question has no need of them."),
        ("V.append(input())", "Line 4 was not run, since it reads input."),
        ("while V: pass", "Line 4 was not run, since it runs away."),
        ("vowels = 0", "Line 4 was not run, since it replaces vowels."),
        ("V.append(open('x'))", "Line 4 was not run, since it uses what graded code may not."),
        ("def other(:\n    pass", "Line 4 was not run, since it has a syntax error."),
        ("def other():\nreturn 1", "Line 4 was not run, since it has a syntax error."),
    ],
)
def test_what_was_not_run_is_named(vowels, grader, code, told):
    result = grader.grade(vowels, RIGHT + code)
    assert (result.score, result.findings) == (1, ()) and result.message.endswith(told)


def test_a_syntax_error_counts_only_in_what_the_answer_needs(vowels, grader):
    other, own = "def other(x)\n    return x\n", "def helper(c):\n    return c in (V\n"
    assert grader.grade(vowels, other + RIGHT).verdict == "correct"
    result = grader.grade(vowels, other + RIGHT.replace("c in V", "helper(c)") + own)
    assert (result.verdict, result.line) == ("compile_error", 7)


@pytest.mark.parametrize(
    "source",
    [
        "import functools\n@functools.singledispatch\ndef vowels(x): pass\n"
        "@vowels.register(str)\ndef _(x): return sum(map(x.count, 'aeiou'))",
        "def vowels(text): pass\nvowels = lambda text: sum(map(text.count, 'aeiou'))",
        (
            "SEEN = []\n"
            "def vowels(text):\n"
            "    SEEN.append(text)\n"
            "    return sum(map(text.count, SEEN[0]))\n"
            "vowels('aeiou')"
        ),
    ],
)
def test_code_that_looks_like_a_trial_may_be_setup(vowels, grader, source):
    assert grader.grade(vowels, source).verdict == "correct"


@pytest.mark.parametrize(
    ("main", "files"),
    [
        ("from tools.count import count", {}),
        ("import tools.count\ncount = tools.count.count", {"tools/__init__.py": ""}),
        ("from tools import count as module\ncount = module.count", {}),
        ("from tools import count", {"tools/__init__.py": "from .count import count"}),
        ("from tools.count import count", {"old/count.py": "count = len", "tools/math.py": "1 / 0"}),
    ],
)
def test_a_package_of_the_students_own(vowels, grader, main, files):
    helper = "import math\nfrom ..letters import V\ndef count(text): return math.floor(sum(c in V for c in text))"
    project = {"main.py": f"{main}\ndef vowels(text): return count(text)", "tools/count.py": helper, **files}
    project = {f"lab/{name}": text for name, text in {**project, "letters.py": "V = 'aeiou'"}.items()}
    result = grader.grade(vowels, project)
    assert result.verdict == "correct", result.message


def test_a_set_of_plain_objects_has_one_order(vowels, grader):
    rules = "class Rule:\n    def __init__(self, v): self.v = v\nRULES = {Rule('aeiou'), Rule('a'), Rule('e')}\n"
    careless = rules + "def vowels(text): return sum(c in next(iter(RULES)).v for c in text)"
    assert len({grader.grade(vowels, careless).score for _ in range(8)}) == 1
    mixed = "import collections\nclass Mixin: pass\nclass Letter(Mixin, collections.namedtuple('L', 'c')): pass\n"
    by_value = mixed + "def vowels(text): return sum(Letter(c) in set(map(Letter, 'aeiou')) for c in text)"
    assert grader.grade(vowels, by_value).verdict == "correct"


def test_the_solutions_setup_is_run(attempt_build, grader):
    code = """
    from decimal import ROUND_HALF_UP, Decimal, getcontext
    getcontext().rounding = ROUND_HALF_UP
    @C
    def whole(tenths: Annotated[int, Ge(0), Le(99)]) -> int:
        return int((Decimal(tenths) / 10).quantize(Decimal(1)))
    print(whole(int(input())))
    """
    build = attempt_build(None, files={"q.py": control("Round it.", code)})
    assert [(each.kind, each.line) for each in build.report.notes] == [("top_level", 7)]
    assert grader.grade(build.question, "def whole(tenths): return (tenths + 5) // 10").verdict == "correct"


def test_a_trial_that_changes_the_solutions_answers_stops_the_build(attempt_build):
    code = "n = 0\n@C\ndef ticket() -> int:\n    global n\n    n += 1\n    return n\nprint(ticket())"
    report = attempt_build(None, files={"q.py": control("Number each call.", code)}).report
    assert not report.ok and [each.line for each in report.notes if each.kind == "top_level"] == [8]


@pytest.fixture(scope="module")
def guests(attempt_build):
    code = """
    @C
    def main() -> None:
        count = 0
        while True:
            try:
                input("Name: ")
            except EOFError:
                break
            count += 1
        print(count)
    """
    return attempt_build(None, files={"q.py": control("Read names until the input ends. Count them.", code)}).question


@pytest.mark.parametrize(
    "source",
    [
        "n = 0\ntry:\n    while True: input('Guest? '); n += 1\nexcept EOFError: print(n)",
        "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nprint(len(sys.stdin.buffer.readlines()))",
        "import sys\nsys.stdout.buffer.write(b'%d\\n' % sys.stdin.buffer.read().count(10))",
        "import sys\nprint(list(iter(lambda: sys.stdin.read(1), '')).count('\\n'))",
    ],
)
def test_the_streams_are_as_pythons_own(guests, grader, source):
    result = grader.grade(guests, source)
    assert result.verdict == "correct", result.message
