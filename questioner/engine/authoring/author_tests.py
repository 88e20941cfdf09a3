"""Tells the author's own tests from the other files of a question."""

import re
from collections.abc import Mapping
from pathlib import PurePath

from questioner.model.jobs import BuildJob
from questioner.model.languages import holds_tests, language_of

_IS_AN_ANSWER = re.compile(r"@(?:file:)?(?:AlsoCorrect|Incorrect|Starter)\b|@(?:also_correct|incorrect|starter)\b")


def tests_among(job: BuildJob) -> dict[str, str]:
    """By path, in the control file's language. What lies in a folder of tests outside the question's helps them."""
    folder, language = PurePath(job.path).parent, language_of(job.path)
    others = {
        path: text
        for path, text in sorted(job.files.items())
        if path != job.path and language_of(path) == language and not _IS_AN_ANSWER.search(text)
    }
    tests = {path: text for path, text in others.items() if holds_tests(path, text)}
    homes = {PurePath(path).parent for path in tests}
    elsewhere = {
        each for each in homes if each.is_absolute() != folder.is_absolute() or not each.is_relative_to(folder)
    }
    return {path: text for path, text in others.items() if path in tests or PurePath(path).parent in elsewhere}


def names_used_by(tests: Mapping[str, str]) -> frozenset[str]:
    """Those that they call or select, or that may be of types. Their own variables and their comments name nothing."""
    code = (re.sub(r'"(?:\\.|[^"\\\n])*"|//.*|(?s:/\*.*?\*/)', "", text) for text in tests.values())
    pattern = r"(?<=[.:])\w+|\b[A-Z]\w*|(?<!void )(?<!fun )\b\w+(?=\s*[({])"
    return frozenset(name for text in code for name in re.findall(pattern, text))
