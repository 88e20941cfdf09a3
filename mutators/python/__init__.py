"""The mutators' rules for Python, where those for Java and Kotlin do not fit it."""

from mutators.python import control_flow, mistakes, operators

__all__ = ["control_flow", "mistakes", "operators"]
