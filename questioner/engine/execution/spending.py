"""Adds up what a whole build runs, in counts, so that every build ends and does so alike on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from questioner.model.plan import Limits

_LOADS_A_BUDGET = 64
"""To load a program afresh, as one with static state needs for each case, takes as long as this share of one."""


class Overspent(Exception):
    pass


@dataclass
class Account:
    """Its unit is the lines that one call of the solution may run."""

    limits: Limits
    most: float
    spent: float = 0

    def charge(self, lines: float, loads: int = 0) -> None:
        """Raises Overspent."""
        self.spent += lines / self.limits.reference.lines + loads / _LOADS_A_BUDGET
        if self.spent > self.most:
            raise Overspent


_account: ContextVar[Account | None] = ContextVar("account", default=None)


def open_account() -> Account | None:
    return _account.get()


@contextmanager
def spending_at_most(budgets: float, limits: Limits) -> Iterator[None]:
    token = _account.set(Account(limits, budgets))
    try:
        yield
    finally:
        _account.reset(token)
