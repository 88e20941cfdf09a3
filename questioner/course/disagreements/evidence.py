"""Groups a question's graded answers by how they behave, and picks one to stand for each group."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from questioner.course.disagreements.near_copies import Origins, are_near, fingerprint
from questioner.model.audits import Representative
from questioner.model.languages import LanguageName
from questioner.model.question import Question

_MOST_GROUPS = 40
_GROUPS_OF_RIGHT_ANSWERS = 6
"""They agree on the plan, but may differ on what only another answer's failure brings to light."""


class Answer(NamedTuple):
    id: str
    key: str
    """By which its code is found."""
    language: LanguageName
    signature: str | None
    """None if it is correct."""
    score: float
    doubts: frozenset[str]
    """Those on whose inputs it differs."""

    @classmethod
    def of(cls, id_: str, key: str, result: Mapping[str, Any]) -> "Answer | None":
        """None for one that did not run."""
        signature = (result.get("failure") or {}).get("signature")
        if not signature and (result["verdict"] != "correct" or "language" not in result):
            return None
        doubts = frozenset(each["doubt"] for each in result.get("findings", ()) if each.get("doubt"))
        return cls(id_, key, result["language"], signature, result["score"] or 0, doubts)


class Group(NamedTuple):
    representative: Representative
    ids: tuple[str, ...]
    is_correct: bool


class Evidence(NamedTuple):
    groups: tuple[Group, ...]
    differing: frozenset[str]
    """The doubts on which some correct answer differs."""

    def weight(self, members: Iterable[int]) -> int:
        """Near-copies count once."""
        return len(frozenset[int]().union(*(self.groups[each].representative.origins for each in members)))

    def ids(self, members: Iterable[int]) -> tuple[str, ...]:
        return tuple(sorted(id_ for each in members for id_ in self.groups[each].ids))


def gather(question: Question, answers: Sequence[Answer], code: Callable[[str], dict[str, str]]) -> Evidence:
    by_signature: dict[str | None, list[Answer]] = defaultdict(list)
    for answer in answers:
        by_signature[answer.signature].append(answer)
    right = by_signature.pop(None, [])
    wrong = sorted(by_signature.values(), key=lambda group: (-len(group), -group[0].score))[:_MOST_GROUPS]
    parts = (right[at::_GROUPS_OF_RIGHT_ANSWERS] for at in range(_GROUPS_OF_RIGHT_ANSWERS))
    origins, solution = Origins(), fingerprint(question.tracks[question.language].solutions[:1], question.language)

    def origin_of(answer: Answer) -> int | None:
        own = fingerprint(code(answer.key).values(), answer.language)
        if not are_near(own, solution):
            return origins.of(own)
        # A copy of the solution says nothing in its favour. But one who differs from it did not copy it: this is
        # just the natural way to write it, so likeness to other answers is no sign of copying either.
        return origins.apart() if answer.signature else None

    def group_of(members: Sequence[Answer]) -> Group:
        first, distinct = members[0], {each.key: each for each in members}
        own = frozenset(each for each in map(origin_of, distinct.values()) if each is not None)
        standing = Representative(language=first.language, files=code(first.key), origins=own, answers=len(members))
        return Group(standing, tuple(each.id for each in members), first.signature is None)

    groups = tuple(map(group_of, [*wrong, *filter(None, parts)]))
    return Evidence(groups, frozenset(doubt for each in right for doubt in each.doubts))
