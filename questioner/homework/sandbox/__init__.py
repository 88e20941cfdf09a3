"""Runs one command where it can harm nothing."""
