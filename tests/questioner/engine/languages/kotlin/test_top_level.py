"""Kotlin questions with code outside any class."""

from tests.support import CORRECT, kotlin_class, kotlin_functions

ON_THE_FILE = f"@file:{CORRECT}"


def test_a_helper_may_share_its_name_with_a_member(make, grader):
    code = """class Dial {
      private var at = 0
      private fun next() { at = at.next() }
      fun turn(): Int { next(); return at }
    }"""
    text = kotlin_class(code, f"@{CORRECT}").replace("Do it.", "Write a class `Dial` with a method `turn`.")
    question = make(None, files={"Dial.kt": text.replace("/* Write", "\nfun Int.next() = (this + 1) % 3\n/* Write")})
    answer = "class Dial { private var turns = 0; fun turn() = ++turns % 3 }"
    assert grader.grade(question, answer, "kotlin").verdict == "correct"


def test_a_computed_property_that_is_not_asked_for_need_not_run(make):
    code = "fun twice(n: Int) = 2 * n\nval List<Int>.total: Int\n  get() = sum()"
    text = kotlin_functions(code, ON_THE_FILE).replace("Do it.", "Write `twice`.")
    assert [each.shape.name for each in make(None, files={"Twice.kt": text}).interface.operations] == ["twice"]


def test_a_file_is_found_whose_members_are_imported(make, grader):
    side = "enum class Side { LEFT, RIGHT }"
    code = f"fun sideOf(n: Int) = if (n < 0) Side.LEFT else Side.RIGHT\n{side}"
    question = make(None, files={"Sides.kt": kotlin_functions(code, ON_THE_FILE)})
    files = {"Side.kt": side, "Answer.kt": "import Side.*\nfun sideOf(n: Int) = if (n < 0) LEFT else RIGHT"}
    assert grader.grade(question, files, "kotlin").verdict == "correct"
