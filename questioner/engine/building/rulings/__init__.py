"""Decides which classes of input count, which are in doubt, and which are not tested."""
