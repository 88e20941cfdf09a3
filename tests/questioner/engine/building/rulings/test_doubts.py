"""Where the question is silent, a difference costs nothing until the author says that it does."""

import pytest

from questioner import Builder
from tests.python_support import control
from tests.support import CORRECT, in_class, kinds, kotlin_functions, mostly_slow, run, write_question

STARS = 'String stars(int n) { String row = ""; for (int i = 0; i < n; i++) { row += "*"; } return row; }'
REPEAT = 'String stars(int n) { return "*".repeat(n); }'


def unspecified(result):
    assert (result.verdict, result.score) == ("correct", 1)
    return [each for each in result.findings if each.check == "unspecified"]


def test_a_difference_on_a_doubtful_input_is_shown_and_costs_nothing(attempt_build, grader):
    build = attempt_build(STARS, marks="@Wrap")
    (doubt,) = build.report.doubts
    assert (doubt.id, doubt.example) == ("stars-negative", "stars(-1)")
    assert 'returns ""' in doubt.message and "how long a loop" in doubt.reason
    (finding,) = unspecified(grader.grade(build.question, REPEAT))
    assert "stars(-1)" in finding.message and finding.doubt == doubt.id
    assert unspecified(grader.grade(build.question, STARS)) == []
    assert grader.grade(build.question, STARS.replace("i = 0", "i = 1")).verdict == "incorrect"


def test_a_hang_on_a_doubtful_input_costs_nothing(attempt_build, grader):
    question = attempt_build(
        None, files={"q.py": control("Draw.", "@C\ndef f(n: int) -> str: return '*' * n")}
    ).question
    assert unspecified(grader.grade(question, "def f(n):\n s = ''\n while len(s) != n: s += '*'\n return s"))


@pytest.mark.parametrize("description", ["It takes a non-negative `n`.", "If `n` is negative, the row is empty."])
def test_a_clear_question_has_no_doubt(attempt_build, description):
    report = attempt_build(STARS, description=description).report
    assert (report.ok, report.doubts) == (True, ())


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    mostly_slow(
        [
            (
                "Question.kt",
                kotlin_functions(
                    'fun f(day: Int) = when (day) { 0 -> "Su"; 1 -> "Mo"; 2 -> "Tu"; else -> "" }', f"@file:{CORRECT}"
                ),
                'fun f(day: Int) = listOf("Su", "Mo", "Tu")[day]',
            ),
            (
                "q.py",
                control(
                    "Pair up.",
                    "@C\ndef f(a: list[int], b: list[int]) -> list[int]: return [x + y for x, y in zip(a, b)]",
                ),
                "def f(a, b): return [a[i] + b[i] for i in range(len(a))]",
            ),
            (
                "q.py",
                control("Draw.", "@C\ndef f(v: list[int]) -> list[str]: return ['#' * x for x in v]"),
                "def f(v): return ['#' * abs(x) for x in v]",
            ),
            (
                "q.py",
                control("Halve.", "@C\ndef f(n: int) -> int:\n if n % 2: raise ValueError\n return n // 2"),
                "def f(n): return n // 2",
            ),
            (
                "q.py",
                control("Count.", "@C\ndef main() -> None:\n for i in range(int(input())): print(i)"),
                "for i in range(abs(int(input()))): print(i)",
            ),
        ],
        every=5,
    ),
    ids=["codes", "a relation", "an element", "a refusal", "typed input"],
)
def test_doubt_comes_from_what_the_solution_does_and_not_from_names(attempt_build, grader, name, text, answer):
    question = attempt_build(None, files={name: text}).question
    assert unspecified(grader.grade(question, answer, question.language))


@pytest.mark.slow
def test_three_doubts_are_listed_at_a_time(attempt_build):
    build = attempt_build("\n".join(STARS.replace("stars", name) for name in "abcd"))
    assert (len(build.report.doubts), build.report.more_doubts, len(build.doubts)) == (3, 1, 4)


@pytest.mark.parametrize(("answer", "verdict"), [("count", "incorrect"), ("ignore", "correct")])
def test_the_author_settles_a_doubt(attempt_build, grader, answer, verdict):
    build = attempt_build(f"// {answer}-inputs: stars-negative\n{STARS}")
    result = grader.grade(build.question, in_class(REPEAT))
    assert (build.report.doubts, result.verdict) == ((), verdict)
    assert "unspecified" not in [each.check for each in result.findings]


def test_an_answer_to_no_doubt_gets_a_note(attempt_build):
    assert "doubt" in kinds(attempt_build("// count-inputs: f-negative\nint f(int n) { return n + 1; }").report.notes)


