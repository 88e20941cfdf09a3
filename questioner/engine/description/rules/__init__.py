"""Reads the rules that a description sets on how an answer works, and the methods that each is about."""
