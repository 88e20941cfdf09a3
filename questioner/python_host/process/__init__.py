"""The life of a program's process: forked, confined, warmed up, and then answering requests."""
