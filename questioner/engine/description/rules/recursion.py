"""Reads whether a description asks students to use recursion."""

import re
from collections.abc import Collection

from questioner.engine.description.markup import plain_text
from questioner.engine.description.rules.scope import passages_in

_MENTION = re.compile(r"recurs(?:e|es|ing|ion|ive|ively)\b|\bcalls? itself\b")
# It speaks of the data or the definition, and not of the answer.
_OF_SOMETHING_ELSE = re.compile(
    r"recursive (?:data|structure|type|definition|formula|relation|grammar|sequence|nature|rule)\w*"
    r"|recursively[ -](?:defined|nested)|(?:defined|described|nested|given|specified) (?:\w+ )?recursively"
)
_OFFERED = re.compile(
    r"\b(?:may|might|could|can|hint|tip|optional\w*|free|welcome|allowed|permitted|fine|ok|okay|either|whether"
    r"|if you|consider|suggest\w*|recommend\w*|bonus|extra credit|challenge|follow[ -]?up|easiest|easier|helps?)\b"
    r"|(?:\bor (?:\w+ ){0,3}recurs)|recurs\w+ (?:\w+ )?or (?:not|(?:\w+ ){0,3}(?:iterat|loop))"
    r"|\b(?:not|n't) (?:\w+ )?(?:required|necessary|needed|expected)\b"
    r"|\b(?:forbidden|banned|prohibited|discouraged|naive|too slow|too deep|overflow\w*|trivial)\b"
)
_RULED_OUT = re.compile(r"(?:\b(?:without|no|not|never|avoid\w*|cannot|than|instead of)\b|n't)(?P<between>[^,]*?)$")
_FOR_ANOTHER_TIME = re.compile(r"\b(?:challenge|bonus|extra credit|next (?:week|time|lab)|later|redo)\b")
_LOOPS_ACCEPTED = re.compile(
    r"\b(?:loops?|iterat\w+)\b[^,]*?\b(?:is|are|also|both) (?:also |both |equally |just )?"
    r"(?:fine|ok|okay|accept\w+|allowed|welcome|earns?|gets?|works?|counts?)\b"
)
_OTHERS_REFUSED = re.compile(r"\bnon-?recursive\b.*(?:\bnot\b|n't|\bno (?:credit|marks|points)|rejected|\bfail)")
_ONLY = re.compile(r"\b(?:only|must|required?|have to|needs? to)\b")


def asks_for_recursion(description: str) -> bool:
    """Merely allowing, suggesting or forbidding it is no request."""
    text = " ".join(plain_text(description).replace("`", "").lower().split())
    sentences = re.split(r"[.!?;](?:\s|$)", _OF_SOMETHING_ELSE.sub("", text))
    return any(map(_is_request, sentences)) and not any(map(_accepts_loops, sentences))


def methods_asked_to_recurse(description: str, methods: Collection[str]) -> list[str]:
    """Those that a request is plainly about: it names them in its own clause, or follows talk of only one."""
    asked: list[str] = []
    for passage in (each for each in passages_in(description, methods) if asks_for_recursion(each.text)):
        clauses = re.split(r",? (?:but|while|whereas) |, and |, (?=`\w+` \w)| and (?=an? |the )", passage.text)
        named = [name for each in clauses if asks_for_recursion(each) for name in passage.named_in(each)]
        is_of_the_topic = not passage.named_in(passage.text) and len(passage.about()) == 1
        is_of_each = len(named) == 1 or re.search(r"`,? and `\w+`(?: \w+){0,4} recurs|\b(?:both|each)\b", passage.text)
        asked += passage.about() if is_of_the_topic else named if is_of_each else ()
    return list(dict.fromkeys(asked))


def _accepts_loops(sentence: str) -> bool:
    """In place of recursion. "A loop is fine inside the helper" speaks of one beside it."""
    is_restricted = re.search(r"\b(?:no|inside|within|in|but only|as long as)\b", sentence)
    return bool(_LOOPS_ACCEPTED.search(sentence)) and not is_restricted


def _is_request(sentence: str) -> bool:
    if _OTHERS_REFUSED.search(sentence):
        return True
    if _FOR_ANOTHER_TIME.search(sentence) and not _ONLY.search(sentence):
        return False
    for mention in _MENTION.finditer(sentence):
        before = sentence[: mention.start()]
        # Only the clause counts, since the sentence may also say what an input can be.
        clause = re.split(r",|\b(?:that|which|where)\b", before)[-1]
        clause += re.split(r",(?! or )|\b(?:that|which|where)\b", sentence[mention.start() :])[0]
        if before.endswith(("non-", "non")) or _is_ruled_out(before) or sentence.startswith(("hint", "if you")):
            continue
        if not _OFFERED.search(clause) or (_ONLY.search(clause) and not re.search(r"\bnot\b|n't|\bor\b", clause)):
            return True
    return False


def _is_ruled_out(before: str) -> bool:
    """As in "do not use loops or recursion", but not in "without loops and with recursion"."""
    negation = _RULED_OUT.search(before[-60:])
    if negation is None:
        return False
    between = negation["between"]
    is_about_loops = re.search(r"\b(?:loop|iterat)\w*", between) and not re.search(r"\bn?or\b", between)
    return not is_about_loops and not re.search(r"\b(?:and|but|by)\b|:", between)
