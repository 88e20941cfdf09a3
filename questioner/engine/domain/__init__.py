"""Checks inputs against a domain, and moves those that are outside it in."""
