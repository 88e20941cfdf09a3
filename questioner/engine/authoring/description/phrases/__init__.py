"""The usual ways to say something of an input, and the constraint that each one means."""

from questioner.engine.authoring.description.phrases import base, counts, lengths, numbers, options, order, text
from questioner.engine.authoring.description.phrases.base import Claim, Topic
from questioner.engine.authoring.description.phrases.options import made_of

PHRASES = [
    phrase
    for module in (text, counts, lengths, numbers, order, options)
    for phrase in base.DECLARED
    if phrase.meaning.__module__ == module.__name__
]
"""A phrase comes before any that is part of it."""

__all__ = ["PHRASES", "Claim", "Topic", "made_of"]
