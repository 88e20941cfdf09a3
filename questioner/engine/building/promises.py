"""Stops a build whose description promises something that the tests would not honour."""

import re
import textwrap

from questioner.engine.authoring.description.promises import promised_valid
from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.building import remedies
from questioner.engine.building.case_source import CaseSource
from questioner.engine.building.context import BuildContext
from questioner.model.results import FilterSkeleton, Remark, Waiver

_WAIVER = "ignore-promise:"
_QUOTED_WORDS = 8


def require_clear_promises(context: BuildContext) -> None:
    context.unclear_promises = [each for each in context.unclear_promises if not _keeps_calls_valid(context, each)]
    interface = context.question.interface
    has_own_say = any(
        (each.filter and each.filter.name) or interface.has_generated_domain(each) for each in interface.operations
    )
    problems = [
        _unclear(context, each) for each in context.unclear_promises if not has_own_say and _is_open(context, each)
    ]
    has_check = interface.compare or any(each.verify or each.check for each in interface.operations)
    if (offer := context.offer_of_any_answer) and not has_check and _is_open(context, offer):
        problems.append(_several_answers(context, offer))
    if problems:
        raise Unbuildable(*problems)


def _keeps_calls_valid(context: BuildContext, promise: str) -> bool:
    """The solution shows which calls are invalid, if it fails on some of each method that the promise names."""
    before = context.question.interface
    if not (named := promised_valid(promise, before.operations)):
        return False
    operations = (
        each.model_copy(update={"must_succeed": True}) if at in named else each
        for at, each in enumerate(before.operations)
    )
    context.revise(interface=before.model_copy(update={"operations": tuple(operations)}))
    steps = (pair for trial in CaseSource(context).sample().trials for pair in trial.steps)
    if set(named) <= {step.operation for step, seen in steps if seen.status == "REFUSED"}:
        return True
    context.revise(interface=before)
    return False


def _is_open(context: BuildContext, promise: str) -> bool:
    file = context.control
    waived = [_words(file.tree.text_of(comment).partition(_WAIVER)[2]) for comment in file.comment_lines(_WAIVER)]
    return not any(start and f"{_words(promise)} ".startswith(f"{start} ") for start in waived)


def _unclear(context: BuildContext, promise: str) -> Remark:
    file, waiver = context.control, _waiver(context, promise)
    candidates = [each for each in context.question.interface.operations if each.parameters and not each.shape.is_main]
    words = set(re.findall(r"\w+", promise))
    operation = max(candidates, key=lambda each: len(words & {each.shape.name, *each.parameter_names}), default=None)
    remedy, skeleton = "Supply the inputs yourself, with a generator.", None
    if operation:
        code = file.language.filter_skeleton(operation, FilterSkeleton.BLANK)
        line = file.tree.line_of(file.subject.end - 1) if file.language.name == "java" else None
        skeleton = FilterSkeleton(code=code, line=line, names=operation.parameter_names)
        remedy = f"Add this filter, with a condition that holds when the promise does:\n{textwrap.indent(code, '    ')}"
    message = (
        f"The description makes a promise that Questioner cannot keep by itself:\n    {promise}\n"
        f"An answer that relies on it could be marked wrong. {remedy}\n"
        f"If every answer must work without it, add this comment instead:\n    {context.terms.comment} {waiver.name}\n"
        "`questioner review` writes either for you."
    )
    remark = file.remark("unclear_domain", message, line=context.line_of(promise))
    return remark.model_copy(update={"waiver": waiver, "filter": skeleton})


def _several_answers(context: BuildContext, offer: str) -> Remark:
    operation = max(
        context.question.interface.operations, key=lambda each: (each.shape.name in offer, len(each.parameters))
    )
    message = (
        f"The description allows several answers, and only the solution's own would be accepted:\n    {offer}\n"
        f"{remedies.for_several_answers(context, operation)}\nIf there is really only one, add this comment instead:\n"
        f"    {context.terms.comment} {_waiver(context, offer).name}"
    )
    return context.control.remark("several_answers", message, line=context.line_of(offer))


def _waiver(context: BuildContext, promise: str) -> Waiver:
    start = " ".join(_words(promise).split()[:_QUOTED_WORDS])
    span = context.control.description_span
    return Waiver(name=f"{_WAIVER} {start}", line=context.control.tree.line_of(span.start if span else 0), above=True)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