@pytest.mark.parametrize(("options", "typed"), mostly_slow([([], "x\nc\n"), (["--count", "f-negative"], "")], every=2))
def test_review_writes_the_answer(tmp_path, options, typed):
    write_question(tmp_path, None, files={"q.py": control("Draw.", "@C\ndef f(n: int) -> str: return '*' * n")})
    assert run("review", tmp_path, *options, input=typed).returncode == 0
    with Builder() as builder:
        (ruling,) = (each for each in builder.build(tmp_path).domain.rulings if each.doubt)
    assert (ruling.standing, ruling.source) == ("in", "author")
    again = run("review", tmp_path, "--ignore", "f-negative")
    assert again.returncode == 2 and "no open doubt" in again.stderr


@pytest.mark.parametrize(
    ("description", "solution", "answer", "verdict"),
    mostly_slow(
        [
            (
                "Double `n`. Nobody has more cats, so `n` is never more than 25.",
                "return 2 * n",
                "return 2 * min(n, 25)",
                "correct",
            ),
            (
                "Take `n`, a tally that stays at most 25, and double it.",
                "return 2 * n",
                "return 2 * min(n, 25)",
                "correct",
            ),
            (
                "Pack `n` eggs, at most 12 to a box, and count the boxes.",
                "return (n + 11) // 12",
                "return min(n, 1)",
                "incorrect",
            ),
            (
                "Round `n` down, so that its last digit is 0.",
                "return n // 10 * 10",
                "return int(n / 10) * 10",
                "correct",
            ),
        ],
        every=4,
    ),
)
def test_a_limit_is_about_the_input_unless_the_solution_uses_it(
    attempt_build, grader, description, solution, answer, verdict
):
    build = attempt_build(None, files={"q.py": control(description, f"@C\ndef f(n: int) -> int: {solution}")})
    assert grader.grade(build.question, f"def f(n): {answer}").verdict == verdict


@pytest.mark.slow
def test_a_branch_that_the_compiler_adds_is_not_the_solutions_work(attempt_build, grader):
    code = "fun f(n: Int): Int {\n var sum = 0\n for (i in 1..n) {\n sum += i\n }\n return sum\n}"
    text = kotlin_functions(code, f"@file:{CORRECT}").replace("Do it.", "Sum up to it, as positive numbers go.")
    question = attempt_build(None, files={"Question.kt": text}).question
    assert unspecified(grader.grade(question, "fun f(n: Int) = (n.toLong() * (n + 1) / 2).toInt()", "kotlin"))


@pytest.mark.parametrize(
    ("description", "solution", "answer"),
    [
        (
            "Pay `n` in notes.",
            "def f(n: int) -> list[int]:\n note = next((it for it in (5, 1) if it <= n and n < 99), 0)\n"
            " return [note] + f(n - note) if note else []",
            "def f(n):\n return [] if n > 98 else [5] * (n // 5) + [1] * (n % 5)",
        ),
        (
            "Pay as much of the price as the wallet allows.",
            "def f(wallet: int, price: int) -> int: return min(wallet, price)",
            "def f(wallet, price): return min(abs(wallet), price)",
        ),
        (
            "Return the longer side of a sheet, given its width and height.",
            "def f(w: int, h: int) -> int: return -min(-w, -h)",
            "def f(w, h): return max(abs(w), abs(h))",
        ),
        (
            "Return the nth term of 0, 1, 2, 3, 3, 3 and so on.",
            "def f(n: int) -> int: return min(n, 3)",
            "def f(n): return min(abs(n), 3)",
        ),
    ],
    ids=["an empty result", "what is compared with a quantity", "the initial of a quantity", "an ordinal"],
)
def test_negative_numbers_that_mean_nothing(attempt_build, grader, description, solution, answer):
    question = attempt_build(None, files={"q.py": control(description, f"@C\n{solution}")}).question
    assert unspecified(grader.grade(question, answer))
    assert grader.grade(question, solution.replace("(5, 1)", "(4, 1)").replace("min", "max")).verdict == "incorrect"


def test_a_letter_outside_the_alphabet_that_the_solution_counts_from(make, grader):
    question = make("static final char FIRST = 'A'; int place(char letter) { return letter - FIRST; }", marks="@Wrap")
    answer = 'int place(char letter) { return "ABCDEFGHIJKLMNOPQRSTUVWXYZ".indexOf(letter); }'
    assert unspecified(grader.grade(question, answer))
    assert grader.grade(question, answer.replace("YZ", "ZY")).verdict == "incorrect"


