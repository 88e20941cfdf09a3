"""A build is a pipeline: draft, rulings, comparison, plan, audit and limits. Each stage returns a new value."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from questioner.engine.authoring.annotations import NotALiteral
from questioner.engine.authoring.problems import Unbuildable, problem
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.registry import authoring_for
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.building.author_tests.mutants import by_tests_alone, run_on_mutants, tests_to_add
from questioner.engine.building.author_tests.running import with_author_tests
from questioner.engine.building.checks.author_checks import require_strict_checks, with_growth
from questioner.engine.building.checks.bans import with_bans
from questioner.engine.building.checks.identity import require_comparison_by_value
from questioner.engine.building.checks.incorrect_examples import misfit_examples
from questioner.engine.building.checks.recursion import with_recursive_methods
from questioner.engine.building.checks.solutions import measured, one_sided_conditions
from questioner.engine.building.checks.stated_bounds import with_stated_bounds
from questioner.engine.building.comparison.choosing import compared, printers_in
from questioner.engine.building.draft import Draft, start_build
from questioner.engine.building.examples.calls import check_examples_in_description, refused_examples
from questioner.engine.building.examples.handout import with_samples_run
from questioner.engine.building.examples.shown_inputs import with_shown_inputs
from questioner.engine.building.given_code import shares_of, with_given_types, with_helpers_hidden
from questioner.engine.building.mutants import remedies
from questioner.engine.building.mutants.wrong_programs import Mutants, WrongProgram, mutants_of, wrong_answers_of
from questioner.engine.building.plan.planning import Planned, make_plan
from questioner.engine.building.report_samples import sample_inputs, sample_tests, supplied_calls
from questioner.engine.building.rulings.accepted_answers import accepted_answers
from questioner.engine.building.rulings.audit import Audit
from questioner.engine.building.rulings.deciding import rulings_on, unstated_refusals
from questioner.engine.building.rulings.described_values import samples_of
from questioner.engine.building.rulings.doubts import idle_answers
from questioner.engine.domain.sentences import sentences_for
from questioner.engine.execution.recording import Trial
from questioner.engine.execution.runtime import Environment
from questioner.engine.execution.spending import Overspent, spending_at_most
from questioner.engine.languages.registry import runtime_for
from questioner.engine.suites.author_suite import CompiledTests
from questioner.model import learned
from questioner.model.domain import Ruling
from questioner.model.jobs import Ask, BuildJob, Built, PackageQuery, StageQuery
from questioner.model.question import Sources
from questioner.model.results import AuthorTestCounts, BuildReport, MutantCounts, Remark

_DOUBTS_AT_A_TIME = 3
_MOST_BUDGETS = 240
"""What the search for a plan may run, in the budgets of one call. Most spend less than one."""


def build_question(job: BuildJob, ask: Ask) -> Built:
    def progress(stage: str) -> None:
        ask(StageQuery(stage=stage))

    def package(name: str) -> dict[str, str]:
        return packages.setdefault(name, ask(PackageQuery(name=name)))

    packages: dict[str, dict[str, str]] = {}
    authored: QuestionFiles[SourceFile] | None = None
    try:
        progress("compiling")
        environment = Environment(job.release, job.bank.libraries)
        authored = authoring_for(job.path).read_files(job, package, environment)
        environment = replace(environment, common=authored.common_sources)
        draft = start_build(authored, job.bank, runtime_for(authored.control.language.name, environment), progress)
        progress("running the examples and your tests")
        draft, tests = with_author_tests(with_samples_run(draft))
        draft = replace(draft, accepted=tuple(accepted_answers(draft, job.files)))
        mutants = cache(partial(mutants_of, draft))
        try:
            draft, planned = _planned_within_budget(draft, mutants)
        except Unbuildable as error:
            if tests is None:
                raise
            draft = _with_tests_alone(draft, error, tests, mutants().programs)
        else:
            progress("measuring the solutions")
            draft = _checked(draft, planned, tests, accept_survivors=job.accept_survivors)
            draft = _with_learned_cases(draft, job.files)
        draft = with_given_types(with_helpers_hidden(draft))
        draft = draft.having(sources=_sources_of(job, packages, draft.description_line))
        return Built(report=_report(draft), stored=draft.question.to_json())
    except Unbuildable as error:
        problems = tuple(error.problems)
    except NotALiteral as error:
        variants = authored.variants if authored else []
        path = next((file.path for file in variants if file.tree is error.tree), job.path)
        problems = (Remark(kind="settings", message=str(error), file=path, line=error.line),)
    notes = tuple(authored.notes) if authored else ()
    if authored:
        problems, notes = (tuple(map(authored.relocated, each)) for each in (problems, notes))
    return Built(report=BuildReport(question=job.slug, ok=False, problems=problems, notes=notes))


def _sources_of(job: BuildJob, packages: Mapping[str, Mapping[str, str]], description_line: int) -> Sources:
    """The same wherever the bank lies."""
    paths = [*job.files, *(path for files in packages.values() for path in files)]
    root = os.path.commonpath([os.path.dirname(os.path.abspath(each)) for each in paths])  # noqa: PTH100, PTH120

    def within(files: Mapping[str, str]) -> dict[str, str]:
        return {os.path.relpath(path, root): text for path, text in files.items()}

    return Sources(
        control=os.path.relpath(job.path, root),
        description_line=description_line,
        files=within(job.files),
        packages={name: within(files) for name, files in packages.items()},
        rivals=job.rivals,
        accepts_survivors=job.accept_survivors,
    )


def _planned_within_budget(draft: Draft, mutants: Callable[[], Mutants]) -> tuple[Draft, Planned]:
    classes = 1 + sum(1 for _ in draft.programs.reference_tree.find("lambda"))
    try:
        with spending_at_most(_MOST_BUDGETS, draft.space.oracle.limits, classes):
            return _planned(with_shown_inputs(draft.having(samples=tuple(samples_of(draft)))), mutants)
    except Overspent:
        raise Unbuildable(draft.remark("too_costly", remedies.for_a_costly_solution(draft))) from None


def _planned(draft: Draft, mutants: Callable[[], Mutants]) -> tuple[Draft, Planned]:
    """Rulings, comparison and plan. They are made again for as long as a plan shows that one of them was wrong."""
    draft.progress("deciding which inputs are fair")
    rulings = rulings_on(draft)
    overruled: list[Ruling] = []
    wrong_answers = list(wrong_answers_of(draft))
    unforeseen: list[Trial] = []
    while True:
        ruled = compared(draft.under(rulings), wrong_answers, unforeseen)
        examples = check_examples_in_description(ruled)
        planned = make_plan(ruled, [*mutants().programs, *wrong_answers], examples)
        draft.progress("checking which inputs were left out")
        if printing := _printing_unforeseen(planned):
            unforeseen += printing
        elif refusals := list(unstated_refusals(ruled, planned.trials, overruled)):
            rulings += refusals
        elif admitted := (audit := Audit(planned)).admitted:
            overruled += admitted
            rulings = rulings_on(draft, overruled)
        else:
            concluded = audit.concluded()
            return replace(concluded, notes=(*mutants().notes, *concluded.notes)), planned


def _printing_unforeseen(planned: Planned) -> list[Trial]:
    operations = planned.draft.question.interface.operations
    return [
        each
        for each in planned.trials
        if not all(operations[at].comparison.compares_output for at in printers_in([each], planned.draft))
    ][:1]


def _with_tests_alone(draft: Draft, error: Unbuildable, tests: CompiledTests, mutants: Sequence[WrongProgram]) -> Draft:
    run_on_mutants(draft, tests, mutants)
    draft = _with_mutants(by_tests_alone(draft, error, mutants), mutants)
    draft = measured(with_bans(draft), None)
    return draft.failing(*misfit_examples(draft))


def _with_mutants(draft: Draft, mutants: Sequence[WrongProgram]) -> Draft:
    draft = draft.having(mutants=tuple(record for wrong in mutants for record in wrong.record()))
    return replace(draft, killed_by_tests=sum(each.fails_author_tests for each in mutants))


def _checked(draft: Draft, planned: Planned, tests: CompiledTests | None, *, accept_survivors: bool) -> Draft:
    """Adds the limits, and all that there is to tell the author."""
    mutants = [each for each in planned.wrong_programs if each.mutation]
    require_comparison_by_value(draft, mutants)
    if tests:
        run_on_mutants(draft, tests, mutants)
        draft = draft.noting(*tests_to_add(draft, mutants))
    notation = draft.control.language.notation
    sentences = tuple(dict.fromkeys(map(notation.sentence, sentences_for(draft.question, notation.type))))
    draft = _with_mutants(draft, mutants).having(
        domain=draft.question.domain.model_copy(update={"sentences": sentences}),
        iterations_needed=max((wrong.killed_at or 0 for wrong in planned.wrong_programs), default=0),
    )
    require_strict_checks(draft, mutants)
    draft = draft.noting(*refused_examples(draft))
    draft = with_recursive_methods(measured(with_bans(with_growth(with_stated_bounds(draft))), planned.outside))
    # Beside a line that never runs, most survivors would only repeat that.
    survivors = [] if draft.problems else list(_survivors(draft, mutants))
    draft = draft.noting(*one_sided_conditions(draft, planned.covered, planned.outside), *idle_answers(draft))
    draft = draft.failing(*misfit_examples(draft), *_too_few(draft, mutants))
    return draft.noting(*survivors) if accept_survivors else draft.failing(*survivors)


def _with_learned_cases(draft: Draft, files: Mapping[str, str]) -> Draft:
    path, cases = learned.path_beside(draft.control.path), []
    try:
        for line, case in learned.read_cases(files.get(path, ""), draft.question):
            if case and [trial.case.steps for trial in draft.space.oracle.vet([case]).fair] == [case.steps]:
                cases.append(case)
            else:
                message = "This learned input no longer fits the question, and is not used."
                draft = draft.noting(Remark(kind="learned", message=message, file=path, line=line))
    except learned.Damaged as error:
        raise problem("learned", str(error), path, error.line) from None
    return draft.having(learned=tuple(cases))


def _too_few(draft: Draft, mutants: Sequence[WrongProgram]) -> Iterator[Remark]:
    count = sum(wrong.is_binding for wrong in mutants)
    if count < (least := draft.question.settings.min_mutation_count):
        message = f"The solution has {count} mutants, and minMutationCount asks for {least}."
        yield draft.control.remark("mutants", message, draft.control.subject)


def _survivors(draft: Draft, mutants: Sequence[WrongProgram]) -> Iterator[Remark]:
    for wrong in mutants:
        if wrong.status == "survived" and wrong.mutation:
            remark = wrong.file.remark("survivor", remedies.for_survivor(draft, wrong), line=wrong.mutation.line)
            yield remark.model_copy(update={"waiver": remedies.waiver_for(wrong)})


def _report(draft: Draft) -> BuildReport:
    question, authored, own = draft.question, draft.authored, draft.question.author_tests
    return BuildReport(
        question=question.slug,
        ok=not draft.problems,
        iterations_needed=question.iterations_needed,
        iterations=question.iterations,
        mutants=MutantCounts(**Counter(str(mutant.status) for mutant in question.mutants)),
        author_tests=AuthorTestCounts(total=len(own.tests), mutants_killed=draft.killed_by_tests) if own else None,
        students=shares_of(draft),
        domain=question.domain.sentences,
        doubts=tuple(each.doubt for each in question.doubtful[:_DOUBTS_AT_A_TIME]),
        more_doubts=len(question.doubtful[_DOUBTS_AT_A_TIME:]),
        supplied=supplied_calls(draft),
        samples=sample_inputs(draft),
        tests=sample_tests(draft) if question.plan else (),
        problems=tuple(map(authored.relocated, draft.problems)),
        notes=tuple(dict.fromkeys(map(authored.relocated, (*authored.notes, *draft.notes)))),
    )
