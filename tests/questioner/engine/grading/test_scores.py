"""A slip of form scores above a missed special case, and that above a wrong idea."""

import pytest

from tests.python_support import control
from tests.support import in_class

REPORT = """void report(int[] weights) {
  int most = 0;
  for (int each : weights) { most = Math.max(most, each); }
  System.out.println("Heaviest: " + most);
}"""
SUITCASE = """private final List<Integer> weights = new ArrayList<>();
public void add(int weight) { weights.add(weight); }
public int count() { return weights.size(); }
public int total() { return weights.stream().mapToInt(it -> it).sum(); }
public void report() { System.out.println("Heaviest: " + heaviest()); }
public int heaviest() { return weights.isEmpty() ? 0 : Collections.max(weights); }"""
SHOWN = "`report` prints `Heaviest: 7`, with the largest weight or 0."


@pytest.mark.parametrize(
    ("solution", "marks", "description", "mistakes"),
    [
        (REPORT, "@Wrap", SHOWN, [("most = 0", "most = weights[0]"), ("Math.max(most, each)", "each")]),
        (
            SUITCASE,
            "",
            f"Write a class with `add`, `count`, `total` and `heaviest`. {SHOWN}",
            [("weights.isEmpty() ? 0 : ", ""), ("Collections.max", "Collections.min")],
        ),
    ],
    ids=["method", "class"],
)
def test_order(make, grader, solution, marks, description, mistakes):
    question = make(solution, marks=marks, description=description)
    answers = (in_class(solution.replace(*each)) for each in [("Heaviest: ", "heaviest:"), *mistakes])
    slip, special_case, wrong_idea = (grader.grade(question, each) for each in answers)
    assert slip.score == 0.9 > special_case.score > 0.7 > wrong_idea.score > 0
    assert slip.message.endswith("because its results are all right, and only their wording or layout differs.")
    assert all("\nIt earns partial credit, because " in each.message for each in (special_case, wrong_idea))


def test_words_that_come_only_sometimes_are_a_result(make, grader):
    solution = 'void check(int speed) { if (speed > 120) { System.out.println("Too fast!"); } }'
    question = make(solution, marks="@Wrap", description="Print `Too fast!` if `speed` is over 120.")
    slip, special_case, idle = (
        grader.grade(question, solution.replace(*each)) for each in [("fast!", "fast"), (">", ">="), ("120", "speed")]
    )
    assert slip.score == 0.9 > special_case.score > idle.score == 0


def test_to_fail_an_example_is_no_special_case(make, grader):
    question = make("int f(int n) { return n / 2; }", marks="@Wrap", description="Halve it. `f(46)` returns `23`.")
    on_the_example, elsewhere = (
        grader.grade(question, f"int f(int n) {{ return n == {n} ? 0 : n / 2; }}") for n in (46, 48)
    )
    assert on_the_example.score <= 0.6 < elsewhere.score < 0.9


@pytest.mark.parametrize("language", ["java", "python"])
def test_a_slip_in_the_text_of_an_object(make, grader, language):
    text = "Write a class `Question` that takes a weight, with `twice()`. It prints as `Bag (3 kg)`."
    if language == "java":
        members = """private final int n; public Question(int n) { this.n = n; } public int twice() { return 2 * n; }
        public String toString() { return "Bag (" + n + " kg)"; }"""
        question, solution, number = make(members, description=text), in_class(members), '" + n + "'
    else:
        solution = (
            "class Question:\n def __init__(self, n: int): self._n = n\n def twice(self) -> int: return 2 * self._n\n"
            " def __str__(self) -> str: return f'Bag ({self._n} kg)'"
        )
        question, number = make(None, files={"q.py": control(text, f"@C\n{solution}")}), "{self._n}"
    slipped = solution.replace(" kg)", "KG )")
    answers = (slipped, slipped.replace("2 *", "3 *"), solution.replace(number, f"-{number}"))
    slip, with_a_mistake, wrong_number = (grader.grade(question, each, language).score for each in answers)
    assert slip == 0.9 > 0.65 > max(with_a_mistake, wrong_number)


def test_a_slip_does_not_fail_a_part_of_an_answer_that_has_another_fault(make, grader):
    question = make(SUITCASE, description=f"Write a class with `add`, `count`, `total` and `heaviest`. {SHOWN}")
    wrong = SUITCASE.replace("weights.size()", "1")
    plain, slipped = (
        grader.grade(question, in_class(each)) for each in (wrong, wrong.replace("Heaviest: ", "heaviest:"))
    )
    assert [each.name for each in slipped.parts if each.status != "passed"] == ["count"]
    assert slipped.score == pytest.approx(0.9 * plain.score, abs=0.002)
