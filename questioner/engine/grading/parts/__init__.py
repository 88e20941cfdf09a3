"""Marks each method of a question that has several."""
