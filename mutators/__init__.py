"""Syntax tree in, text edits out. Importing a module of mutators adds them to the catalogue."""

from mutators import control_flow, literals, mistakes, operators, python, returns
from mutators.catalogue import CATALOGUE, Mutator
from mutators.engine import Mutation, mutations, unknown_suppressions

__all__ = [
    "CATALOGUE",
    "Mutation",
    "Mutator",
    "control_flow",
    "literals",
    "mistakes",
    "mutations",
    "operators",
    "python",
    "returns",
    "unknown_suppressions",
]
