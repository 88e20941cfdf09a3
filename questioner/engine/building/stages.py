"""A build, from the author's files to a question and its report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from questioner.engine.authoring.annotations import NotALiteral
from questioner.engine.authoring.problems import Unbuildable, problem
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.registry import authoring_for
from questioner.engine.building import remedies
from questioner.engine.building.bans import settle_bans
from questioner.engine.building.context import BuildContext, start_build
from questioner.engine.building.demands import require_strict_checks, state_growth
from questioner.engine.building.described_examples import check_examples_in_description
from questioner.engine.building.examples import check_examples
from questioner.engine.building.hollow import hollow_places
from questioner.engine.building.measuring import measure_solutions, note_untaken_branches
from questioner.engine.building.planning import make_plan
from questioner.engine.building.promises import require_clear_promises
from questioner.engine.building.samples import sample_inputs, sample_tests
from questioner.engine.building.settling import settle_domain
from questioner.engine.building.wrong_programs import WrongProgram, examples_of, mutants_of
from questioner.engine.execution.runtime import Environment
from questioner.engine.inputs.domain.sentences import sentences_for
from questioner.engine.languages.registry import runtime_for
from questioner.model import learned
from questioner.model.domain import Domain
from questioner.model.jobs import Ask, BuildJob, Built, PackageQuery, StageQuery
from questioner.model.results import BuildReport, MutantCounts, Remark


def build_question(job: BuildJob, ask: Ask) -> Built:
    def progress(stage: str) -> None:
        ask(StageQuery(stage=stage))

    authored: QuestionFiles | None = None
    try:
        progress("compiling")
        environment = Environment(job.release, job.bank.libraries)
        authored = authoring_for(job.path).read_files(job, lambda name: ask(PackageQuery(name=name)), environment)
        environment = replace(environment, common=tuple(map(authored.source, authored.common)))
        runtime = runtime_for(authored.control.language.name, environment)
        context = start_build(authored, job.bank, runtime, progress)
        _validate(context, accept_survivors=job.accept_survivors)
        _add_learned_cases(context, job.files)
        return Built(report=_report(context), stored=context.question.to_json())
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


def _validate(context: BuildContext, *, accept_survivors: bool) -> None:
    require_clear_promises(context)
    context.progress("generating inputs")
    examples = list(examples_of(context))
    settle_domain(context, examples)
    described = check_examples_in_description(context)
    if context.problems:
        raise Unbuildable(*context.problems)
    context.progress("mutating")
    mutants = [wrong for name in context.question.tracks for wrong in mutants_of(context, name)]
    wrong_programs = [*mutants, *examples]
    goal = make_plan(context, wrong_programs, described)
    context.revise(
        domain=_with_sentences(context),
        mutants=tuple(record for wrong in mutants for record in wrong.record()),
        iterations_needed=max((wrong.killed_at or 0 for wrong in wrong_programs), default=0),
    )
    require_strict_checks(context, mutants)
    for remark in hollow_places(context, mutants, goal.outside):
        if remark.kind == "hollow":
            raise Unbuildable(remark)
        context.authored.notes.append(remark)
    state_growth(context)
    settle_bans(context)
    context.progress("grading the examples")
    measure_solutions(context, goal.outside)
    has_dead_lines = bool(context.problems)
    note_untaken_branches(context, goal.covered, goal.outside)
    check_examples(context)
    _require_enough(context, mutants)
    if not has_dead_lines:  # Otherwise most survivors would only repeat that.
        _report_survivors(context, mutants, accept_survivors)


def _with_sentences(context: BuildContext) -> Domain:
    domain, interface, notation = context.question.domain, context.question.interface, context.control.language.notation
    type_names = {index: list(map(notation.type, each.parameters)) for index, each in enumerate(interface.operations)}
    sentences = map(notation.sentence, (*sentences_for(domain, interface, type_names), *context.left_out))
    return domain.model_copy(update={"sentences": tuple(sentences)})


def _add_learned_cases(context: BuildContext, files: Mapping[str, str]) -> None:
    path, cases = learned.path_beside(context.control.path), []
    try:
        for line, case in learned.read_cases(files.get(path, ""), context.question.interface):
            if case and [trial.case.steps for trial in context.space.oracle.vet([case]).fair] == [case.steps]:
                cases.append(case)
            else:
                message = "This learned input no longer fits the question, and is not used."
                context.authored.notes.append(Remark(kind="learned", message=message, file=path, line=line))
    except learned.Damaged as error:
        raise problem("learned", str(error), path, error.line) from None
    context.revise(learned=tuple(cases))


def _require_enough(context: BuildContext, mutants: Sequence[WrongProgram]) -> None:
    count = sum(wrong.is_binding for wrong in mutants)
    if count < (least := context.question.settings.min_mutation_count):
        message = f"The solution has {count} mutants, and minMutationCount asks for {least}."
        context.problems.append(context.control.remark("mutants", message, context.control.subject))


def _report_survivors(context: BuildContext, mutants: Sequence[WrongProgram], accept: bool) -> None:
    for wrong in mutants:
        if wrong.status == "survived" and wrong.mutation:
            remark = wrong.file.remark("survivor", remedies.for_survivor(context, wrong), line=wrong.mutation.line)
            remark = remark.model_copy(update={"waiver": remedies.waiver_for(wrong)})
            (context.authored.notes if accept else context.problems).append(remark)


def _report(context: BuildContext) -> BuildReport:
    question = context.question
    return BuildReport(
        question=question.slug,
        ok=not context.problems,
        iterations_needed=question.iterations_needed,
        iterations=question.iterations,
        mutants=MutantCounts(**Counter(str(mutant.status) for mutant in question.mutants)),
        domain=question.domain.sentences,
        samples=sample_inputs(context),
        tests=sample_tests(context) if question.plan else (),
        problems=tuple(map(context.authored.relocated, context.problems)),
        notes=tuple(dict.fromkeys(map(context.authored.relocated, context.authored.notes))),
    )
