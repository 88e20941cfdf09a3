"""Keeps the routine promises that no phrase covers, and stops a build whose tests would break any other."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants import remedies
from questioner.engine.building.plan.case_source import CaseSource
from questioner.engine.building.rulings.candidates import Verdict, quotation, ruling_on
from questioner.engine.building.rulings.input_uses import Uses
from questioner.engine.building.sampled_calls import calls_of
from questioner.engine.description.answer_rules import SPEAKS_OF_A_TIE, offer_of_any_answer
from questioner.engine.description.claims import Described
from questioner.engine.description.cues import Cues
from questioner.engine.description.normal_form import words_in
from questioner.engine.description.promises import REASSURANCE
from questioner.engine.description.rules.scope import passages_in
from questioner.engine.description.sentences import Sentence
from questioner.engine.domain.constraints import Stating, listed
from questioner.engine.domain.input_classes import InputClass, input_classes
from questioner.engine.inputs.plain_values import typed
from questioner.model.domain import Constraint, Date, Formula, Matches, Ruling, Scope, Subject, Succeeds
from questioner.model.interface import Interface
from questioner.model.operations import STDIN, Operation
from questioner.model.results import FilterSkeleton, Remark, Waiver
from questioner.model.shapes import CONSTRUCTOR, VOID
from questioner.model.values import NULL

_WAIVER = "ignore-promise:"
_QUOTED_WORDS = 8
_VALID_CALL = re.compile(
    r"\b(?:valid|legal|in (?:range|bounds)|ind(?:ex|ices)|exists?)\b"
    r"|\bcalled\b.*\b(?:empty|at least)|\b(?:empty|at least)\b.*\bcalled\b"
)
_NO_NULL = re.compile(r"\b(?:no|not|never|non)\b.*\b(?:null|none)\b|\b(?:null|none)\b.*\b(?:not|never)\b")
_PARTS_OF_A_DATE = ("y(?:ear)?", "m(?:onth)?", "d(?:ay)?(?:_?of_?month)?")


def routine_promises(draft: Draft, described: Mapping[Scope, Described]) -> Iterator[Ruling]:
    interface = draft.question.interface
    for promise in _unread(draft, described):
        text, about = promise.text.lower().replace("`", ""), _operations_in(promise, interface)
        kept: list[tuple[int, str, Constraint]] = []
        for index, operation in enumerate(interface.operations):
            if _NO_NULL.search(text):
                kept += (
                    (index, each.kind, each.excluded_by) for each in input_classes(operation) if each.kind == "null"
                )
            elif re.search(r"\b(?:valid|real)\b.*\bdate", text):
                kept += ((index, "invalid-date", each) for each in _date_in(operation))
            elif operation.reads_stdin and re.search(r"\bat least (?:one|1)\b", text):
                kept += ((index, "empty", each) for each in _something_typed(index, draft))
        names_a_method = any(f"`{each}`" in promise.text for each in interface.method_names)
        if not kept and (names_a_method or _VALID_CALL.search(text)):
            kept = list(_valid_calls(draft, about, is_of_positions=bool(re.search(r"\bind(?:ex|ice)|position", text))))
        for index, kind, constraint in kept:
            input_class = InputClass(kind, getattr(constraint, "subject", Subject(0)), constraint)
            yield ruling_on(Scope(index), input_class, Verdict("out", "promise", quotation(promise)), draft)


def _date_in(operation: Operation) -> Iterator[Date]:
    say = Stating(operation)
    found = [
        [each for each in say.numbers if not each.route and re.fullmatch(part, say.names[each.parameter].lower())]
        for part in _PARTS_OF_A_DATE
    ]
    if all(len(each) == 1 for each in found):
        (year,), (month,), (day,) = found
        sentence = f"{listed([say.shown(each) for each in (year, month, day)])} make a valid date."
        yield Date(subject=year, month=month.parameter, day=day.parameter, sentence=sentence)


def _something_typed(index: int, draft: Draft) -> Iterator[Constraint]:
    """A first line after which the solution reads no more has ended the data before it began."""
    operation, constants = draft.question.interface.operations[index], draft.programs.constants
    lines, sentence = Subject(len(operation.parameters)), "At least one value is typed."
    yield Formula(text=f"len(p{lines.parameter}) >= 1", sentence=sentence)
    call = next(iter(calls_of(index, CaseSource(draft).sample().trials, draft)), None)
    firsts = list(dict.fromkeys(["", "0", "-1", *map(str, constants.whole), *constants.texts[: constants.sought]]))
    cases = [call.with_step(call.step._replace(stdin=typed([each, "1"], STDIN))) for each in firsts] if call else []
    endings = [
        re.escape(first)
        for first, (*_, seen) in zip(firsts, draft.space.oracle.record(cases, "PROBE").observations, strict=False)
        if len(seen.turns) == 1 and seen.status == "RETURNED"
    ]
    if 0 < len(endings) < len(firsts):
        yield Matches(
            subject=Subject(lines.parameter, (0,)), pattern=f"(?!(?:{'|'.join(endings)})$).*", sentence=sentence
        )


def _valid_calls(draft: Draft, about: Sequence[int], *, is_of_positions: bool) -> Iterator[tuple[int, str, Constraint]]:
    """The solution shows which calls are invalid, if it fails on some of each method that the promise is about."""
    interface, sample = draft.question.interface, CaseSource(draft).sample()
    methods = [index for index in about if interface.operations[index].needs_receiver]
    methods = methods or [
        index for index, each in enumerate(interface.operations) if each.shape.is_main and each.reads_stdin
    ]
    for index in methods:
        is_void = interface.operations[index].shape.type == VOID
        if not any(
            each.seen.thrown or each.seen.gave_up or (each.seen.returned == NULL and not is_void)
            for each in calls_of(index, sample.trials, draft)
        ):
            return
    for index in methods:
        say = Stating(interface.operations[index])
        yield index, "refused", Succeeds(is_strict=not is_of_positions, sentence="Every call is one that can succeed.")
        for number in say.numbers if is_of_positions else ():  # Python takes a negative index.
            if Uses.of_parameter(draft.programs.reference_tree, interface.operations[index], number).position:
                yield index, "negative", say.compared(number, ">= 0", "not negative")


def require_clear_promises(
    draft: Draft, described: Mapping[Scope, Described], cues: Mapping[Scope, Cues], rulings: Sequence[Ruling]
) -> None:
    """A promise is clear enough if it was kept, if it has a cue for a class that does not count, or if it is
    vague and its method has a doubt anyway.
    """
    interface, unread = draft.question.interface, _unread(draft, described)
    excluded = [each for each in rulings if each.standing != "in"]
    constraints = {each.constraint for each in excluded}
    tagged = {
        cue.sentence for own in cues.values() for cue in own.raised() if cue.input_class.excluded_by in constraints
    }
    in_doubt = {each.scope.operation for each in rulings if each.standing == "doubtful"}
    vague = (each for each in unread if REASSURANCE.search(each.text))
    tagged |= {each for each in vague if not in_doubt.isdisjoint(_operations_in(each, interface))}
    if any(each.kind == "tie" for each in excluded):
        tagged |= {each for each in unread if SPEAKS_OF_A_TIE.search(each.text)}
    unclear = [
        each
        for each in unread
        if each not in tagged and not any(it.source == "promise" and it.reason == quotation(each) for it in excluded)
    ]
    broken = {each.constraint for each in rulings if each.source == "example"}
    unclear += (
        it.sentence for each in described.values() for it in each.claims if it.is_promise and it.constraint in broken
    )
    has_own_say = any(
        (each.domain.filter and each.domain.filter.name) or interface.has_generated_domain(each)
        for each in interface.operations
    )
    problems = [
        _unclear(draft, each) for each in dict.fromkeys(unclear) if not has_own_say and not _is_waived(draft, each.text)
    ]
    has_check = interface.compare or any(each.comparison.has_own_judge for each in interface.operations)
    offer = offer_of_any_answer(draft.control.description)
    is_of_ties = offer and SPEAKS_OF_A_TIE.search(offer) and any(each.kind == "tie" for each in rulings)
    if offer and not (has_check or is_of_ties or _is_waived(draft, offer)):
        problems.append(_several_answers(draft, offer))
    if problems:
        raise Unbuildable(*problems)


def _unread(draft: Draft, described: Mapping[Scope, Described]) -> list[Sentence]:
    """A promise need only make sense for one of the operations."""
    scopes = list(described.values())
    everywhere = [each for each in scopes[0].unread if all(each in other.unread for other in scopes)] if scopes else []
    return [each for each in dict.fromkeys(everywhere) if not _is_waived(draft, each.text)]


def _operations_in(promise: Sentence, interface: Interface) -> list[int]:
    """Those that share the most words with it. A method's own name counts for more than its parameters'."""
    words = {each[:4] for each in words_in(re.split(r"\bonly after\b", promise.text)[0])}

    def shared(operation: Operation) -> float:
        own = [{word[:4] for word in words_in(name)} for name in (operation.shape.name, *operation.parameter_names)]
        count = 2 * (operation.shape.name != CONSTRUCTOR and own[0] <= words) + sum(each <= words for each in own[1:])
        return count - 0.5 * (operation.shape.name == CONSTRUCTOR)

    scores = {
        at: shared(each)
        for at, each in enumerate(interface.operations)
        if not each.shape.is_main and not each.is_given and each.role != "both"
    }
    named = [
        at
        for at in scores
        if interface.operations[at].shape.name in re.findall(r"\w+", promise.text.partition("only after")[0])
    ]
    takers = {at: score for at, score in scores.items() if interface.operations[at].parameters}
    return named or [at for at, score in takers.items() if score == max(takers.values())]


def _is_waived(draft: Draft, promise: str) -> bool:
    file = draft.control
    waived = [_words(file.tree.text_of(comment).partition(_WAIVER)[2]) for comment in file.comment_lines(_WAIVER)]
    return any(start and f"{_words(promise)} ".startswith(f"{start} ") for start in waived)


def _unclear(draft: Draft, promise: Sentence) -> Remark:
    file, interface, waiver = draft.control, draft.question.interface, _waiver(draft, promise.text)
    remedy, skeleton = "Supply the inputs yourself, with a generator.", None
    for operation in (interface.operations[at] for at in _operations_in(promise, interface)[:1]):
        code = file.language.skeletons.precondition(operation.name, operation, FilterSkeleton.BLANK)
        is_a_member = file.language.name == "java" or (file.language.name == "kotlin" and operation.role == "instance")
        line = file.tree.line_of(file.subject.end - 1) if is_a_member else None
        skeleton = FilterSkeleton(
            code=code, line=line, names=operation.parameter_names, promise=promise.text, description=file.description
        )
        remedy = f"Add this, with a condition that holds when the promise does:\n{textwrap.indent(code, '    ')}"
    message = (
        f"The description makes a promise that Questioner cannot keep by itself:\n    {promise.text}\n"
        f"An answer that relies on it could be marked wrong. {remedy}\n"
        f"If every answer must work without it, add this comment instead:\n    {draft.terms.comment} {waiver.name}\n"
        f"`questioner review` writes {'either' if skeleton else 'that'} for you."
    )
    remark = file.remark("unclear_domain", message, line=draft.line_of(promise.text))
    return remark.model_copy(update={"waiver": waiver, "filter": skeleton})


def _several_answers(draft: Draft, offer: str) -> Remark:
    operations = draft.question.interface.operations
    about = next(
        (
            each.about()
            for each in passages_in(draft.control.description, draft.question.interface.method_names)
            if each.text == offer
        ),
        (),
    )
    operation = max(operations, key=lambda each: (each.shape.name in about, len(each.parameters)))
    message = (
        f"The description allows several answers, and only the solution's own would be accepted:\n    {offer}\n"
        f"{remedies.for_several_answers(draft, operation)}\nIf there is really only one, add this comment instead:\n"
        f"    {draft.terms.comment} {_waiver(draft, offer).name}"
    )
    return draft.control.remark("several_answers", message, line=draft.line_of(offer))


def _waiver(draft: Draft, promise: str) -> Waiver:
    start = " ".join(_words(promise).split()[:_QUOTED_WORDS])
    return Waiver(name=f"{_WAIVER} {start}", line=draft.description_line, above=True)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
