"""Loads a program's modules, and the libraries that it may import."""
