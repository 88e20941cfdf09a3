"""Finds the mutants of the solution that behave as some answer does."""

from collections.abc import Collection, Iterator
from functools import cached_property

from mutators.syntax import Edit, Span, edited
from questioner.engine.auditing.behaviours import Behaviour, Poll
from questioner.engine.execution.replay import Runnable
from questioner.engine.feedback.transcript import clipped
from questioner.model.question import Mutant


class MutantMatcher:
    def __init__(self, poll: Poll) -> None:
        self._poll, self._question = poll, poll.loaded.question
        self._source = poll.loaded.programs.whole_source(self._question.language)

    def like(self, answer: Behaviour, cases: Collection[int]) -> Iterator[Mutant]:
        """Those that agree with it on these cases, and elsewhere with either it or the solution."""
        poll = self._poll
        first = poll.loaded.space.oracle.record([poll.recording.cases[min(cases)]])
        for mutant, runnable in self._programs:
            if not runnable.replay(first, "PROBE", wants_sites=False).passed:
                own = poll.behaviour_of(runnable)
                if all(poll.agree(case, answer, own) for case in (*cases, *own.differences)):
                    yield mutant

    def change_in(self, mutant: Mutant) -> str:
        before, after = (
            clipped(" ".join(each.split()), 60)
            for each in (self._source.text[mutant.start : mutant.end], mutant.replacement)
        )
        return f"On line {mutant.line}, " + (f"change `{before}` to `{after}`." if after else f"remove `{before}`.")

    @cached_property
    def _programs(self) -> list[tuple[Mutant, Runnable]]:
        programs, language = self._poll.loaded.programs, self._question.language
        solution, found = programs.whole_solution(language), []
        for mutant in self._question.mutants:
            if mutant.language == language and mutant.status == "killed":
                text = edited(self._source.text, [Edit(Span(mutant.start, mutant.end), mutant.replacement)])
                program = programs.runtime.compile_variant(solution.program, [self._source._replace(text=text)])
                found.append((mutant, Runnable(program, solution.binding)))
        return found
