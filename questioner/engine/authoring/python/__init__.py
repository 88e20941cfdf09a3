"""Reads a question that is written in Python."""
