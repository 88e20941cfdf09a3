"""Rules on each class of input. The strongest evidence wins, in the order in which `_verdict` looks at it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from questioner.engine.building.draft import Draft
from questioner.engine.building.plan.case_source import CaseSource, openings_in
from questioner.engine.building.rulings.candidates import Candidate, Suspects, Verdict, ruling_on, stated
from questioner.engine.building.rulings.doubts import answered
from questioner.engine.building.rulings.evidence import REFUSING, Evidence, copes_with, is_described, membership
from questioner.engine.building.rulings.promises import require_clear_promises, routine_promises
from questioner.engine.building.rulings.rivals import backward_ranges, open_ties, unknown_commands
from questioner.engine.building.rulings.text_formats import unlike_the_samples
from questioner.engine.building.rulings.typed_input import unusual_text
from questioner.engine.building.rulings.typed_replies import unmeant_replies
from questioner.engine.building.sampled_calls import Call, calls_of
from questioner.engine.description.claims import Claim, read_description
from questioner.engine.description.cues import Cues
from questioner.engine.description.sentences import sentences_of
from questioner.engine.domain.constraints import Stating
from questioner.engine.domain.fitting import Constraints, Fitter, parameters_of
from questioner.engine.domain.formulas import relations_of
from questioner.engine.domain.input_classes import InputClass
from questioner.engine.execution.recording import Trial
from questioner.engine.inputs.plain_values import values_of
from questioner.model.domain import Domain, Formula, Letters, Ruling, RulingSource, Scope, Subject, Succeeds
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.plan import Case
from questioner.model.shapes import OBJECT
from questioner.model.values import NULL

_SHOWN = Verdict("in", "example", "An example shows such an input.")
_DESCRIBED = Verdict("in", "description", "The description says what to do with them.")
_HANDLED = Verdict("in", "work", "The solution has work of its own for them.")
_CRASHES = Verdict("out", "crash", "The solution crashes on them.")
_FALLS_THROUGH = Verdict("doubtful", "solution", "The solution's result is empty for all of them.")
_GIVES_UP = Verdict("doubtful", "solution", "The solution turns them away, and the description does not say so.")


def rulings_on(draft: Draft, overruled: Sequence[Ruling] = ()) -> list[Ruling]:
    """From the author's words, and from samples of calls. Raises Unbuildable for a promise that cannot be kept.

    What an audit has `overruled` stays so. The rest is decided afresh, since a wider class may have hidden it.
    """
    interface = draft.question.interface
    described = read_description(draft.control.description, interface)
    used = (*draft.programs.constants.whole, *draft.programs.constants.real)
    cues = {scope: Cues(each, Stating(interface.signature_in(scope)), used) for scope, each in described.items()}
    rulings = [_unless(overruled, each) for each in _declared(draft)]
    claims = {scope: list(_own_claims(scope, each.claims, draft)) for scope, each in described.items()}
    decider = _Decider(draft.under(rulings), overruled)
    for scope, own in claims.items():
        decider.decide_listed(scope, [stated(each) for each in own if each.sentence.is_listed])
    decider = _Decider(draft.under(decider.rulings), overruled)
    for scope, own in claims.items():
        decider.decide(scope, cues[scope], [stated(each) for each in own if not each.sentence.is_listed])
    rulings = decider.rulings
    rulings += [_unless(overruled, each) for each in routine_promises(draft.under(rulings), described)]
    decider = _Decider(draft.under(rulings), overruled)
    for scope in described:
        decider.decide(scope, cues[scope], list(_suspects(scope, cues[scope], decider)))
    rulings = [*decider.rulings, *unstated_refusals(draft, _counted(decider), overruled)]
    ruled = draft.under(rulings)
    rulings += [
        _unless(overruled, each) for each in (*open_ties(ruled), *unknown_commands(ruled), *backward_ranges(ruled))
    ]
    require_clear_promises(draft, described, cues, rulings)
    return rulings


def _unless(overruled: Sequence[Ruling], ruling: Ruling) -> Ruling:
    own = (
        each
        for each in overruled
        if (each.scope, each.constraint, each.rival) == (ruling.scope, ruling.constraint, ruling.rival)
    )
    return next(own, ruling)


def _counted(decider: "_Decider") -> list[Trial]:
    fitter = Fitter(decider.draft.question.interface, Domain(rulings=tuple(decider.rulings)))
    failing = (each for each in decider.sample if any(seen.thrown or seen.gave_up for seen in each.seen))
    return [each for each in failing if fitter.admits(each.case)]


def _declared(draft: Draft) -> Iterator[Ruling]:
    yield from draft.accepted
    for index, operation in enumerate(draft.question.interface.operations):
        for constraint in draft.declared.get(index, ()):
            candidate = Candidate(InputClass("other", Subject(0), constraint))
            yield ruling_on(
                Scope(index), candidate.input_class, Verdict("out", "author", "An annotation says so."), draft
            )
        if operation.domain.filter:
            members, reason = "your own code turns the call down", "You wrote a filter, a precondition or a hint."
            yield Ruling(
                scope=Scope(index),
                constraint=None,
                standing="out",
                source="author",
                kind="filtered",
                members=members,
                reason=reason,
            )


def _own_claims(scope: Scope, claims: Sequence[Claim], draft: Draft) -> Iterator[Claim]:
    """Each once. With a constructor, only those that tie a method's arguments to its object's."""
    interface, said = draft.question.interface, set[object]()
    signature = interface.signature_in(scope)
    first = len(signature.parameters) - len(interface.signature_in(scope._replace(with_constructor=False)).parameters)
    for claim in claims:
        positions, constraint = parameters_of(claim.constraint), claim.constraint
        meaning: set[object] = {constraint.model_dump_json(exclude={"sentence"})}
        if isinstance(constraint, Formula):
            meaning = {min(str(each), str(each.mirrored())) for each in relations_of(constraint.text)}
        is_generated = any(interface.is_generated(signature.inputs[at]) for at in positions)
        if not (is_generated or meaning <= said) and (not first or min(positions) < first <= max(positions)):
            said |= meaning
            yield _with_shown_spaces(claim, scope, draft)


def _with_shown_spaces(claim: Claim, scope: Scope, draft: Draft) -> Claim:
    """People who list the characters of a text often take its spaces for granted."""
    rule = claim.constraint
    if not isinstance(rule, Letters) or rule.positions:
        return claim
    shown = (text for each in _examples_in(scope, draft) for text in values_of(rule.subject, each.inputs))
    if not any(" " in text for text in shown):
        return claim
    say = Stating(draft.question.interface.signature_in(scope))
    return claim._replace(constraint=say.letters(rule.subject, f"{rule.letters} "))


def _suspects(scope: Scope, cues: Cues, decider: "_Decider") -> Iterator[Candidate]:
    draft = decider.draft
    signature = draft.question.interface.signature_in(scope)
    if draft.question.interface.has_generated_domain(signature) or scope.with_constructor:
        return
    yield from Suspects(signature, scope, cues, draft)
    if scope.operation is not None:
        yield from unlike_the_samples(scope.operation, decider.calls_in(scope), cues, draft)
        yield from unusual_text(signature, draft)
        yield from unmeant_replies(signature, draft.control.description, draft) if signature.reads_stdin else ()


class _Decider:
    """Adds rulings to a draft's, on the evidence of one sample."""

    def __init__(self, draft: Draft, overruled: Sequence[Ruling]) -> None:
        self.draft, self._overruled = draft, overruled
        self.rulings = list(draft.question.domain.rulings)

    @cached_property
    def sample(self) -> list[Trial]:
        return CaseSource(self.draft).sample().trials

    @cached_property
    def _small_sample(self) -> list[Trial]:
        return CaseSource(self.draft).small_sample(openings_in(self.sample)).trials

    def calls_in(self, scope: Scope, sample: Sequence[Trial] | None = None) -> list[Call]:
        operations = (
            range(len(self.draft.question.interface.operations)) if scope.operation is None else [scope.operation]
        )
        return [
            call
            for each in operations
            for call in calls_of(each, self.sample if sample is None else sample, self.draft)
        ]

    def decide_listed(self, scope: Scope, candidates: Iterable[Candidate]) -> None:
        """What is in a list of constraints needs no sample: only an example can overrule it."""
        shown = _examples_in(scope, self.draft)
        for candidate in candidates:
            assumed = _assumed(scope, candidate, self.draft)
            is_shown = any(map(membership(assumed, self.draft.question.interface), shown))
            self._add(ruling_on(scope, candidate.input_class, _SHOWN, self.draft) if is_shown else assumed)

    def decide(self, scope: Scope, cues: Cues, candidates: Sequence[Candidate]) -> None:
        draft, sampled = self.draft, self.calls_in(scope) if candidates else []
        shown = [*_examples_in(scope, draft), *(each for each in sampled if each.step.authored)]
        calls: Sequence[Call] = [each for each in sampled if not each.step.authored]
        signed: set[Subject] = set()
        for candidate in candidates:
            kind, subject, _ = candidate.input_class
            if (kind, candidate.source) == ("negative", "cue") and subject in signed:
                continue
            evidence = self._evidence(scope, candidate, calls)
            is_shown = any(map(membership(evidence.ruling, draft.question.interface), shown))
            if (verdict := _verdict(candidate, is_shown, cues, evidence, draft)) is None:
                continue
            ruling = self._add(answered(ruling_on(scope, candidate.input_class, verdict, draft), draft))
            if ruling.standing != "in":
                calls = evidence.others
            elif ruling.source == "author" or (verdict, kind) == (_HANDLED, "not-positive"):
                signed.add(subject)  # Negative numbers are then part of a class that counts.
        self._admit_rules_of_the_task(scope)

    def _evidence(self, scope: Scope, candidate: Candidate, calls: Sequence[Call]) -> Evidence:
        assumed, interface = _assumed(scope, candidate, self.draft), self.draft.question.interface
        is_member = membership(assumed, interface)
        is_new = all((each.scope, each.constraint) != (scope, assumed.constraint) for each in self.rulings)
        if candidate.source == "cue" and is_new and not any(map(is_member, calls)):
            fitter = Fitter(interface, Domain(rulings=tuple(self.rulings)))
            rare = filter(is_member, self.calls_in(scope, self._small_sample))
            calls = [*calls, *(each for each in rare if fitter.admits(each.trial.case))]
        return Evidence.of(assumed, calls, self.rulings, self.draft)

    def _add(self, ruling: Ruling) -> Ruling:
        self.rulings.append(_unless(self._overruled, ruling))
        return self.rulings[-1]

    def _admit_rules_of_the_task(self, scope: Scope) -> None:
        """A range that the solution's work tests one input for limits no other input."""
        ranges = {
            at: re.sub(r"p\d+", "", each.constraint.text)
            for at, each in enumerate(self.rulings)
            if (each.scope, each.kind) == (scope, "out-of-range") and isinstance(each.constraint, Formula)
        }
        tested = {bounds for at, bounds in ranges.items() if self.rulings[at].source == "work"}
        for at in (at for at, bounds in ranges.items() if bounds in tested and self.rulings[at].source == "cue"):
            self.rulings[at] = self.rulings[at].model_copy(update={**_HANDLED._asdict(), "doubt": None})


