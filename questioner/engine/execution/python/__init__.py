"""Runs Python programs, each in a confined process of its own, and compares what they report."""
