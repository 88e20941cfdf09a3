"""Runs a student's or an author's tests in one process against a program in another."""
