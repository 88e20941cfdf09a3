"""Measurements that the docs quote. Run each from the repository's root, as `python -m benchmarks.NAME`."""
