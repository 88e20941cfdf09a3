"""Takes, from work that was handed in for several questions, what is meant for one."""

from collections.abc import Sequence
from typing import NamedTuple

from questioner.course.assignments import Ungradable
from questioner.course.handins.resubmissions import Content
from questioner.course.wording import listed
from questioner.model.files import MAX_SOURCE_BYTES, decoded
from questioner.model.question import Question
from questioner.sources.matching import Matching
from questioner.sources.programs import declares_nothing


class Share(NamedTuple):
    contents: Sequence[Content]
    is_a_guess: bool = False


class Unanswered(Ungradable):
    def __init__(self) -> None:
        super().__init__("design_error", "Nothing that was handed in answers this question.")
        self.result["rule"] = "unanswered"


def meant_for(
    question: Question, questions: Sequence[Question], contents: Sequence[Content], doubt: str | None
) -> Share:
    """Raises Ungradable. A file that answers none of them is taken for a misnamed answer to one that has no other."""
    texts = {each.path: decoded(each.data[:MAX_SOURCE_BYTES], question.bank.encoding) for each in contents}
    matching = Matching(questions, texts)
    names = matching.files_for(question)
    if not names:
        raise (
            Ungradable("error", f"{doubt} Nothing that could be read answers this question.") if doubt else Unanswered()
        )
    claimants = [each.slug for each in questions if not matching.is_answered(each) and declares_nothing(each)]
    if question.slug in claimants and len(names) + len(claimants) > 2:
        message = f"It is not clear whether {listed(names)} answers this question. Name its file after {question.slug}."
        raise Ungradable("error", message)
    return Share([each for each in contents if each.path in names], is_a_guess=not matching.is_answered(question))
