"""Which object a method returns matters only if some call can show it."""

import pytest

from tests.python_support import control

DESCRIPTION = (
    "Write a class `Money` whose constructor takes a number of cents. `cents()` returns them, `plus(other)` returns "
    "the sum, `absolute()` returns the amount without its sign, and `larger(other)` returns the larger amount."
)
CHANGING = " `clear()` makes the amount 0."
JAVA = """public class Money {
  private int n;
  public Money(int cents) { n = cents; }
  public int cents() { return n; }
  public Money plus(Money other) { return new Money(n + other.n); }
  public Money absolute() { return n >= 0 ? this : new Money(-n); }
  public Money larger(Money other) { return n >= other.n ? this : other; }
  // more
}"""
PYTHON = """class Money:
    def __init__(self, cents: int): self._n = cents
    def cents(self) -> int: return self._n
    def plus(self, other: "Money") -> "Money": return Money(self._n + other._n)
    def absolute(self) -> "Money": return self if self._n >= 0 else Money(-self._n)
    def larger(self, other: "Money") -> "Money": return self if self._n >= other._n else other
    # more
"""
CLEAR = {
    "java": ("// more", "public void clear() { n = 0; }"),
    "python": ("# more", "def clear(self) -> None: self._n = 0"),
}
# Each of these returns another object than the solution does, in the same state.
OTHER_OBJECTS = {
    "java": [
        ("return new Money(n + other.n)", "return other.n == 0 ? this : new Money(n + other.n)"),
        ("n >= 0 ? this : new Money(-n)", "new Money(Math.abs(n))"),
        ("n >= other.n", "n > other.n"),
    ],
    "python": [
        ("return Money(self._n + other._n)", "return Money(self._n + other._n) if other._n else self"),
        ("self if self._n >= 0 else Money(-self._n)", "Money(abs(self._n))"),
        (">= other._n", "> other._n"),
    ],
}


@pytest.fixture(params=["java", "python"])
def money(request, attempt_build):
    """Gives the question, its solution and the edits."""
    language = request.param

    def build(*, is_mutable):
        source, description = JAVA if language == "java" else PYTHON, DESCRIPTION + CHANGING * is_mutable
        source = source.replace(*CLEAR[language]) if is_mutable else source
        mark = '@Correct(name = "Money", author = "a@example.edu", version = "1")'
        files = {
            "java": {
                "Money.java": f"import edu.illinois.cs.cs125.questioner.lib.*;\n/* {description} */\n{mark}\n{source}"
            },
            "python": {"question.py": control(description, f"@C\n{source}")},
        }
        return attempt_build(None, files=files[language]).question, source, OTHER_OBJECTS[language]

    return build


def test_any_object_in_the_right_state_will_do_if_none_can_change(money, grader):
    question, source, edits = money(is_mutable=False)
    for edit in edits:
        result = grader.grade(question, source.replace(*edit))
        assert result.verdict == "correct", result.message
    assert grader.grade(question, source.replace(">= other", "<= other")).verdict == "incorrect"


@pytest.mark.slow
def test_later_calls_show_the_wrong_object_if_it_can_change(money, grader):
    question, source, edits = money(is_mutable=True)
    for edit in edits:
        result = grader.grade(question, source.replace(*edit))
        assert result.verdict == "incorrect" and ".clear()" in result.message, result.message
