"""Reads a question that is written in Java or Kotlin."""
