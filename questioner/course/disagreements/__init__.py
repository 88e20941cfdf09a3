"""Weighs graded answers against their question. Audits and regrades both use it."""
