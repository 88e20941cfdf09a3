"""Audits a question against other people's answers, or a language model's."""