def _verdict(candidate: Candidate, is_shown: bool, cues: Cues, evidence: Evidence, draft: Draft) -> Verdict | None:
    """None for ordinary data, which nothing speaks against."""
    (kind, subject, _), source, reason, _ = candidate
    if source in ("promise", "phrase"):
        if is_shown:
            return _SHOWN
        if source == "phrase" and evidence.decides_the_answer:
            return _HANDLED
        return _DESCRIBED if _is_provided_for(candidate, cues, evidence, draft) else Verdict("out", source, reason)
    if kind == "layout":
        return Verdict("out", "convention", reason)
    if not (evidence.members and evidence.others):
        return None
    if kind == "null":
        return _SHOWN if is_shown else _on_null(candidate, cues, evidence, draft)
    if is_shown:
        return source and _SHOWN
    if cues.names_members(kind, subject) or cues.asks_about(kind, subject):
        return source and _DESCRIBED
    if evidence.has_own_branch or evidence.gives_up:
        return _on_what_is_treated_apart(source, evidence, draft)
    if evidence.causes_crashes() and not draft.question.settings.solution_throws:
        return _CRASHES
    if source == "cue" and (evidence.decides_the_answer or _is_of_the_result(candidate, evidence, draft)):
        return _HANDLED
    if source is None and kind == "negative" and not subject.route and evidence.comes_up_empty:
        return _FALLS_THROUGH
    return source and Verdict("out" if source == "convention" else "doubtful", source, reason)


