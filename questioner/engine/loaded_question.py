"""A built question, made ready for grading in this worker."""

from functools import cached_property

from questioner.engine.execution.digests import digest_of
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.registry import runtime_for
from questioner.engine.programs import Programs
from questioner.engine.search.space import SearchSpace
from questioner.model.languages import LanguageName
from questioner.model.question import Question


class LoadedQuestion:
    def __init__(self, space: SearchSpace) -> None:
        self.space = space
        self.programs = space.programs
        self.question = space.question
        self._allocations: dict[LanguageName, int] = {}

    @classmethod
    def of(cls, question: Question) -> "LoadedQuestion":
        environment = Environment(question.release, question.bank.libraries, question.common)
        runtime = runtime_for(question.language, environment)
        control = runtime.compile([question.control], for_authors=True)
        return cls(SearchSpace(Programs(question, runtime, control)))

    def revised(self, question: Question) -> "LoadedQuestion":
        """Keeps what has been compiled, so the revision must not change any source."""
        return LoadedQuestion(self.space.revised(self.programs.revised(question)))

    @cached_property
    def is_as_built(self) -> bool:
        """Another JDK, Python or library can change what the solution does, and so every expected value."""
        return self.question.digest is None or self.question.digest == digest_of(self.space.plan)

    @cached_property
    def literals(self) -> frozenset[str]:
        """The solution's, as they are spelled."""
        return frozenset(node.name for node in self.programs.reference_tree.nodes if node.kind.endswith("_literal"))

    def allocation(self, language: LanguageName) -> int:
        """The most that a solution allocates. It depends on the JDK, so each worker measures it for itself."""
        if language not in self._allocations:
            replays = (solution.replay(self.space.plan, "GRADE") for solution in self.programs.solutions(language))
            self._allocations[language] = max((replay.allocated for replay in replays), default=0)
        return self._allocations[language]


class OfAQuestion:
    loaded: LoadedQuestion

    @property
    def question(self) -> Question:
        return self.loaded.question

    @property
    def programs(self) -> Programs:
        return self.loaded.programs

    @property
    def space(self) -> SearchSpace:
        return self.loaded.space
