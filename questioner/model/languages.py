"""The languages that questions are written and answered in, and their source files."""

import re
from functools import lru_cache
from pathlib import PurePath
from typing import Literal, NamedTuple

LanguageName = Literal["java", "kotlin", "python"]
Platform = Literal["jvm", "python"]
"""What runs a language. A question is answered in the languages of its own platform."""

SUFFIXES: dict[str, LanguageName] = {".java": "java", ".kt": "kotlin", ".py": "python"}
IMPORTS_A_FRAMEWORK = re.compile(
    r"(?m)(?:^|;)[ \t]*import +(?:static +)?(?:org\.junit|junit\.framework|kotlin\.test)\."
)
"""What makes a Java or Kotlin file a file of tests."""


class Source(NamedTuple):
    name: str
    text: str


class Terms(NamedTuple):
    """The words in which a platform's programmers are spoken to."""

    comment: str
    conjunction: str
    function: str
    control: str
    throws: str
    threw: str
    thrown: str
    line_ending: str
    correct: str
    also_correct: str
    incorrect: str
    check: str
    efficient: str
    filter: str
    own_inputs: str


_TERMS: dict[Platform, Terms] = {
    "jvm": Terms(
        comment="//",
        conjunction="&&",
        function="method",
        control="control class",
        throws="throws",
        threw="threw",
        thrown="thrown",
        line_ending="println adds one, and print does not",
        correct="@Correct",
        also_correct="@AlsoCorrect",
        incorrect="@Incorrect",
        check="@Check",
        efficient="@Efficient",
        filter="@Precondition",
        own_inputs="@FixedParameters or @RandomParameters",
    ),
    "python": Terms(
        comment="#",
        conjunction="and",
        function="function",
        control="main solution",
        throws="raises",
        threw="raised",
        thrown="raised",
        line_ending="print adds one, unless it is given another `end`",
        correct="@correct",
        also_correct="@also_correct",
        incorrect="@incorrect",
        check="@check",
        efficient="@efficient",
        filter="@precondition",
        own_inputs="examples in the description or a Hypothesis strategy",
    ),
}


def holds_tests(path: str, text: str) -> bool:
    """By the rules of its language's test runners."""
    name = PurePath(path).name
    if language_of(name) == "python":
        return name.startswith("test_") or name.endswith("_test.py") or name == "conftest.py"
    return IMPORTS_A_FRAMEWORK.search(text) is not None


def platform_of(language: LanguageName) -> Platform:
    return "python" if language == "python" else "jvm"


def terms_of(language: LanguageName) -> Terms:
    return _TERMS[platform_of(language)]


@lru_cache(maxsize=4096)
def language_of(name: str) -> LanguageName | None:
    """Looks past the .txt that Notepad adds."""
    return SUFFIXES.get(PurePath(name.lower().removesuffix(".txt")).suffix)


def suffix_of(language: LanguageName) -> str:
    return next(suffix for suffix, name in SUFFIXES.items() if name == language)


def suffixes_of(platform: Platform) -> list[str]:
    return [suffix for suffix, name in SUFFIXES.items() if platform_of(name) == platform]
