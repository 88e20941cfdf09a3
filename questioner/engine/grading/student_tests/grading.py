"""Grades a student's tests: they must accept the reference and reject the wrong programs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from mutators import CATALOGUE
from mutators.syntax import Edit, Span, edited
from questioner.engine.execution.policy import limits_for
from questioner.engine.execution.runtime import CompileError, Program, Runtime, Suite
from questioner.engine.feedback.mismatches import HALTS
from questioner.engine.feedback.transcript import clipped
from questioner.engine.grading import pipeline
from questioner.engine.grading.attempt import Compiled, Submission
from questioner.engine.grading.checks import library
from questioner.engine.grading.rejection import Rejection
from questioner.engine.grading.student_tests.missed_mistakes import COMMON_MISTAKE, Mistake, mistake_of
from questioner.engine.languages.frontend import Frontend
from questioner.engine.languages.registry import frontend_for, on_the_jvm
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.programs import Programs
from questioner.engine.suites.complaints import cause_of
from questioner.model.languages import IMPORTS_A_FRAMEWORK, LanguageName, Source
from questioner.model.observations import RanTest, SuiteOutcome
from questioner.model.question import Mutant, Question, Template
from questioner.model.results import Caught, Result, Verdict
from questioner.model.shapes import CONSTRUCTOR

_MOST_HINTS = 3
_HOW_TO_WRITE_ONE = {
    "jvm": "Write a method named test, or mark methods with @Test. Those return nothing, and are not private.",
    "python": "Write functions whose names start with `test`, or a subclass of `unittest.TestCase`.",
}


class Target(NamedTuple):
    """A wrong program that the tests should reject."""

    program: Program
    where: str
    mistake: Mistake


class Targets:
    """The programs that one language's tests are run against, compiled once a worker."""

    def __init__(self, programs: Programs, language: Frontend) -> None:
        question, track = programs.question, programs.question.tracks[language.name]
        self._runtime = programs.runtime
        self._language = language
        self._tree = language.parse(track.reference, self._runtime.environment)
        own = next((node for node in self._tree.root.all("members") if node.name == question.class_name), None)
        # Tests of a method call it directly, so they are placed in a subclass of its class.
        self.parent = question.class_name if own and question.kind == "method" and question.platform == "jvm" else None
        self._edits = on_the_jvm(language).opened(own) if own and self.parent else []
        self.source = self._source(track.reference, [])
        self.reference = self._runtime.compile([self.source])
        self.wrong: list[Target] = []
        for mutant in question.mutants:
            if mutant.language == language.name and mutant.status == "killed" and not CATALOGUE[mutant.mutator].extra:
                edit = Edit(Span(mutant.start, mutant.end), mutant.replacement)
                program = self._runtime.compile_variant(self.reference, [self._source(track.reference, [edit])])
                self.wrong.append(Target(program, self._method_at(mutant, question), mistake_of(mutant.mutator)))
        for text in track.wrong_answers:
            with suppress(CompileError):
                self._add_example(text)

    def _source(self, text: str, edits: Sequence[Edit]) -> Source:
        return Source("Solution" + self._language.suffix, edited(text, [*self._edits, *edits]))

    def _add_example(self, text: str) -> None:
        """One that the tests could not link against would count as caught for no merit of theirs."""
        classes = self._language.parse(text, self._runtime.environment).root.all("members")
        edits = [
            edit for node in classes if node.name == self.parent for edit in on_the_jvm(self._language).opened(node)
        ]
        program = self._runtime.compile([Source(self.source.name, edited(text, edits))])
        if self._language.name == "python" or _signatures(self.reference) <= _signatures(program):
            self.wrong.append(Target(program, "the answer", COMMON_MISTAKE))

    def _method_at(self, mutant: Mutant, question: Question) -> str:
        """Only a name that the question asks for. A helper's would tell of the solution, so its caller stands in."""
        operations = question.interface.operations
        holders = [each.name for each in self._tree.find("method") if each.span.holds(Span(mutant.start, mutant.end))]
        steps = (step for case in question.plan for step in case.steps)
        exposers = [operations[step.operation].shape.name for step in islice(steps, (mutant.killed_at or 1) - 1, None)]
        name = next(
            each for each in (*holders, *exposers) if each in {operation.shape.name for operation in operations}
        )
        return "the constructor" if name == CONSTRUCTOR else name


