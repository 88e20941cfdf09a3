"""Adds up what a whole build runs, in counts, so that every build ends and does so alike on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from questioner.model.plan import Limits

_CLASSES_A_BUDGET = 1024
"""A program with static state is loaded afresh for each case. To load this many classes takes as long as one budget."""


class Overspent(Exception):
    pass


@dataclass
class Account:
    """Its unit is the lines that one call of the solution may run."""

    limits: Limits
    most: float
    classes: int
    """Of the solution, with its lambdas."""
    spent: float = 0

    def charge(self, lines: float, loads: int = 0) -> None:
        """Raises Overspent."""
        self.spent += lines / self.limits.reference.lines + loads * self.classes / _CLASSES_A_BUDGET
        if self.spent > self.most:
            raise Overspent


_account: ContextVar[Account | None] = ContextVar("account", default=None)


def open_account() -> Account | None:
    return _account.get()


@contextmanager
def spending_at_most(budgets: float, limits: Limits, classes: int = 1) -> Iterator[None]:
    token = _account.set(Account(limits, budgets, classes))
    try:
        yield
    finally:
        _account.reset(token)