@pytest.mark.parametrize(
    ("description", "lookup", "verdict"),
    [
        ("", "NAMES.index(name) if name in NAMES else -1", "correct"),
        ("", "CODES.get(name, -1)", "correct"),
        ("Return -1 for any other name.", "CODES.get(name, -1)", "incorrect"),
    ],
)
def test_a_text_that_is_not_in_the_solutions_table(attempt_build, grader, description, lookup, verdict):
    tables = "NAMES = ['red', 'tan', 'sky']\nCODES = {'red': 0, 'tan': 1, 'sky': 2}\n"
    code = f"{tables}@C\ndef f(name: str) -> int: return {lookup}"
    question = attempt_build(None, files={"q.py": control(f"Number red, tan and sky. {description}", code)}).question
    answers = (f"{tables}def f(name): return CODES[name]{each}" for each in ("", " % 2"))
    assert [grader.grade(question, each).verdict for each in answers] == [verdict, "incorrect"]


def test_a_table_that_can_grow_limits_nothing(attempt_build):
    code = """class Stock:
    def __init__(self): self._all = {'tea': 1, 'jam': 2}
    def add(self, item: str) -> None: self._all[item] = 3
    def left(self, item: str) -> int: return self._all.get(item, 0)"""
    report = attempt_build(None, files={"q.py": control("Write `Stock`, with `add` and `left`.", f"@C\n{code}")}).report
    assert (report.ok, report.doubts) == (True, ())


def in_python(attempt_build, description, code):
    return attempt_build(None, files={"q.py": control(description, f"@C\n{code}")}).question


@pytest.mark.parametrize(("rule", "verdict"), [("", "correct"), ("Count those that overlap too.", "incorrect")])
def test_copies_that_overlap(attempt_build, grader, rule, verdict):
    code = "def f(s: str, part: str) -> int: return sum(s.startswith(part, i) for i in range(len(s)))"
    question = in_python(attempt_build, f"Count the copies of `part` in `s`. {rule}", code)
    answers = ("def f(s, part): return s.count(part)", "def f(s, part): return int(part in s)")
    assert [grader.grade(question, each).verdict for each in answers] == [verdict, "incorrect"]


@pytest.mark.parametrize(("which", "verdict"), [("the", "correct"), ("the first", "incorrect")])
def test_a_second_copy_of_a_mark_that_the_solution_needs(attempt_build, grader, which, verdict):
    code = "def f(address: str) -> str: return address[: address.index('@')]"
    question = in_python(attempt_build, f"Return what comes before {which} @.", code)
    answers = (f"def f(address): return address.rpartition('@')[{at}]" for at in (0, 2))
    assert [grader.grade(question, each).verdict for each in answers] == [verdict, "incorrect"]


@pytest.mark.parametrize(("noun", "verdict"), [("cities", "correct"), ("strings", "incorrect")])
def test_an_empty_text_in_a_list(attempt_build, grader, noun, verdict):
    code = "def f(items: list[str]) -> str: return ''.join(each[:1] for each in items)"
    question = in_python(attempt_build, f"Join the initials of some {noun}.", code)
    answers = (f"def f(items): return ''.join(each[{at}] for each in items)" for at in (0, -1))
    assert [grader.grade(question, each).verdict for each in answers] == [verdict, "incorrect"]


def test_a_typed_range_that_runs_backwards(attempt_build, grader):
    code = "def main():\n a = int(input())\n b = int(input())\n for i in range(a, b + 1): print(i)"
    question = in_python(attempt_build, "Print the numbers from the first that is typed to the second.", code)
    either_way = "a, b = sorted([int(input()), int(input())])\nfor i in range(a, b + 1): print(i)"
    assert unspecified(grader.grade(question, either_way))
    assert grader.grade(question, either_way.replace("b + 1", "b")).verdict == "incorrect"


@pytest.mark.parametrize(("rule", "verdict"), [("", "correct"), ("It returns null if there is none.", "incorrect")])
def test_a_null_that_only_says_no(make, grader, rule, verdict):
    stack = """private final Deque<Integer> items = new ArrayDeque<>();
    public void push(int item) { items.push(item); }
    public Integer pop() { return items.poll(); }"""
    question = make(stack, description=f"Write a class with `push` and `pop`. {rule}")
    answers = (stack.replace("poll()", each) for each in ("pop()", "pollLast()"))
    assert [grader.grade(question, in_class(each)).verdict for each in answers] == [verdict, "incorrect"]


def test_an_element_is_followed_into_a_lambda(make, grader):
    code = 'List<String> f(@NotNull List<Integer> all) { return all.stream().map(n -> { String row = ""; '
    code += 'for (int i = 0; i < n % 9; i++) { row += "*"; } return row; }).toList(); }'
    answer = 'List<String> f(List<Integer> all) { return all.stream().map(n -> "*".repeat(n % 9)).toList(); }'
    assert unspecified(grader.grade(make(code, marks="@Wrap"), answer))