def _is_of_the_result(candidate: Candidate, evidence: Evidence, draft: Draft) -> bool:
    if candidate.may_be_of_the_result and evidence.ruling.kind in ("unsorted", "repeats"):
        return copes_with(evidence.ruling, [each.trial for each in evidence.members], draft)
    return candidate.may_be_of_the_result and evidence.results_lack_members()


def _is_provided_for(candidate: Candidate, cues: Cues, evidence: Evidence, draft: Draft) -> bool:
    """As in "takes a positive int, and returns 0 if it is not". A guard counts only with words that describe it."""
    kind, subject, _ = candidate.input_class
    if cues.names_members(kind, subject, in_a_condition=True):
        return True
    if not (evidence.members and evidence.has_own_branch and (answer := evidence.only_answer)):
        return False
    is_told = (
        evidence.gives_up
        and kind != "null"
        and is_described(answer, cues.text if not answer.thrown else draft.control.description)
    )
    return is_told or cues.asks_about(kind, subject)


def _on_what_is_treated_apart(source: RulingSource | None, evidence: Evidence, draft: Draft) -> Verdict | None:
    answer = evidence.only_answer
    if answer is None or not (evidence.gives_up or source == "solution"):
        return source and _HANDLED
    if is_described(answer, draft.control.description) and (evidence.gives_up or evidence.says_no):
        return source and _DESCRIBED
    return None if answer.thrown and draft.question.settings.solution_throws else _GIVES_UP


