"""Runs what a description shows against the solution: calls, sample runs and sample code."""
