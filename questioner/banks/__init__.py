"""Finds questions and their files on disk, and remembers what has been built. No JVM is involved."""
