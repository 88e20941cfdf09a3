"""What a worker does with each job."""

from contextlib import suppress
from pathlib import PurePath
from typing import Any

from questioner.engine.execution.jvm import host
from questioner.engine.execution.python import zygote
from questioner.engine.execution.runtime import Environment
from questioner.engine.garbage import Collector
from questioner.engine.grading import pipeline
from questioner.engine.languages.python import style as python_style
from questioner.engine.question_cache import QuestionCache
from questioner.model.jobs import (
    JOBS,
    Ask,
    AuditJob,
    BuildJob,
    GradeJob,
    JarsQuery,
    Job,
    LearnJob,
    LintQuery,
    MutateJob,
    ProveJob,
    StarterJob,
    Survey,
    SurveyJob,
)
from questioner.model.languages import Platform
from questioner.model.results import Result

_NOT_AS_BUILT = (
    "The question's solution does not do here what it did when it was built, which says nothing about your code. "
    "Tell the course staff to build it again where it is graded."
)


class Engine:
    """Each job imports what only it needs, so that a worker which grades never loads what builds."""

    jobs = JOBS

    def __init__(self, platform: Platform, ask: Ask) -> None:
        self._has_jvm = platform == "jvm"
        if self._has_jvm:
            host.get_jars_from(lambda names: ask(JarsQuery(names=tuple(names))))
        else:
            python_style.linter = lambda text: ask(LintQuery(text=text))
        self._collector = Collector()
        self._ask = ask
        self._questions = QuestionCache(ask)

    @property
    def is_spent(self) -> bool:
        return self._has_jvm and host.is_distrusted()

    @property
    def was_crowded(self) -> bool:
        return self._has_jvm and host.was_crowded()

    def handle(self, job: Job[Any]) -> object:
        try:
            return self._answer(job)
        finally:
            if self._has_jvm:
                self._questions.make_room()  # Now, so that the next student does not wait for this one's garbage.
            else:
                zygote.current().end_of_job()

    def _answer(self, job: Job[Any]) -> object:
        match job:
            case GradeJob():
                result = self._grade(job)
                self._collector.after_a_grade()
                return result
            case LearnJob():
                from questioner.engine.grading.learning import learn

                return learn(self._questions.get(job.question_hash), job.language, job.files)
            case StarterJob():
                from questioner.engine.suites.starter import starter_of

                return starter_of(self._questions.get(job.question_hash), job.language)
            case AuditJob():
                from questioner.engine.auditing.splits import find_splits

                return find_splits(self._questions.get(job.question_hash), job.answers, only_tested=job.only_tested)
            case SurveyJob():
                return _survey(job)
            case BuildJob():
                from questioner.engine.building.pipeline import build_question

                return build_question(job, self._ask)
            case MutateJob() | ProveJob():
                from questioner.engine.building.mutants.whole_programs import mutate, prove

                return mutate(job) if isinstance(job, MutateJob) else prove(job)
        raise TypeError(f"A worker cannot do a {type(job).__name__}.")

    def _grade(self, job: GradeJob) -> Result:
        loaded = self._questions.get(job.question_hash)
        if not loaded.is_as_built:
            return Result(language=job.language, verdict="error", score=None, message=_NOT_AS_BUILT, rule="solution")
        if job.are_tests:
            from questioner.engine.grading.student_tests.grading import grade_tests

            return grade_tests(loaded, job.language, job.files)
        return pipeline.grade(loaded, job.language, job.files, wants_hint=job.wants_hint)


def _survey(job: SurveyJob) -> Survey | None:
    from questioner.engine.authoring.annotations import NotALiteral
    from questioner.engine.authoring.problems import Unbuildable
    from questioner.engine.authoring.registry import authoring_for
    from questioner.engine.authoring.settings import slug_of

    file = authoring_for(job.path).parse(job.path, job.text, Environment(job.release))
    if "Correct" not in file.annotations and not file.tree.faults:
        return None
    slug = str(PurePath(job.path))
    with suppress(Unbuildable, NotALiteral, KeyError):  # The build will say what is wrong.
        slug = slug_of(file)
    return Survey(slug=slug, class_name=file.subject.name)
