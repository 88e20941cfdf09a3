"""Reads the JUnit XML that a test runner writes."""

from typing import NamedTuple
from xml.etree import ElementTree

_MOST_NAMED = 10
_LONGEST_REASON = 200
_NOT_PASSED = ("failure", "error", "skipped")


class Earned(NamedTuple):
    share: float
    reason: str | None
    """None if it earns all the points."""


def earned_by(report: bytes, expected: int | None) -> Earned:
    """A skipped test earns nothing, since an answer can make one skip."""
    try:
        cases = list(ElementTree.fromstring(report).iter("testcase"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        return Earned(0, f"Its report is not XML: {error}.")
    lost = [(case, outcome) for case in cases for outcome in [each for each in case if each.tag in _NOT_PASSED][:1]]
    passed = len(cases) - len(lost)
    failed = sum(outcome.tag != "skipped" for _, outcome in lost)
    total = max(expected, passed + failed) if expected else len(cases)
    if not total:
        return Earned(0, "Its report lists no tests.")
    if passed == total:
        return Earned(1, None)
    lines = [f"{passed} of {total} tests passed."]
    for case, outcome in lost[:_MOST_NAMED]:
        message = " ".join(outcome.get("message", "").split())[:_LONGEST_REASON]
        lines.append(f"{case.get('name', '')[:_LONGEST_REASON]}: {message or outcome.tag}")
    return Earned(passed / total, "\n".join(lines))
