"""Questions as a busy instructor writes them, with answers in other styles. Each builds with no flag."""

import pytest

from tests.python_support import CORPUS, KINDS

_QUICK = {"account", "script", "strategy", "twin_digits", "random"}


@pytest.mark.parametrize(
    "entry",
    [
        pytest.param(each, id=each.name, marks=[] if each.name in _QUICK else pytest.mark.slow)
        for each in (*CORPUS, *KINDS)
    ],
)
def test_every_verdict_is_right(entry, make, grader):
    question = make(None, files={"question.py": entry.control})
    verdicts = {label: grader.grade(question, code).verdict for _, label, code in entry.answers}
    assert verdicts == {label: verdict for verdict, label, _ in entry.answers}
