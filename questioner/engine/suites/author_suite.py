"""Compiles tests beside a question's solution, so that they run on any answer."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from mutators.syntax import Fault
from questioner.engine.execution.policy import limits_for, scaled
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import AuthorSuite, CompileError, SuitePurpose, Tested
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.submission import Assembly
from questioner.engine.loaded_question import LoadedQuestion
from questioner.model.languages import LanguageName, Source
from questioner.model.observations import SuiteOutcome


class CompiledTests(NamedTuple):
    load: Callable[[float], AuthorSuite]
    assembly: Assembly
    solution: Runnable
    budgets: float = 1
    """What each test may spend, in the budgets of one call."""

    def run(self, answer: Runnable, purpose: SuitePurpose = "ALL") -> SuiteOutcome:
        return self.load(self.budgets).run(answer.program, answer.binding, purpose)


class Miscompiled(Exception):
    """The faults' lines are those of `assembly`."""

    def __init__(self, assembly: Assembly, faults: Sequence[Fault]) -> None:
        super().__init__(faults[0].message)
        self.assembly, self.faults = assembly, faults


def compile_tests(loaded: LoadedQuestion, name: LanguageName, sources: Sequence[Source]) -> CompiledTests:
    """Raises Unparsable, WrongShape or Miscompiled."""
    question, programs, language = loaded.question, loaded.programs, frontend_for(name)
    source, solution = programs.whole_source(name), programs.whole_solution(name)
    assembly = language.assemble(dict(sources), programs.spec_for_tests(name, solution.program))
    runtime = programs.runtime.for_tests(each.text for each in sources)
    try:
        tests = runtime.compile(assembly.sources, beside=[source], for_authors=True)
    except CompileError as error:
        raise Miscompiled(assembly, error.faults) from None
    tested = Tested(solution.program, solution.binding, loaded.space.oracle.reference)
    limits = limits_for(question.settings, question.platform)
    load = cache(lambda budgets: runtime.load_author_suite(tests, scaled(limits, budgets), question.interface, tested))
    return CompiledTests(load, assembly, solution)


def author_tests_of(loaded: LoadedQuestion) -> CompiledTests:
    question = loaded.question
    assert question.author_tests
    sources = question.author_tests.sources
    compiled = loaded.space.kept("author tests", lambda: compile_tests(loaded, question.language, sources))
    return compiled._replace(budgets=question.author_tests.budgets)
