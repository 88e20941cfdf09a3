"""Groups wrong answers by how they behave, whatever their language or wording."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_MOST_CALLS = 8


class Symptom(NamedTuple):
    key: str
    what: str
    expected: str | None = None
    actual: str | None = None


class Member(NamedTuple):
    student: int
    """A position in the report's list."""
    hint: Mapping[str, Any] | None


@dataclass
class Group:
    symptom: Symptom
    """Its first member's."""
    members: list[Member] = field(default_factory=list)

    @property
    def advice(self) -> str | None:
        return next((each.hint["message"] for each in self.members if each.hint), None)


class Mistakes:
    def __init__(self) -> None:
        self._groups: dict[str, Group] = {}

    def add(self, student: int, result: Mapping[str, Any]) -> None:
        for symptom in _symptoms(result):
            self._groups.setdefault(symptom.key, Group(symptom)).members.append(Member(student, result.get("hint")))

    def groups(self) -> list[Group]:
        """The largest first."""
        groups = [each for group in self._groups.values() for each in _by_hint(group)]
        return sorted(groups, key=lambda group: -len(group.members))


def _by_hint(group: Group) -> list[Group]:
    """Those with no hint go with the commonest kind."""
    kinds = Counter(each.hint["kind"] for each in group.members if each.hint)
    if len(kinds) < 2:
        return [group]
    ((commonest, _),) = kinds.most_common(1)
    groups = {kind: Group(group.symptom) for kind in kinds}
    for member in group.members:
        groups[member.hint["kind"] if member.hint else commonest].members.append(member)
    return list(groups.values())


def _symptoms(result: Mapping[str, Any]) -> Iterator[Symptom]:
    if failure := result.get("failure"):
        calls = failure["calls"] if len(failure["calls"]) <= _MOST_CALLS else ["…", *failure["calls"][-_MOST_CALLS:]]
        yield Symptom(failure["signature"], "\n".join(calls), failure["expected"], failure["actual"])
    elif "categories" in result:
        for category in (each for each in result["categories"] if each["status"] == "failed"):
            failed = [test["name"] for test in category["tests"] if test["status"] == "failed"] or [category["name"]]
            yield from (Symptom(name, name) for name in failed)
    elif result["verdict"] != "correct":
        errors = [f"Does not compile: {each['message']}" for each in result.get("errors", ())]
        headline = [*errors, result["message"]][0].split("\n")[0]
        yield Symptom(headline, headline)
