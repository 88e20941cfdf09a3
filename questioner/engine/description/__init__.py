"""Reads a description: text in, claims out. What they count for is decided when the question is built."""
