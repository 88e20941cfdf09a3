"""Finds where otherwise right answers part from the solution, and what that says of the question."""
