"""Preconditions apply to the member that they name, and routine promises need none."""

import pytest

from questioner.banks.amending import amend
from tests.python_support import control
from tests.support import CORRECT, in_class, kinds, kotlin_class, mostly_slow, write_question

TANKS = {
    "Question.java": """private int level;
        public void fill(int n) { level += n; }
        public void drain(int n) { level -= n; }
        public int level() { return level; }""",
    "Question.kt": """class Question {
        private var level = 0
        fun fill(n: Int) { level += n }
        fun drain(n: Int) { level -= n }
        fun level() = level\n}""",
    "question.py": """class Question:
    def __init__(self) -> None: self._level = 0
    def fill(self, n: int) -> None: self._level += n
    def drain(self, n: int) -> None: self._level -= n
    def level(self) -> int: return self._level""",
}
NEVER_OVERDRAWN = "Write a class with `fill`, `drain` and `level`. Assume that `drain` never takes more than there is."


@pytest.mark.parametrize(
    ("name", "condition", "capped"),
    mostly_slow(
        [
            ("Question.java", "n <= level", "Math.min(n, level)"),
            ("Question.kt", "n <= level", "minOf(n, level)"),
            ("question.py", "n <= self.level()", "min(n, self._level)"),
        ],
        every=3,
    ),
)
def test_the_suggested_precondition_builds_and_guards_one_method(builder, grader, tmp_path, name, condition, capped):
    code = TANKS[name]
    texts = {
        "Question.kt": kotlin_class(code, f"@{CORRECT}").replace("Do it.", NEVER_OVERDRAWN),
        "question.py": control(NEVER_OVERDRAWN, f"@C\n{code}"),
    }
    if name in texts:
        write_question(tmp_path, None, files={name: texts[name]})
    else:
        write_question(tmp_path, code, description=NEVER_OVERDRAWN)
        code = in_class(code)
    (build,) = builder.build_all(builder.find([tmp_path]))
    (skeleton,) = (problem.filter for problem in build.report.problems)
    filled = skeleton.model_copy(update={"code": skeleton.code.replace(skeleton.BLANK, condition)})
    amend(tmp_path / name, [], [filled], None)
    question = builder.build(tmp_path)
    answers = (code.replace("-= n", f"-= {capped}"), code.replace("+= n", f"+= {capped}"))
    assert [grader.grade(question, each, question.language).verdict for each in answers] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    "hook",
    [
        '@questioner.api.Precondition("empty") private static boolean p(int n) { return n > 0; }',
        "@questioner.api.Precondition private static boolean p(int n) { return n > 0; }",
        '@questioner.api.Precondition("fill") private static void p(int n) { }',
    ],
    ids=["no such method", "several methods", "no answer"],
)
def test_a_precondition_that_fits_no_one_method_is_a_problem(attempt_build, hook):
    (problem,) = attempt_build(f"{hook}\n{TANKS['Question.java']}").report.problems
    assert (problem.kind, problem.line) == ("hook", 2)


ITEMS = """private final List<Integer> items = new ArrayList<>();
public void add(int item) { items.add(item); }
public int get(int index) {
  if (index < 0 || index >= items.size()) {
    throw new IllegalStateException();
  }
  return items.get(index);
}"""
ZELLER = "int f(int year, int month, int day) { return (year % 4 + 31 * month + day) % 7; }"


@pytest.mark.parametrize(
    ("promise", "solution", "right", "wrong"),
    mostly_slow(
        [
            (
                "Assume that they make a valid date.",
                ZELLER,
                ("return", "java.time.LocalDate.of(year, month, day); return"),
                ("+ day", "+ Math.min(day, 30)"),
            ),
            (
                "Assume that the index is always valid.",
                ITEMS,
                ("throw new IllegalStateException()", "return 0"),
                ("items.get(index)", "items.get(0)"),
            ),
            (
                "Assume that no key is ever null.",
                "int f(String key) { return key == null ? 0 : key.length(); }",
                ("key == null ? 0 : ", ""),
                ("key.length()", "key.trim().length()"),
            ),
            (
                "Assume that the length is 3 or more.",
                "String f(String s) { return s.length() < 3 ? s : s.substring(3); }",
                ("s.length() < 3 ? s : ", ""),
                ("< 3", "< 4"),
            ),
            (
                "Assume that `0 <= n <= s.length()`.",
                "String f(String s, int n) { return s.substring(Math.floorMod(n, s.length() + 1)); }",
                ("Math.floorMod(n, s.length() + 1)", "n"),
                ("length() + 1", "length() + (s.isEmpty() ? 1 : 0)"),
            ),
        ],
        every=2,
    ),
    ids=["a date", "an index", "null", "a length", "a formula"],
)
def test_a_routine_promise_needs_no_hook(make, grader, promise, solution, right, wrong):
    question = make(solution, description=f"Write a class. {promise}")
    verdicts = [grader.grade(question, in_class(solution.replace(*each))).verdict for each in (right, wrong)]
    assert verdicts == ["correct", "incorrect"]


def test_an_example_that_breaks_a_promise_stops_the_build(attempt_build):
    description = "`f(-1)` returns `0`. You may assume that `n` is positive."
    assert kinds(attempt_build("int f(int n) { return n + 1; }", description=description).report.problems) == [
        "unclear_domain"
    ]


def test_spaces_that_an_example_shows_join_a_promised_alphabet(make, grader):
    description = 'Count the gaps. `gaps("a b")` returns `1`. Assume that `s` consists of lowercase letters.'
    solution = "long gaps(String s) { return s.chars().filter(c -> c == ' ').count(); }"
    question = make(solution, marks="@Wrap", description=description)
    assert grader.grade(question, solution.replace("== ' '", "< 'a'")).verdict == "correct"
    assert grader.grade(question, solution.replace(".count()", ".limit(1).count()")).verdict == "incorrect"
