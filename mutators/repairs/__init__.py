"""Small edits that may put a wrong program right. Importing a module of repairs adds them to the catalogue."""

from mutators.repairs import arithmetic, calls, conditions, omissions, order, sharing, values
from mutators.repairs.catalogue import REPAIRS, Candidate, Ingredients, candidates

__all__ = [
    "REPAIRS", "Candidate", "Ingredients", "arithmetic", "calls", "candidates", "conditions", "omissions", "order",
    "sharing", "values",
]  # fmt: skip
