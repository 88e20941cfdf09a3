"""Grades the tests that students write."""