def _on_null(candidate: Candidate, cues: Cues, evidence: Evidence, draft: Draft) -> Verdict:
    subject, operation = (
        candidate.input_class.subject,
        draft.question.interface.operations[evidence.members[0].step.operation],
    )
    if evidence.causes_crashes() and not draft.question.settings.solution_throws:
        return _CRASHES
    if draft.question.language != "java" or draft.question.settings.solution_throws:
        return Verdict("in", "author", "Its type or your settings allow it.")
    sentences = [each.text for each in sentences_of(draft.control.description)]
    is_refusal_told = evidence.is_refused and any("null" in each and REFUSING.search(each) for each in sentences)
    is_equals = (operation.shape.name, operation.parameters) == ("equals", (OBJECT,))
    if (
        is_equals
        or is_refusal_told
        or cues.names_members("null", subject, in_a_condition=True)
        or cues.asks_about("null", subject)
    ):
        return _DESCRIBED
    return _GIVES_UP if evidence.has_own_branch else Verdict("out", "convention", "Nothing speaks of it.")


def unstated_refusals(draft: Draft, trials: Sequence[Trial], overruled: Sequence[Ruling]) -> Iterator[Ruling]:
    """For each operation that throws on purpose or gives up in these trials, though never as the description asks."""
    rulings = draft.question.domain.rulings
    refusing = {each.scope.operation for each in rulings if each.kind == "refused"}
    for index, operation in enumerate(draft.question.interface.operations):
        if operation.is_given or operation.role == "both" or index in refusing:
            continue
        calls = [each for each in calls_of(index, trials, draft) if not each.step.authored]
        refusals = [each.seen for each in calls if each.is_refused]
        nulls = _refusals_with_null(operation, calls, draft)
        if (refusals or nulls) and not _is_asked_for(index, refusals, nulls, draft):
            is_strict = bool(nulls) and not _is_asked_for(index, (), nulls, draft)
            rule = Succeeds(is_strict=is_strict, sentence="No call needs to be refused.")
            input_class = InputClass("refused", Subject(0), rule)
            yield _unless(overruled, answered(ruling_on(Scope(index), input_class, _GIVES_UP, draft), draft))


def _refusals_with_null(operation: Operation, calls: Sequence[Call], draft: Draft) -> list[Observation]:
    """As `pop` may have on an empty stack. Not where null is a linked structure, or may have been passed in."""
    has_values = any(each.seen.returned not in (None, NULL) for each in calls)
    if not (operation.needs_receiver and has_values) or draft.question.interface.node_classes:
        return []
    nulls = (each for each in calls if each.seen.returned == NULL)
    return [each.seen for each in nulls if not any(NULL in step.values() for step in each.trial.case.steps)]


def _is_asked_for(index: int, refusals: Sequence[Observation], nulls: Sequence[Observation], draft: Draft) -> bool:
    kinds = {each.thrown and each.thrown.type: each for each in refusals or nulls}.values()
    if draft.question.settings.solution_throws or any(is_described(each, draft.control.description) for each in kinds):
        return True
    shown = calls_of(index, draft.space.oracle.record(draft.shown_cases).trials, draft) if draft.shown_cases else []
    return any(each.is_refused if refusals else each.seen.returned == NULL for each in shown)


def _examples_in(scope: Scope, draft: Draft) -> list[Call]:
    """One that shows a refusal counts too, since it says what to do."""
    interface = draft.question.interface
    steps = [
        each for each in draft.shown_steps if scope.operation in (None, each.operation) and not scope.with_constructor
    ]
    return [
        Call(Trial(Case((step,)), ()), Constraints(interface.operations[step.operation], ()).inputs_of(step))
        for step in steps
    ]


def _assumed(scope: Scope, candidate: Candidate, draft: Draft) -> Ruling:
    return ruling_on(
        scope, candidate.input_class, Verdict("out", candidate.source or "solution", candidate.reason), draft
    )
