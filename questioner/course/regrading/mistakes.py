"""Groups wrong answers by how they behave, whatever their language or wording."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_MOST_CALLS = 8
_MOST_HINTS = 3


class Symptom(NamedTuple):
    key: str
    what: str
    expected: str | None = None
    actual: str | None = None


class Advice(NamedTuple):
    """The hint that one student gets, with the line that it is about."""

    student: int
    line: int
    code: str
    message: str


@dataclass
class Group:
    symptom: Symptom
    """Its first member's."""
    members: list[int] = field(default_factory=list)
    """Positions in the report's list."""
    advice: dict[str, Advice] = field(default_factory=dict)
    """By kind of hint. One mistake can be written, and so mended, in several ways."""


class Mistakes:
    def __init__(self) -> None:
        self._groups: dict[str, Group] = {}

    def add(self, student: int, result: Mapping[str, Any], code: Callable[[], Mapping[str, str]]) -> None:
        for symptom in _symptoms(result):
            group = self._groups.setdefault(symptom.key, Group(symptom))
            group.members.append(student)
            if (hint := result.get("hint")) and hint["kind"] not in group.advice and len(group.advice) < _MOST_HINTS:
                group.advice[hint["kind"]] = Advice(student, hint["line"], _line_of(hint, code()), hint["message"])

    def groups(self) -> list[Group]:
        """The largest first."""
        return sorted(self._groups.values(), key=lambda group: -len(group.members))


def _line_of(hint: Mapping[str, Any], files: Mapping[str, str]) -> str:
    text = files.get(hint["file"], "") if hint["file"] else next(iter(files.values()), "")
    return "".join(text.split("\n")[hint["line"] - 1 : hint["line"]]).strip()


def _symptoms(result: Mapping[str, Any]) -> Iterator[Symptom]:
    if failure := result.get("failure"):
        calls = failure["calls"] if len(failure["calls"]) <= _MOST_CALLS else ["…", *failure["calls"][-_MOST_CALLS:]]
        yield Symptom(
            failure.get("signature") or repr(failure), "\n".join(calls), failure["expected"], failure["actual"]
        )
    elif "categories" in result:
        for category in (each for each in result["categories"] if each["status"] == "failed"):
            failed = [test["name"] for test in category["tests"] if test["status"] == "failed"] or [category["name"]]
            yield from (Symptom(name, name) for name in failed)
    elif errors := result.get("errors"):
        # The first line may be no more than "cannot find symbol". Where it was looked for differs between students.
        lines = (" ".join(line.split()) for line in errors[0]["message"].split("\n"))
        what = "Does not compile: " + "\n".join(line for line in lines if not line.startswith("location:"))
        yield Symptom(what, what)
    elif result["verdict"] != "correct":
        headline = result["message"].split("\n")[0]
        yield Symptom(headline, headline)
