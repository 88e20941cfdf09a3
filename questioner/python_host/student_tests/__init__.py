"""Runs a student's tests in one process against a solution in another."""
