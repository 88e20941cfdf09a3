"""Full marks need evidence: inputs that a table has not seen, enough draws, and a plan as wide as the class."""

import re

import pytest

from tests.python_support import control
from tests.support import in_class, mostly_slow


def python_question(attempt_build, description, code):
    return attempt_build(None, files={"q.py": control(description, code)}).question


def test_a_table_of_every_stored_answer_fails_the_same_way_however_it_is_laid_out(attempt_build, grader):
    question = python_question(
        attempt_build,
        "Say whether 7 divides it.",
        "@C\ndef f(n: Annotated[int, Ge(0), Le(99999)]) -> bool: return n % 7 == 0",
    )
    known = {step.arguments[0].integer for case in question.plan for step in case.steps}
    verdicts = set()
    for _ in range(12):
        table = " ".join(str(each) for each in sorted({*known, *range(1200)}) if each % 7 == 0)
        result = grader.grade(question, f"def f(n): return str(n) in {table!r}.split()")
        verdicts.add(result.verdict)
        known.update(map(int, re.findall(r"\d+", result.failure.calls[-1])))
    assert verdicts == {"incorrect"} and result.score < 0.8
    again = grader.grade(question, f'def f(k):\n    """Mine."""\n    return (str(k) in {table!r}.split())  # Sure.')
    assert (again.failure.calls, again.score) == (result.failure.calls, result.score)


@pytest.mark.parametrize(
    ("language", "solution", "answer"),
    mostly_slow(
        [
            (
                "python",
                (
                    "import random\n"
                    "@C\n"
                    "def f() -> int: return random.randint(1, 100)\n"
                    "@check\n"
                    "def ok(r: int) -> bool: return 0 < r <= 100"
                ),
                "import random\ndef f(): return random.randrange({}, {})",
            ),
            (
                "java",
                (
                    "public static int f() { return new Random().nextInt(100) + 1; }\n"
                    "@questioner.api.Check static boolean ok(int r) { return 0 < r && r <= 100; }"
                ),
                in_class("public static int f() {{ return new Random().nextInt({}, {}); }}")
                .replace("{\n", "{{\n")
                .replace("\n}\n", "\n}}\n"),
            ),
        ],
        every=2,
    ),
    ids=["python", "java"],
)
def test_a_random_answer_must_cover_the_range(attempt_build, make, grader, language, solution, answer):
    description = "Return a random number."
    question = python_question(attempt_build, description, solution) if language == "python" else make(solution)
    verdicts = [grader.grade(question, answer.format(*ends)).verdict for ends in ((1, 101), (1, 100), (2, 101))]
    assert verdicts == ["correct", "incorrect", "incorrect"]


@pytest.mark.slow
def test_a_plan_grows_with_the_class(attempt_build, grader):
    pair = "    def addN(self, k: int) -> None: self._v[N] += k\n    def getN(self) -> int: return self._v[N]\n"
    code = "class Wide:\n    def __init__(self) -> None: self._v = [0] * 20\n"
    code += "".join(pair.replace("N(", f"{at}(").replace("[N]", f"[{at}]") for at in range(20))
    question = python_question(attempt_build, "Write the class `Wide`.", f"@C\n{code}")
    assert question.iterations > 2048
    for at in range(0, 19, 3):
        for wrong in (f"[{at}] = k", f"[{at}] += k + self._v[{at + 1}]"):
            assert grader.grade(question, code.replace(f"[{at}] += k", wrong)).verdict == "incorrect"


def test_the_answers_to_other_questions_in_one_file_count_for_nothing(sample, grader):
    others = "".join(
        f"boolean isOther{at}(int n) {{ return n > 1 && n < 9 || help(n); }}\nclass Other{at} {{ int n; }}\n"
        for at in range(9)
    )
    source = f"int larger(int a, int b) {{ return Math.max(a, b); }}\n{others}"
    result = grader.grade(
        sample("larger_of_two"), source + "private boolean help(int n) { return n == new int[0][0]; }"
    )
    assert (result.verdict, result.findings) == ("correct", ())
