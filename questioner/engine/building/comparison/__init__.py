"""Chooses what is compared of each call. The comparing itself is in `engine.comparison`."""
