"""What a description forbids fails an answer, and nothing else does."""

import pytest

from questioner.engine.description.rules.bans import read_bans
from tests.python_support import control
from tests.support import in_class


@pytest.mark.parametrize(
    ("description", "names", "loops"),
    [
        ("Do not use `max` or `Arrays.sort`.", ("max", "Arrays.sort"), False),
        ("Return the total without using the built-in sum function.", ("sum",), False),
        ("You are not allowed to call replace(), split() or any loops.", ("replace", "split"), True),
        ("Don't use loops in your answer.", (), True),
        ("Do not use nested loops, `if` or `ArrayList`.", ("ArrayList",), False),
        ("Do not use a loop to print the header.", (), False),
        ("Do not use extra memory.", (), False),
        ("Try to do it without using `max`.", (), False),
        ("Could you solve it without using loops?", (), False),
        ("Do not call `next` more than once.", (), False),
        ("You may use `max`.", (), False),
    ],
)
def test_reading(description, names, loops):
    assert [each.name for each in read_bans(description).read] == [*names, *[""] * loops]


def test_in_python(make, grader):
    code = "@C\ndef total(values: list[int]) -> int: return values[0] + total(values[1:]) if len(values) else 0"
    question = make(None, files={"question.py": control("Add up a list. Do not use `sum`, `len` or loops.", code)})
    answers = {
        "def total(a):\n    return sum(a)": 2,
        "def total(a):\n    n = 0\n    for x in a: n += x\n    return n": 3,
        "def sum(a): return a[0] + sum(a[1:]) if len(a) else 0\ndef total(a): return sum([x for x in a])": None,
        "def total(a): return a[0] + total(a[1:]) if a else 0\nfor n in range(3): print(total([n]), sum([n]))": None,
    }
    for source, line in answers.items():
        result = grader.grade(question, source)
        assert (result.verdict, result.line) == ("constraint_failed" if line else "correct", line), source


def test_in_java(make, grader):
    description = "Return the larger number, without using `Math.max`."
    question = make("int f(int a, int b) { return a > b ? a : b; }", marks="@Wrap", description=description)
    answers = (f"int f(int a, int b) {{ return {each}.max(a, b); }}" for each in ("Math", "Integer"))
    assert [grader.grade(question, each).verdict for each in answers] == ["constraint_failed", "correct"]


PILE = """private int[] items = new int[0];
public void push(int item) { items = Arrays.copyOf(items, items.length + 1); items[items.length - 1] = item; }
public int total() { return from(0); }
private int from(int at) { return at == items.length ? 0 : items[at] + from(at + 1); }
public int count() { int n = 0; for (int each : items) { n++; } return n; }"""


def test_in_a_class_each_rule_holds_where_it_is_said(attempt_build, grader):
    text = (
        "Write a class with `push`, `total` and `count`. Do not use `ArrayList`. Do not use loops in `total`.\n\n"
        "`total` must be recursive. Do not use global tricks."
    )
    build = attempt_build(PILE, description=text)
    assert any("is not checked:\n    Do not use global tricks" in each.message for each in build.report.notes)
    changes = {
        ("", ""): None,
        ("return n;", "return new ArrayList<Integer>(Collections.nCopies(n, 0)).size();"): "features",
        ("return from(0);", "while (items == null) {} return from(0);"): "features",
        ("return from(0);", "return Arrays.stream(items).sum();"): "recursion",
    }
    for change, rule in changes.items():
        assert grader.grade(build.question, in_class(PILE.replace(*change))).rule == rule, change


def test_a_stated_bound_is_enforced_or_named(attempt_build, grader):
    seen = """private final Collection<Integer> ids = new HashSet<>();
    public void add(int id) { ids.add(id); } public boolean has(int id) { return ids.contains(id); }"""
    text = "Write a class with `add` and `has`. `has` must run in O(1) time. Use O(n) space."
    build = attempt_build(seen, description=text)
    assert any("The bound O(n) is not checked" in each.message for each in build.report.notes)
    answers = (seen, seen.replace("HashSet", "ArrayList"))
    assert [grader.grade(build.question, in_class(each)).verdict for each in answers] == [
        "correct",
        "constraint_failed",
    ]
