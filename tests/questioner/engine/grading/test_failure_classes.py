"""A constraint is offered only if it would really excuse the mistake."""

import pytest

ACCOUNT = """public class Account {
  private long money;
  public void deposit(int amount) { if (amount <= 0) throw new IllegalArgumentException(); money += amount; }
  public boolean withdraw(int amount) {
    if (amount < 1) throw new IllegalArgumentException();
    if (amount > money) return false;
    money -= amount;
    return true;
  }
  public long balance() { return money; }
}"""


@pytest.mark.parametrize(
    ("right", "wrong", "constraint"), [("< 1", "< 0", "`amount` is not 0."), ("> money", ">= money", None)]
)
def test_a_sequence_of_calls_is_not_in_a_class_by_chance(sample, grader, right, wrong, constraint):
    assert grader.grade(sample("bank_account"), ACCOUNT.replace(right, wrong)).failure.right_if == constraint
