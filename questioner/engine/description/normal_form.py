"""A sentence in the form that the rules read: lower case, with p0, p1 and so on for one operation's parameters."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from questioner.model.domain import Subject

REFERENCE = r"\bp\d+(?:\[\w+\])*"
FOREIGN = "px"
"""A parameter of some other operation."""
LITERAL = r"#(\d+)#"
"""Something in quotes, by its number."""

SEQUENCE_NOUNS = (
    r"arrays?|(?:array)?lists?|sequences?|vectors?|collections?|sets?|matrix|matrices|grids?|boards?|tables?"
)
STRING_NOUNS = r"strings?|texts?|words?|sentences?|phrases?"
NUMBER_NOUNS = r"integers?|ints?|longs?|doubles?|floats?|numbers?|values?"
ELEMENT_NOUNS = r"elements?|items?|entry|entries|cells?|characters?|chars?|letters?|digits?|rows?|pairs?|points?"
INPUT_NOUNS = r"inputs?|arguments?|parameters?"

CONDITION = re.compile(r"\b(?:if|when|whenever|whether|unless|until|while|otherwise|for example)\b")
TASK = re.compile(r",? (?:and )?(?:returns?|returning|prints?|outputs?|yields?)\b|^(?:return|print|output)\b")
"""What follows it is about the answer."""
_ORDINARY_WORD = re.compile(
    rf"{SEQUENCE_NOUNS}|{STRING_NOUNS}|{NUMBER_NOUNS}|{ELEMENT_NOUNS}|{INPUT_NOUNS}"
    r"|a|an|i|length|size|order|range|from|to|lower|upper|first|second|other|min|max|sum|time|times|end|start|k|m|n"
)
_QUOTED = re.compile(r""""((?:\\.|[^"\\]){0,60})"|(?<!\w)'(\\.|'|[^']{1,40})'(?!\w)""")
_BARE_SYMBOL = re.compile(
    r"(?:(?<=\bof )|(?<=\bbut )|(?<=\bonly )|(?<=\band )|(?<=\bor )|(?<=, ))`?([][(){}#@])`?(?=[ ,]|$)"
    r"|`([*%])`"
)
_LETTERS = r"\b(?:[A-Za-z], )*[A-Za-z],? (?:and|or) [A-Za-z]\b"
_BARE_LETTERS = re.compile(rf"(?:(?<=letters )|(?<=characters )){_LETTERS}(?!-)|{_LETTERS}(?= characters| letters)")
_CAPITAL = re.compile(r"(?<![\w`-])(?:[B-HJ-Z](?![\w`(-])|A(?= (?:and|is|will|has)\b))")
_MAY_BE_A_NAME = re.compile(
    r"(?:(?<![\w.-])|(?<=\w\.\.))[A-Za-z]\w*(?!\w|\(\)|-[a-z]{3})|(?<=[\s(]-)[A-Za-z]\w*|(?<=-by-)\w+"
)
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTED = re.compile(rf"\b(least|most|than|exactly|between|and|length|size|to|from) ({'|'.join(_NUMBER_WORDS)})\b")


@dataclass(frozen=True)
class Wording:
    text: str
    literals: Sequence[str]

    @classmethod
    def of(cls, sentence: str, names: Sequence[str], foreign_names: Collection[str]) -> "Wording":
        literals: list[str] = []

        def numbered(found: re.Match[str]) -> str:
            if found[1] in names and len(found[1]) > 1:
                return f"`{found[1]}`"
            literals.append(re.sub(r"\\(.)", r"\1", found[1] or found[2] or ""))
            return f"#{len(literals) - 1}#"

        text = _BARE_LETTERS.sub(lambda found: re.sub(r"\b\w\b", r"'\g<0>'", found[0]), sentence)
        text = _QUOTED.sub(numbered, _BARE_SYMBOL.sub(r"'\1\2'", text))
        text = re.sub(r"(?:letters )?\b(?:a-z(?:,? and |, | or |)A-Z|A-Z(?:,? and |, | or |)a-z)\b", "letters", text)

        def in_its_own_case(letter: re.Match[str]) -> str:
            """Prose writes N for `n`. Only before a verb or an "and" is a capital A no article."""
            is_ours = letter[0].lower() in names and letter[0] not in (*names, *foreign_names)
            return f"`{letter[0].lower()}`" if is_ours else letter[0]

        def renamed(word: re.Match[str]) -> str:
            singular = word[0].lower().removesuffix("s")
            if (
                word[0] not in names
                and singular in names
                and len(singular) > 2
                and not _ORDINARY_WORD.fullmatch(singular)
            ):
                return f"p{names.index(singular)}"
            if word[0] not in names and word[0] not in foreign_names:
                return re.sub(r"^p(?=\d+$)", "p_", word[0])
            if not _is_a_name(word):
                return word[0]
            return f"p{names.index(word[0])}" if word[0] in names else FOREIGN

        text = _MAY_BE_A_NAME.sub(renamed, _CAPITAL.sub(in_its_own_case, text))
        text = " ".join(text.replace("`", "").lower().split()).strip(" .,:")
        text = re.sub(r"^(?:also,? )?(?:note(?: that|:)? )?", "", text)
        text = re.sub(r"\b(p\d+)_([ijk])\b", r"\1[\2]", text)
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text) if "[" not in text else text
        text = re.sub(
            r"\b(non|lower|upper)[ -]?(?=negative|positive|empty|zero|null|[di][en]creasing|case)", r"\1-", text
        )
        text = text.replace("nothing but", "only").replace("one or more", "at least 1")
        text = re.sub(
            rf"\b(zero|one)(?= to (?:{'|'.join(_NUMBER_WORDS)})\b)", lambda it: str(int(it[1] == "one")), text
        )
        text = _COUNTED.sub(lambda found: f"{found[1]} {_NUMBER_WORDS.index(found[2])}", text)
        return cls(text.replace("n't", " not").replace("wo not", "will not").replace("ca not", "cannot"), literals)

    def quoted(self, text: str) -> list[str]:
        return [self.literals[int(number)] for number in re.findall(LITERAL, text)]


def _is_a_name(word: re.Match[str]) -> bool:
    """A parameter may be called `number` or `a`, and those are words too."""
    before, after = word.string[: word.start()], word.string[word.end() :]
    if not _ORDINARY_WORD.fullmatch(word[0]) or before.count("`") % 2:
        return not before.endswith("[") or word[0] not in ("i", "j", "k")
    if re.match(r"\[|\.(?:length|size)| ?[<>=!]=?", after) or re.search(r"[<>=] ?$", before):
        return True
    if len(word[0]) > 2 and after.startswith(" string"):
        return True
    if before.lower().endswith("the ") and re.match(r" (?:is|will|has|contains)\b", after):
        return True
    is_article = word[0] in ("a", "an", "i") and not re.match(
        r"[,.)]|$| (?:and|is|are|consists?|contains?|has)\b", after
    )
    return len(word[0]) == 1 and not is_article and not before.endswith("[")


def words_in(text: str) -> list[str]:
    """Of prose, or of an identifier in any style, in the singular."""
    return [word.lower().removesuffix("s") or "s" for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)]


def subject_of(reference: str) -> Subject:
    name, *indices = re.findall(r"\w+", reference)
    return Subject(int(name[1:]), tuple(int(index) if index.isdigit() else None for index in indices))
