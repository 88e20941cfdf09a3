"""What a source file declares and mentions, told from its words alone, so that it need not compile or even parse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

# Each alternative ends at the end of the text if not before, so no input makes the scan backtrack.
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))
      | (?P<text>"{3}.*?(?:"{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)
      | \b(?P<header>package|import)[ \t]+(?:static[ \t]+)?(?P<path>[\w.*]+)
      | \w+ | :: | [{}();=:.@]""",
    re.VERBOSE | re.DOTALL,
)
_TYPE_WORDS = frozenset(("class", "interface", "enum", "record", "object", "typealias"))
_KOTLIN_MEMBER_WORDS = frozenset(("fun", "val", "var"))
_AFTER_A_KOTLIN_NAME = frozenset(("(", "=", ":", "by", "{"))
_READERS = ("input", "stdin", "Scanner", "BufferedReader", "readLine", "readln", "readlnOrNull")
_STATEMENT = re.compile(r"^(?:(?:if|for|while|try|with|match)\b.*:|(?!def |class )[A-Za-z_].*\w\()", re.MULTILINE)


@dataclass
class Outline:
    package: str = ""
    imports: set[str] = field(default_factory=set)
    top_level: set[str] = field(default_factory=set)
    """The names by which other files reach it."""
    types: set[str] = field(default_factory=set)
    """Declared at any depth, as `methods` are."""
    methods: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)
    is_a_script: bool = False
    """It has statements outside its functions and classes."""

    @property
    def is_a_program(self) -> bool:
        return self.is_a_script or "main" in self.methods

    @property
    def reads_input(self) -> bool:
        return not self.mentioned.isdisjoint(_READERS)


def outline_of(text: str, language: str) -> Outline:
    if language == "python":
        return _outline_of_python(text)
    outline = Outline()
    callers: list[str] = []
    """The word before each bracket that is open."""
    before_last = last = closed = pending = ""
    for token in _tokens(text, language, outline):
        outline.mentioned.add(token)
        if last in _TYPE_WORDS and token.isidentifier() and before_last not in (".", "::"):
            outline.types.add(token)
            if not callers:
                outline.top_level.add(token)
        if pending and token in _AFTER_A_KOTLIN_NAME:
            if pending == "fun":
                outline.methods.add(last)
            if not callers:
                outline.top_level.add(last)
            pending = ""
        if language == "kotlin" and token in _KOTLIN_MEMBER_WORDS:
            pending = token
        if language == "java" and last == ")" and token in ("{", "throws"):
            outline.methods.add(closed)
        if token in ("(", "{"):
            callers.append(last)
        elif token in (")", "}") and callers:
            closed = callers.pop()
        before_last, last = last, token
    outline.top_level -= _TYPE_WORDS | _KOTLIN_MEMBER_WORDS  # As in `enum class`.
    return outline


def _outline_of_python(text: str) -> Outline:
    """Files reach each other by their own names, which the caller knows."""
    declared = re.findall(r"^([ \t]*)(def|class)[ \t]+(\w+)", text, re.MULTILINE)
    imported = re.findall(
        r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([\w\s,]*|[\w., \t]*)", text, re.MULTILINE
    )
    return Outline(
        imports={name for pair in imported for part in pair for name in re.findall(r"\w+", part)},
        top_level={name for margin, _, name in declared if not margin},
        types={name for _, keyword, name in declared if keyword == "class"},
        methods={name for _, keyword, name in declared if keyword == "def"},
        mentioned=set(re.findall(r"\w+", text)),
        is_a_script=_STATEMENT.search(text) is not None,
    )


def _tokens(text: str, language: str, outline: Outline) -> Iterator[str]:
    """Those of the code. What the header and the texts hold goes straight into the outline."""
    for found in _TOKEN.finditer(text):
        if found["header"] == "package":
            outline.package = found["path"]
        elif found["header"]:
            outline.imports.add(found["path"])
            outline.mentioned.update(found["path"].split("."))
        elif found["text"]:
            if language == "kotlin" and "$" in found["text"]:
                outline.mentioned.update(re.findall(r"\w+", found["text"]))
        elif not found["comment"]:
            yield found[0]
