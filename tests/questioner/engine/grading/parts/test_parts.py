"""A question with several methods is marked method by method."""

import re

import pytest

from tests.python_support import control
from tests.support import in_class

WALLET = """
private final String owner; private int cents;
public Question(String owner, int cents) {
  if (cents < 0) throw new IllegalArgumentException();
  this.owner = owner;
  this.cents = cents;
}
public String getOwner() { return owner; }
public int getCents() { return cents; }
public void add(int amount) { cents += amount; }
public boolean spend(int amount) { if (amount > cents) return false; cents -= amount; return true; }
public String toString() { return owner + ": " + cents; }
"""
STACK = """
private final ArrayList<Integer> items = new ArrayList<>();
public void push(int item) { items.add(item); }
public int pop() { if (items.isEmpty()) throw new IllegalStateException(); return items.remove(items.size() - 1); }
public int peek() { if (items.isEmpty()) throw new IllegalStateException(); return items.get(items.size() - 1); }
public int size() { return items.size(); }
"""


@pytest.fixture(scope="module")
def wallet(make):
    members = WALLET.replace("public boolean spend", "@questioner.api.Weight(5) public boolean spend")
    return make(members, description="Throw an exception if it would start with less than nothing.")


@pytest.fixture(scope="module")
def stack(make):
    return make(STACK)


def not_passed(result):
    return {part.name: part.status for part in result.parts if part.status != "passed"}


@pytest.mark.parametrize(
    ("right", "wrong", "verdict", "parts"),
    [
        ("", "", "correct", {}),
        ('": "', '" has "', "incorrect", {"toString": "failed"}),
        ("cents += amount;", "cents = amount;", "incorrect", {"add": "failed"}),
        ("cents += amount;", "", "incorrect", {"add": "failed"}),
        ("cents -= amount;", "cents += amount;", "incorrect", {"spend": "failed"}),
        ("cents += amount;", "while (amount == amount) { }", "limit_exceeded", {"add": "failed"}),
        ("return owner; }", "return null; }", "incorrect", {"getOwner": "failed"}),
        ("this.cents = cents", "this.cents = 100", "incorrect", {"constructor": "failed"}),
        ("this.cents = cents", "cents = cents", "incorrect", {"constructor": "failed"}),
        ("private int cents", "private static int cents", "incorrect", {"constructor": "failed"}),
        ("public int getCents", "public long getCents", "design_error", {"getCents": "failed"}),
        ("cents < 0", "false", "incorrect", {"constructor": "failed"}),
        ("public int getCents() { return cents; }", "", "design_error", {"getCents": "missing"}),
        ("private int cents", "public int cents", "design_error", {"design": "failed"}),
    ],
)
def test_the_method_at_fault_is_blamed(wallet, grader, right, wrong, verdict, parts):
    result = grader.grade(wallet, in_class(WALLET.replace(right, wrong)))
    assert (result.verdict, not_passed(result)) == (verdict, parts)
    assert 0.45 <= result.score <= (0.9 if parts else 1)


def test_each_wrong_part_has_its_own_message_and_weight(wallet, grader):
    source = WALLET.replace('": "', '"-"').replace("amount > cents", "amount >= cents").replace("void add", "void plus")
    result = grader.grade(wallet, in_class(source))
    parts = {part.name: part for part in result.parts}
    assert not_passed(result) == {"add": "missing", "spend": "failed", "toString": "failed"}
    assert "a.spend(" in parts["spend"].message and "a.toString()" in parts["toString"].message
    assert parts["spend"].weight == 5
    assert result.score == round(0.75 * sum(each.score * each.weight for each in result.parts) / 10, 3)


@pytest.mark.parametrize(
    ("right", "wrong", "blamed"),
    [
        ("get(items.size() - 1)", "get(0)", "peek"),
        ("items.add(item)", "items.add(0, item)", "push"),
        ("items.remove(", "items.get(", "pop"),
    ],
)
def test_in_a_stack(stack, grader, right, wrong, blamed):
    result = grader.grade(stack, in_class(STACK.replace(right, wrong)))
    assert [part.name for part in result.parts if part.status == "failed"] == [blamed]


def test_stubs_earn_nothing(stack, grader):
    stubs = """
        public void push(int a) { }
        public int pop() { return 0; }
        public int peek() { return 0; }
        public int size() { return 0; }
    """
    assert grader.grade(stack, in_class(stubs)).score < 0.1


def test_a_failure_that_only_a_probe_finds_costs_marks_and_is_folded(stack, grader):
    result = grader.grade(
        stack, in_class(STACK.replace("items.add(item);", "if (items.size() < 1000) items.add(item);"))
    )
    assert result.verdict == "incorrect" and 0.5 < result.score < 0.85
    assert len(result.failure.calls) > 1000 and result.message.count("\n") < 20


def test_python_functions(make, grader):
    code = "@C\n@weight(3)\ndef double(n: int) -> int: return 2 * n\ndef halve(n: int) -> int: return n // 2"
    question = make(None, files={"question.py": control("Write `double` and `halve`.", code)})
    result = grader.grade(question, "def double(n): return n + n")
    assert (result.verdict, result.score, not_passed(result)) == ("design_error", 0.562, {"halve": "missing"})
    assert "weight" not in question.tracks["python"].starter


def test_a_weight_must_make_sense(attempt_build):
    (problem,) = attempt_build("@questioner.api.Weight(-1) public static int f(int n) { return n; }").report.problems
    assert (problem.line, "from 0 to" in problem.message) == (2, True)


@pytest.mark.parametrize(
    ("right", "wrong", "blamed"),
    [
        ("15 * hours", "16 * hours", "Hourly.pay"),
        ("this.hours = hours", "hours = hours", "Hourly.constructor"),
        ("10)", "9)", "Worker.bonus"),
    ],
)
def test_a_method_is_not_blamed_for_one_that_it_calls(sample, grader, right, wrong, blamed):
    source = sample("workers").tracks["java"].solutions[0].replace("final int", "int").replace(right, wrong)
    assert not_passed(grader.grade(sample("workers"), source)) == {blamed: "failed"}


def test_a_wrong_constructor_excuses_no_other_mistake(wallet, grader):
    source = WALLET.replace("this.owner = owner", 'this.owner = "?"').replace("amount > cents", "amount >= cents")
    assert not_passed(grader.grade(wallet, in_class(source))) == {"constructor": "failed", "spend": "failed"}


@pytest.mark.slow
def test_nearly_every_mutant_costs_only_its_own_method(wallet, stack, grader):
    outcomes = []
    for question in (wallet, stack):
        text = question.tracks["java"].reference
        for mutant in (each for each in question.mutants if each.status == "killed"):
            result = grader.grade(question, text[: mutant.start] + mutant.replacement + text[mutant.end :])
            declared = re.search(r"public (?:\w+ )?(\w+)\(", text.split("\n")[mutant.line - 1])
            name = declared[1] if declared and declared[1] != "Question" else "constructor"
            outcomes.append(not_passed(result) == {name: "failed"})
    assert len(outcomes) > 50 and sum(outcomes) >= 0.95 * len(outcomes)


def test_a_wrong_method_is_blamed_beside_a_wrong_design(wallet, grader):
    source = "public int spare;\n" + WALLET.replace("this.owner = owner", 'this.owner = "?"')
    assert not_passed(grader.grade(wallet, in_class(source))) == {"constructor": "failed", "design": "failed"}
