"""Syntax tree in, text edits out. Importing a module of mutators adds them to the catalogue.

A mutant that two mutators make is named after the one that was added first.
"""

from mutators import control_flow, literals, mistakes, operators, python_mistakes, returns
from mutators.catalogue import CATALOGUE, Mutator
from mutators.mutating import Mutation, mutations, unknown_suppressions

__all__ = [
    "CATALOGUE",
    "Mutation",
    "Mutator",
    "control_flow",
    "literals",
    "mistakes",
    "mutations",
    "operators",
    "python_mistakes",
    "returns",
    "unknown_suppressions",
]
