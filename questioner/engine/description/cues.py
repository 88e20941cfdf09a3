"""Notices words that may limit an input, with almost no grammar. A cue settles nothing, and only raises a doubt."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from questioner.engine.description.alphabets import made_of
from questioner.engine.description.claims import Described
from questioner.engine.description.formulas import resolved
from questioner.engine.description.normal_form import CONDITION, FOREIGN, TASK, Wording, subject_of, words_in
from questioner.engine.description.phrases import PHRASES, Phrase, Topic
from questioner.engine.description.promises import is_a_promise
from questioner.engine.description.sentences import Sentence
from questioner.engine.domain.constraints import Misfit, Stating
from questioner.engine.domain.formulas import BadFormula
from questioner.engine.domain.input_classes import InputClass, input_classes
from questioner.model.domain import Subject

_NEGATIVE = (
    r"negative|(?:less than|below|under|<=?) ?(?:[012]|zero)\b"
    r"|no[nt][ -]positive|\bsign|\bany (?:int|long|whole|number)"
)
_OUTSIDE = r"outside|out of (?:range|bounds)|invalid|not between|too (?:big|large|small|long|short)"
_MEMBERS = {
    "null": r"null",
    "negative": _NEGATIVE,
    "not-positive": rf"{_NEGATIVE}|(?:is|are|be) (?:0|zero)\b",
    "too-small": rf"{_NEGATIVE}|(?:is|are|be) (?:0|zero)\b|{_OUTSIDE}",
    "zero": r"(?:is|are|be|by) (?:0|zero)\b",
    "huge": r"huge|very large|any (?:int|long|size)|overflow|[mb]illion|10\^|\d{7}",
    "empty": r"empty|(?:\ba|is|are|be) blank|blank (?:string|line)|(?:any|zero) length|length (?:of |is )?0",
    "length": r"any length|fewer|shorter|longer",
    "spacing": r"(?:extra|several|multiple|repeated|leading|trailing|more than one) (?:white)?spaces?|trim",
    "ragged": r"jagged|ragged|(?:different|unequal|varying) lengths|(?:long|short)est row",
    "not-square": r"no[nt][ -]square|rectang",
    "unequal-lengths": r"(?:different|unequal|varying) (?:lengths|sizes)|shorter|longer|lengths differ",
    "past-the-end": rf"(?:larger|greater|more|longer) than the (?:\w+ )?(?:length|size|array|list|string)|{_OUTSIDE}",
    "out-of-range": _OUTSIDE,
    "reversed": r"(?:greater|larger|bigger) than p\d|(?:either|any) order|swap",
    "repeats": r"duplicate|repeat|twice|more than once",
    "unsorted": r"(?:not |un)sorted|out of order|any order",
    "other-characters": r"other (?:\w+ )?(?:char|letter)|anything else|invalid|ignor|case[ -]in|(?:any|either) case",
    "other-values": r"any(?:thing)? (?:else|other)|otherwise|invalid|unknown|recogni[sz]e|not one of",
    "other-form": r"invalid|malformed|\bbad|(?:not (?:\w+ ){0,2}|is (?:an? )?)valid|anything else|ignor|\bskip",
}
"""How a description speaks of the very inputs of each class."""
_DENIED = re.compile(r"(?:non-|\b(?:not|never|no|without|nor|neither|cannot) (?:\w+ ){0,5})$")
_OF_THE_INPUT_ANYWHERE = ("negative", "not-positive", "zero", "empty", "unsorted", "repeats", "not-square", "ragged")
_OF_THE_INPUT_BEFORE_THE_TASK = ("out-of-range", "too-small", "length", "unequal-lengths", "past-the-end", "not-binary")
_OF_NUMBERS = ("negative", "not-positive", "zero", "out-of-range", "too-small", "past-the-end")
_BETWEEN_CLAUSES = re.compile(
    rf"({CONDITION.pattern}|{TASK.pattern}|[,:] (?![\d#]|or \d|(?:and )?p\d|each|both)| and (?=an? ))"
)
_OF_THE_RESULT = re.compile(
    r"\b(?:answers?|results?|gives? back|new \w+ (?:is|must|should))\b|\b\w+\(\)(?<!length\(\))(?<!size\(\))"
)
_ASKED_OF = re.compile(r"whether (an? (?:(?!p\d)[\w-]+ )+?(?:p\d+ )?)(?=(?:is|has|holds|contains)\b)")
"""In "whether a sorted list holds it", the order is given and not asked about."""
_CODES = re.compile(r"(?<!\w)(?<!\d\.)(-?\d+) ?(?:=|for |means |is |stands for )(?:an? )?[a-z#]")
_QUANTITIES = re.compile(
    r"price|cost|fee|fare|rate|rent|wage|salary|salarie|pay|payment|bill|budget|deposit|tip|tax|discount|coin|amount"
    r"|cent|dollar|pence|pound|euro|money|income|percent|percentage|quantity|quantitie|count|stock|unit|page|seat"
    r"|ticket|guest|people|vote|goal|score|mark|grade|credit|weight|gram|kilo|kg|litre|liter|volume|population|length"
    r"|width|height|size|area|distance|mile|km|metre|meter|duration|second|minute|hour|day|week|month|year|age|speed"
)
_SCALES = re.compile(r"factor|ratio|scale|capacity|capacitie|base|radix|divisor|radiu")
"""Quantities that are never 0 either."""
_SIGNED = re.compile(r"change|delta|diff|offset|shift|net|gain|profit|error|balance|temp|altitude|elevation|sea level")
_CALENDAR = {"month": (1, 12), "hour": (0, 23), "minute": (0, 59), "digit": (0, 9)}


class Cue(NamedTuple):
    input_class: InputClass
    words: str
    """Those that raised it."""
    sentence: Sentence | None = None
    may_be_of_the_result: bool = False


class _Clause(NamedTuple):
    text: str
    role: str
    """It is "given", "task" or "condition"."""
    sentence: Sentence
    wording: Wording

    def may_speak_of(self, subject: Subject) -> bool:
        named = set(re.findall(rf"\bp\d+\b|\b{FOREIGN}\b", self.text))
        return not named or f"p{subject.parameter}" in named


class Cues:
    """Of one scope."""

    def __init__(self, described: Described, say: Stating, used: Collection[float] = ()) -> None:
        """`used` are the numbers in the solution's code."""
        self._say, self._used = say, used
        self._read = {(claim.sentence, claim.kind) for claim in described.claims}
        self._clauses = [clause for pair in described.rest for clause in _clauses_of(*pair)]
        self.text = " ".join(sentence.text for sentence, _ in described.rest).replace("`", "").lower()

    def raised(self) -> Iterator[Cue]:
        """Each plain phrase that was not plainly said, taken of every input that it could be said of."""
        for clause in (each for each in self._clauses if each.role != "condition"):
            kinds = _OF_THE_INPUT_ANYWHERE + _OF_THE_INPUT_BEFORE_THE_TASK * (clause.role == "given")
            text = re.sub(r"(at least \d+) \w+s\b", r"\1 elements", clause.text)  # Whatever they are called.
            for phrase in PHRASES:
                for found in phrase.pattern.finditer(text):
                    if phrase.kind in kinds and (clause.sentence, phrase.kind) not in self._read:
                        yield from self._raised_by(phrase, found, clause)
                text = phrase.pattern.sub(",", text)
            yield from self._raised_by_letters(clause)
            yield from self._raised_by_denials(clause)
        yield from self._raised_by_codes()

    def _raised_by(self, phrase: Phrase, found: re.Match[str], clause: _Clause) -> Iterator[Cue]:
        say, before = self._say, found.string[: found.start()]
        may_be_a_rule = phrase.kind == "out-of-range" and not is_a_promise(clause.sentence)
        if _DENIED.search(before) or (may_be_a_rule and self._is_a_rule_of_the_task(found[0])):
            return
        if phrase.kind == "length" and not re.search(r"length|size|long|least", found[0]):
            return
        named = [each for each in say.subjects if clause.may_speak_of(each)]
        if phrase.kind in ("unsorted", "repeats") and not re.search("char|letter", clause.text):
            named = [each for each in named if say.sort(each) != "string"]
        if re.search(r"\b(?:each|both|all)\b", before):
            named = say.subjects if len(named) < 2 else named
        elif nearest := re.findall(r"(?:p\d+(?:,? and |, | )?)+(?=(?: ?[\w-]+){0,2}[ (]*$)", before):
            named = list(map(subject_of, re.findall(r"p\d+", nearest[-1])))
        named = [each for each in named if f"p{each.parameter}" not in found[0]]
        is_of_one = re.search(r"\ban? $", before) and any(Subject(each.parameter) in say.numbers for each in named)
        for subject in (each for each in named if not (is_of_one and each in say.sized and phrase.kind in _OF_NUMBERS)):
            alike = [each for each in named if say.sort(each) == say.sort(subject)]
            is_of_numbers = phrase.kind in _OF_NUMBERS and not re.search(r"\b(?:length|size)\b", before)
            for part in [each for each in say.leaves(subject) if each in say.numbers] if is_of_numbers else [subject]:
                with suppress(Misfit, BadFormula, ValueError):
                    for meant in phrase.said_of(part, Topic(say, clause.wording, alike, before), found):
                        for constraint in resolved(meant, {}, say) if isinstance(meant, str) else [meant]:
                            input_class = InputClass(phrase.kind, part, constraint)
                            yield Cue(input_class, found[0], clause.sentence, clause.role == "task")

    def _is_a_rule_of_the_task(self, limit: str) -> bool:
        """As "at most 12 to a box" is. A limit that the solution has no use for can only be one on its input."""
        if re.search(r"\d\D+[\dp]", limit):  # A range has two ends.
            return False
        number = re.search(r"(?:least|most|than|to|exceeds?|above|over|below|under) (-?\d+(?:\.\d+)?)$", limit)
        return not number or any(abs(float(number[1]) - each) <= 1 for each in (0, *self._used))

    def _raised_by_letters(self, clause: _Clause) -> Iterator[Cue]:
        listing = clause.role == "given" and re.search(r"\b(?:of|only|all) (.*\b(?:letters|digits)\b.*)", clause.text)
        if listing and (clause.sentence, "other-characters") not in self._read:
            for subject in filter(clause.may_speak_of, self._say.sized):
                with suppress(Misfit):
                    constraint = made_of(self._say, subject, listing[1], clause.wording, is_whole_value=False)
                    yield Cue(InputClass("other-characters", subject, constraint), listing[1], clause.sentence)

    def _raised_by_denials(self, clause: _Clause) -> Iterator[Cue]:
        """As in "we will not give you a negative number"."""
        for each in input_classes(self._say.operation) if clause.role == "given" else ():
            if each.kind in ("negative", "empty", "repeats") and clause.may_speak_of(each.subject):
                found = re.search(_MEMBERS[each.kind], clause.text)
                is_read = (clause.sentence, each.kind) in self._read
                if found and not is_read and re.search(r"\b(?:not|never) (?:\w+ ){2,5}$", clause.text[: found.start()]):
                    yield Cue(each, found[0], clause.sentence)

    def _raised_by_codes(self) -> Iterator[Cue]:
        """As in "0=Sun, 1=Mon ... 6=Sat", or "0 for free and 1 for taken"."""
        for sentence in dict.fromkeys(clause.sentence for clause in self._clauses):
            given = " ".join(each.text for each in self._clauses if each.sentence == sentence and each.role == "given")
            codes = sorted(set(map(int, _CODES.findall(given))))
            if len(codes) > 1 and codes[1] - codes[0] == 1 and codes[0] <= 1:
                for number in (each for each in self._say.numbers if self._say.sort(each) == "whole"):
                    constraint = self._say.between(number, codes[0], codes[-1])
                    yield Cue(InputClass("out-of-range", number, constraint), f"{codes[0]} to {codes[-1]}", sentence)

    def natural_range(self, names: Sequence[str]) -> tuple[int, int | None] | None:
        """The bounds of a number, if some noun makes it a quantity. `names` are all that the number is called."""
        own, spoken = [word for name in names for word in words_in(name)], set(words_in(self.text))
        for name in (re.escape(each.lower()) for each in names):
            if re.search(rf"\b(?:(?:first|last|top|a number of) {name} |{name}[-']?th\b)", self.text):
                return 0, None
            # A short name stands for the noun beside it, as in "the price p", or for one whose initial it is.
            beside = re.findall(rf"(\w+) {name}\b(?<! a)", self.text)
            is_an_initial = len(name) == 1 and not beside and not self._say.sized
            own += words_in(" ".join(beside or re.findall(rf"\b{name}\w+", self.text) * is_an_initial))
        if may_be_signed(own) or not any(_QUANTITIES.fullmatch(it) or _SCALES.fullmatch(it) for it in spoken):
            return None
        for name in names:
            if name in _CALENDAR:
                return _CALENDAR[name]
        top = re.search(r"\bout of (\d+)|percent", self.text)
        if top and not {"score", "mark", "grade"}.isdisjoint(own):
            return 0, int(top[1] or 100)
        nouns = [word for word in own if _SCALES.fullmatch(word) or (_QUANTITIES.fullmatch(word) and word != "second")]
        nouns += [name for name in names if name == "seconds"]
        return (int(bool(_SCALES.fullmatch(nouns[0]))), None) if nouns else None

    def names_members(self, kind: str, subject: Subject, *, in_a_condition: bool = False) -> bool:
        """Whether it speaks of the very inputs of a class, and not to deny them."""
        for clause in filter(lambda each: each.may_speak_of(subject), self._clauses):
            for found in re.finditer(_MEMBERS.get(kind, "(?!)"), clause.text):
                before = clause.text[: found.start()]
                is_about_input = clause.role == "condition" or re.search(r"\b(?:may|can|might|for(?: an?)?) ", before)
                if not _DENIED.search(before) and (is_about_input or not in_a_condition):
                    return True
        return False

    def asks_about(self, kind: str, subject: Subject) -> bool:
        """Whether a condition speaks of the property itself, as "if it is sorted" does."""
        conditions = [each.text for each in self._clauses if each.role == "condition" and each.may_speak_of(subject)]
        kinds = (kind, "not-positive") if kind == "negative" else (kind,)
        return any(phrase.pattern.search(text) for phrase in PHRASES if phrase.kind in kinds for text in conditions)


def may_be_signed(names: Sequence[str]) -> bool:
    return _SIGNED.search(" ".join(names).lower()) is not None


def _clauses_of(sentence: Sentence, wording: Wording) -> Iterator[_Clause]:
    """A condition that comes before the task ends at a comma. An aside about an input is given, wherever it stands."""
    role, is_before_the_task = "given", True
    for piece in _BETWEEN_CLAUSES.split(_ASKED_OF.sub(r"given \1whether it ", wording.text)):
        if CONDITION.fullmatch(piece):
            role = "condition"
        elif TASK.fullmatch(piece):
            role, is_before_the_task = "task", False
        elif piece in (", ", ": "):
            role = "task" if role == "condition" and is_before_the_task else role
        elif piece.strip(" ,:"):
            is_of_the_result = role == "given" and _OF_THE_RESULT.search(piece)
            yield _Clause(piece, "task" if is_of_the_result else role, sentence, wording)
            asides = re.findall(r"p\d+ \([^()]*\)|, (?:each|both) .*", piece) if role == "task" else []
            yield from (_Clause(each, "given", sentence, wording) for each in asides)
