"""Settles a question's domain before any plan is made."""

import re
from collections.abc import Sequence

from questioner.engine.building.case_source import CaseSource
from questioner.engine.building.comparing import recorded_with_output, settle_comparison
from questioner.engine.building.context import BuildContext
from questioner.engine.building.evidence import Evidence
from questioner.engine.building.prompts import prompts_of
from questioner.engine.building.quantities import constraints_on_objects
from questioner.engine.building.sampled_calls import Call, calls_of
from questioner.engine.building.text_formats import formats_of
from questioner.engine.building.typed_input import constraints_on_text
from questioner.engine.building.wrong_programs import WrongProgram
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import Replay
from questioner.engine.inputs.domain.fitting import Constraints, Fitter
from questioner.model.domain import Constraint, Domain
from questioner.model.interface import Operation


def settle_domain(context: BuildContext, examples: Sequence[WrongProgram]) -> None:
    """`examples` are the author's wrong answers. Whatever alone shows one of them to be wrong stays in."""
    _keep_what_is_refused(context)
    _settle_objects_and_prompts(context, examples)
    sample = CaseSource(context).sample()
    replays = [example.runnable.replay(sample, "PROBE") for example in examples]
    interface, stated = context.question.interface, context.question.domain
    inferred: dict[int, list[Constraint]] = {}
    for index, operation in enumerate(interface.operations):
        calls = calls_of(index, sample.trials, context)
        if operation.inputs and not interface.has_generated_domain(operation):
            reader = Constraints(operation, ())
            meant = [reader.inputs_of(each.step) for each in context.examples if each.step.operation == index]
            meant += (call.inputs for call in calls if call.step.authored)
            evidence = Evidence(context, index, [call for call in calls if not call.step.authored], meant)
            inferred[index] = [*evidence.constraints(), *constraints_on_text(operation, context)]
            inferred[index] += formats_of(index, calls, context)
    for replay in _with_output_compared(replays, sample, context):
        _keep_a_failure(inferred, replay, context)
    merged = {index: (*stated.of(index), *inferred.get(index, ())) for index in range(len(interface.operations))}
    context.revise(domain=stated.model_copy(update={"constraints": {at: each for at, each in merged.items() if each}}))
    settle_comparison(context, sample, replays)


def _settle_objects_and_prompts(context: BuildContext, examples: Sequence[WrongProgram]) -> None:
    """Only Python has these limits. They are given up if they would hide what is wrong with an example."""
    interface, domain = context.question.interface, context.question.domain
    if context.question.language != "python":
        return
    has_own_say = any(each.filter for each in interface.operations)
    objects, prompts = {} if has_own_say else constraints_on_objects(context), prompts_of(context)
    if not (objects or prompts):
        return
    exposed = _exposed(examples, context)
    operations = (
        each.model_copy(update={"prompts": prompts}) if each.reads_stdin else each for each in interface.operations
    )
    context.revise(
        interface=interface.model_copy(update={"operations": tuple(operations)}),
        domain=domain.model_copy(update={"objects": objects}),
    )
    if _exposed(exposed, context) != exposed:
        context.revise(interface=interface, domain=domain)


def _exposed(examples: Sequence[WrongProgram], context: BuildContext) -> list[WrongProgram]:
    """Those that as many drafts as a plan has show to be wrong. The question is left as it was."""
    if not examples:
        return []
    source, loaded = CaseSource(context), context.loaded
    drafts = source.admit([*source.sample().cases, *source.draft(source.usual_plan_steps)], ordinary=False)
    exposed = [each for each in examples if not each.runnable.replay(drafts.recording, "PROBE").passed]
    context.loaded = loaded  # Admitting them has noted which operations print, on inputs that may yet be ruled out.
    return exposed


def _keep_what_is_refused(context: BuildContext) -> None:
    """ "Takes a positive int, and throws otherwise" asks students to refuse the rest, however it is worded."""
    stated = context.question.domain
    is_doubtful = any(each.origin == "description" for own in stated.constraints.values() for each in own)
    if not is_doubtful or not re.search(
        r"\b(?:throw|raise|assert|reject)|Exception|Error", context.control.description
    ):
        return
    context.revise(domain=Domain())
    sample = CaseSource(context).sample()
    kept = {}
    for index, constraints in stated.constraints.items():
        operation, calls = context.question.interface.operations[index], calls_of(index, sample.trials, context)
        kept[index] = tuple(each for each in constraints if not _is_refused(each, operation, calls))
    context.revise(domain=stated.model_copy(update={"constraints": kept}))


def _is_refused(constraint: Constraint, operation: Operation, calls: Sequence[Call]) -> bool:
    rule = Constraints(operation, [constraint])
    outside = [call for call in calls if not rule.hold_for(call.inputs)]
    is_mostly_refused = sum(call.is_refused for call in outside) * 10 > len(outside) * 9
    return constraint.origin == "description" and is_mostly_refused


def _with_output_compared(replays: Sequence[Replay], sample: Recording, context: BuildContext) -> Sequence[Replay]:
    printed = replays and recorded_with_output(context, sample, context.question.interface.output)
    return [each.runnable.replay(printed, "PROBE") for each in replays] if printed else replays


def _keep_a_failure(inferred: dict[int, list[Constraint]], replay: Replay, context: BuildContext) -> None:
    interface = context.question.interface
    fitter = Fitter(interface, Domain(constraints={index: tuple(each) for index, each in inferred.items()}))
    failing = [replay.recording.cases[at] for at in replay.failing]
    if failing and not any(map(fitter.admits, failing)):
        for step in min(failing, key=lambda case: len(case.steps)).steps:
            operation, constraints = interface.operations[step.operation], inferred.get(step.operation, [])
            constraints[:] = [each for each in constraints if Constraints(operation, [each]).admit(step)]
