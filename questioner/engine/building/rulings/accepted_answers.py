"""Other people's answers that the author has accepted. No input counts on which one differs from the solution."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from questioner.engine.authoring.problems import problem
from questioner.engine.building.draft import Draft
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import CompileError
from questioner.engine.languages.submission import Unparsable, WrongShape
from questioner.model.audits import ACCEPTED_SUFFIX, audit_folder
from questioner.model.domain import Ruling, Scope

_REMEDY = "Delete this file, or correct it."


def accepted_answers(draft: Draft, files: Mapping[str, str]) -> Iterator[Ruling]:
    """Raises Unbuildable."""
    folder = audit_folder(PurePath(draft.control.path))
    for path in (
        each for each in sorted(map(PurePath, files)) if (each.parent, each.suffix) == (folder, ACCEPTED_SUFFIX)
    ):
        text = files[str(path)]
        _require_the_examples(draft, _prepared(draft, text, str(path)), str(path))
        yield Ruling(
            scope=Scope(),
            constraint=None,
            standing="out",
            source="author",
            kind="accepted",
            members=f"the accepted answer `{path.stem}` differs from the solution",
            reason="You accepted that answer.",
            rival=text,
        )


def _prepared(draft: Draft, text: str, path: str) -> Runnable:
    """The author did not write it, so it may do no more than a submission may."""
    language = draft.question.language
    try:
        answer = draft.programs.prepare(language, text)
    except (CompileError, Unparsable, WrongShape):
        raise problem("accepted", f"This accepted answer no longer fits the question. {_REMEDY}", path) from None
    if use := draft.programs.refusal(answer.program.facts.references, language):
        raise problem("accepted", f"This accepted answer uses {use.owner}, which graded code may not. {_REMEDY}", path)
    return answer


def _require_the_examples(draft: Draft, answer: Runnable, path: str) -> None:
    """They would otherwise go untested."""
    recording = draft.space.oracle.record(draft.shown_cases)
    for mismatch in answer.replay(recording, "FIRST").mismatches:
        trial = recording.up_to(mismatch)
        listing = draft.transcript(trial.case.steps, trial.seen).listing()
        raise problem("accepted", f"This accepted answer fails an example:\n{listing}\n{_REMEDY}", path)
