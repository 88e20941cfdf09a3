"""Tests that go with a question: those that its author wrote, and those that we write for people to read."""
