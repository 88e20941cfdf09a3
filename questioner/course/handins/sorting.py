"""Takes, from work that was handed in for several questions, what is meant for one."""

from collections.abc import Sequence
from typing import NamedTuple

from questioner.course.assignments import Ungradable
from questioner.course.handins.resubmissions import Content
from questioner.course.wording import listed
from questioner.model.files import MAX_SOURCE_BYTES, decoded
from questioner.model.question import Question
from questioner.sources.matching import Matching


class Share(NamedTuple):
    contents: Sequence[Content]
    is_a_guess: bool = False


class Unanswered(Ungradable):
    RULE = "unanswered"

    def __init__(self) -> None:
        super().__init__("design_error", "Nothing that was handed in answers this question.")
        self.result["rule"] = self.RULE


class Sorter:
    """Matches one student's files to the questions once, however many of those there are."""

    def __init__(self, questions: Sequence[Question], contents: Sequence[Content], doubt: str | None) -> None:
        self._questions, self._contents, self._doubt = questions, contents, doubt
        self._by_encoding: dict[str, Matching] = {}

    def meant_for(self, question: Question) -> Share:
        """Raises Ungradable. A file that answers none is taken for a misnamed answer to one that has no other."""
        matching = self._matching(question.bank.encoding)
        names = matching.files_for(question)
        if not names and self._doubt:
            raise Ungradable("error", f"{self._doubt} Nothing that could be read answers this question.")
        if not names:
            raise Unanswered
        if matching.is_unclear(question):
            remedy = f"Name its file after {question.slug}."
            raise Ungradable("error", f"It is not clear whether {listed(names)} answers this question. {remedy}")
        own = [each for each in self._contents if each.path in names]
        return Share(own, is_a_guess=not matching.is_answered(question))

    def _matching(self, encoding: str) -> Matching:
        if encoding not in self._by_encoding:
            texts = {each.path: decoded(each.data[:MAX_SOURCE_BYTES], encoding) for each in self._contents}
            self._by_encoding[encoding] = Matching(self._questions, texts)
        return self._by_encoding[encoding]
