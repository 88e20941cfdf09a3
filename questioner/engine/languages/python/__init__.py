"""Reads and writes Python."""
