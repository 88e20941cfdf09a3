"""Tells which methods each sentence of a description speaks of, and whether it only offers something."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from questioner.engine.description.sentences import paragraphs_of

_EXTRA = r"challenge|bonus|extra credit|follow[ -]?up|hints?|tips?|optional\w*"
_OFFER = re.compile(rf"(?i)\b(?:{_EXTRA}|try|ideally|prefer\w*|also possible)\b|\?|\b(?:can|could) you\b")
_OPENS_AN_OFFER = re.compile(rf"(?i)\W*(?:{_EXTRA})\b")
_EVERY_METHOD = re.compile(
    r"(?i)\b(?:all|each|every|any|none)(?: of)?(?: the| your| its)?(?: \w+)? (?:methods?|functions?|operations?)\b"
    r"|\banywhere\b|\byour (?:class|code|solution|program|answer)\b"
)


class Passage(NamedTuple):
    text: str
    methods: tuple[str, ...]
    """All of the question's."""
    topic: tuple[str, ...]
    """Those that its paragraph named last before it."""
    is_offer: bool

    def named_in(self, part: str) -> tuple[str, ...]:
        return tuple(each for each in self.methods if _names(part, each))

    def about(self, part: str | None = None) -> tuple[str, ...]:
        """The methods that it names, or else those that were being spoken of. `part` is where to look for names."""
        text = self.text if part is None else part
        return self.named_in(text) or (self.methods if _EVERY_METHOD.search(text) else self.topic or self.methods)


def passages_in(description: str, methods: Collection[str]) -> Iterator[Passage]:
    is_under_an_offer = False
    for paragraph in filter(None, paragraphs_of(description)):
        topic: tuple[str, ...] = ()
        is_offer = is_under_an_offer
        for text in paragraph:
            is_offer |= _OPENS_AN_OFFER.match(text) is not None
            passage = Passage(text, tuple(methods), topic, is_offer or _OFFER.search(text) is not None)
            yield passage
            topic = passage.named_in(text) or topic
        is_under_an_offer = _OPENS_AN_OFFER.fullmatch(" ".join(paragraph).rstrip(":* ")) is not None


def _names(text: str, method: str) -> bool:
    """A name that is also an English word counts only where it is written as code, or is called a method."""
    name = re.escape(method)
    if not method.isalpha() or not method.islower():
        return re.search(rf"\b{name}\b", text) is not None
    as_code = rf"`(?:[\w<>\[\] ]+[ .])?{name}[`(]|\b{name}\("
    as_a_word = rf"\b(?:method|function) {name}\b|\b{name} (?:method|function|operation|must|should|may)"
    return re.search(f"{as_code}|{as_a_word}", text) is not None