def grade_tests(loaded: LoadedQuestion, name: LanguageName, files: Mapping[str, str]) -> Result:
    language = frontend_for(name)
    targets = loaded.space.cached(("targets", name), lambda: Targets(loaded.programs, language))
    runtime = loaded.programs.runtime.for_tests(files.values())
    try:
        submission = _compiled(loaded, language, files, targets, runtime)
        suite = _loaded(submission, targets, runtime)
        _require_acceptance(submission, suite, targets)
    except Rejection as rejection:
        return rejection.result(name)
    missed = [wrong for wrong in targets.wrong if suite.run(wrong.program).failure is None]
    caught = Caught(caught=len(targets.wrong) - len(missed), total=len(targets.wrong))
    lines = [f"Your tests accept the solution and catch {caught.caught} of {caught.total} wrong programs."]
    for (where, mistake), count in Counter((wrong.where, wrong.mistake) for wrong in missed).most_common(_MOST_HINTS):
        lines.append(f"They miss {count} in which {where} {mistake.description}. {mistake.advice}")
    verdict: Verdict = "incorrect" if missed else "correct"
    score = caught.caught * 1000 // caught.total / 1000
    return Result(language=name, verdict=verdict, score=score, message="\n".join(lines), tests=caught)


def _compiled(
    loaded: LoadedQuestion, language: Frontend, files: Mapping[str, str], targets: Targets, runtime: Runtime
) -> Compiled:
    """Tests that import a framework are first taken as they are, since our imports could clash with theirs."""

    def compiled_with(imports: Sequence[str]) -> Compiled:
        spec = loaded.programs.spec_for_tests(language.name, targets.reference)
        template = Template(imports=(*loaded.question.tracks[language.name].template.imports, *imports))
        spec = spec._replace(form="members", template=template, parent=targets.parent)
        return pipeline.compiled(pipeline.assembled(loaded, language.name, files, spec), runtime, [targets.source])

    if not (language.test_imports and any(map(IMPORTS_A_FRAMEWORK.search, files.values()))):
        return compiled_with(language.test_imports)
    try:
        return compiled_with(())
    except Rejection as as_written:
        with suppress(Rejection):
            return compiled_with(language.test_imports)
        raise as_written


def _loaded(submission: Compiled, targets: Targets, runtime: Runtime) -> Suite:
    question, tests = submission.question, submission.program
    uses = [use for use in tests.joined(targets.reference).facts.references if use.file != targets.source.name]
    if unsafe := submission.programs.refusal(uses, submission.language.name, ["testing"]):
        raise library.unsafe_use(submission, unsafe)
    return runtime.load_suite(tests, limits_for(question.settings, question.platform), question.interface)


def _require_acceptance(submission: Submission, suite: Suite, targets: Targets) -> None:
    """Twice, so that a test which fails by chance cannot pass for one that catches something."""
    for _ in range(2):
        outcome = suite.run(targets.reference)
        if outcome.failure:
            raise _rejection(submission, outcome, outcome.failure)
    if all(each.status == "SKIPPED" for each in outcome.tests):
        raise Rejection("design_error", f"No test was found. {_HOW_TO_WRITE_ONE[submission.question.platform]}")


def _rejection(submission: Submission, outcome: SuiteOutcome, failure: RanTest) -> Rejection:
    thrown, run = failure.thrown, sum(each.name == failure.name for each in outcome.tests)
    name = failure.name.rpartition(".")[2] + f" (run {run})" * (run > 1)
    place = submission.assembly.place(thrown.file, thrown.line) if thrown else None
    where = [f"That happened on {place}: {clipped(place.code)}"] if place else []
    if failure.halt:
        summary, hint = HALTS[failure.halt]
        message = "\n".join([f"Your test {name} {summary}.", *where, hint])
        return Rejection("limit_exceeded", message, line=place and place.line, rule=failure.halt.lower())
    cause = cause_of(failure, submission.question.terms)
    message = "\n".join([f"Your test {name} fails on a right solution: {cause}", *where])
    return Rejection("incorrect", message, line=place and place.line)


def _signatures(program: Program) -> set[tuple[str, str, str, int]]:
    return {
        (shape.name, member.name, member.descriptor, member.modifiers)
        for shape in program.facts.classes
        for member in (*shape.fields, *shape.methods)
        if member.is_reachable and shape.is_reachable
    }
