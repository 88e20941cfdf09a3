"""What students write, what they are given, and what only the solution may use."""

import pytest

from questioner.engine.description.asked_classes import asks_for_class
from tests.python_support import control


@pytest.mark.parametrize(
    ("description", "is_asked_for"),
    [
        ("Write a function `total` and a class `Item`.", True),
        ("Implement an `Item` with the method `cost()`.", True),
        ("Write `total`, which adds them up, and the `Item` class.", True),
        ("Create the classes `Cart` and `Item`.", True),
        ("Write a function that takes a list of `Item`.", False),
        ("Create a class `Book` that extends `Item`.", False),
        ("Create an `Item` for each row.", False),
        ("Create an instance of the `Item` class.", False),
        ("Complete `Item`'s caller. `Item` is given.", False),
    ],
)
def test_a_class_is_asked_for_as_the_object_of_an_instruction(description, is_asked_for):
    assert asks_for_class(description, "Item") == is_asked_for


ITEM = "class Item:\n    def __init__(self, n: int) -> None: self.n = n\n    def cost(self) -> int: return 2 * self.n\n"
TOTAL = "def total(item: Item) -> int: return item.cost() + 1\n"


def test_a_class_that_is_asked_for_is_not_given(attempt_build, grader):
    description = "Write a function `total` and a class `Item`, with a method `cost()`."
    build = attempt_build(None, files={"q.py": control(description, f"{ITEM}@C\n{TOTAL}")})
    assert (sorted(build.report.students.written), build.report.students.given) == (["Item", "total"], ())
    verdicts = [grader.grade(build.question, each + TOTAL).verdict for each in ("", ITEM.replace("self.n", "self._k"))]
    assert verdicts == ["design_error", "correct"]


def test_a_python_helper_is_the_solutions_alone(attempt_build, grader):
    files = {
        "q.py": control(
            "Triple it. `twice` is given.", "import tools\n@C\ndef f(n: int) -> int: return tools.thrice(n)"
        ),
        "tools.py": "def twice(n): return 2 * n\ndef thrice(n): return 3 * n",
    }
    build = attempt_build(None, files=files)
    assert (build.report.students.given, build.report.students.hidden) == (("twice",), ("thrice",))
    answers = ("twice(n) + n", "thrice(n)", "eval('thrice')(n)", "tools.thrice(n)")
    verdicts = [grader.grade(build.question, f"import tools\ndef f(n): return {each}").verdict for each in answers]
    assert verdicts == ["correct", "incorrect", "incorrect", "incorrect"]


def test_java_files_beside_the_solution(attempt_build, grader):
    item = "class Item { int cost(int n) { return n + 1; } }"
    files = {
        "Item.java": item,
        "Rate.java": "public class Rate { public static int of(int n) { return n / 2; } }",
        "Helper.java": "public class Helper { static int of(int n) { return n / 3; } }",
    }
    method = "int f(int n) { return new Item().cost(Rate.of(n) + Helper.of(n)); }"
    description = "Write a method `f` and a class `Item`. Use `Rate`."
    build = attempt_build(method, marks="@Wrap", description=description, files=files)
    shares = build.report.students
    assert (shares.written, shares.given, shares.hidden) == (("f", "Item"), ("Rate",), ("Helper",))
    own = "class Helper { static int third(int n) { return n / 3; } }"
    answers = (f"{method}\n{item}", f"{method.replace('Helper.of', 'Helper.third')}\n{item}\n{own}")
    results = [grader.grade(build.question, each) for each in answers]
    assert [each.verdict for each in results] == ["compile_error", "correct"], results[1].message
