"""Runs the author's tests on each solution, and keeps the calls that they make as cases."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.building.draft import Draft
from questioner.engine.inputs.plain_values import plain, typed
from questioner.engine.languages.submission import Assembly, Unparsable, WrongShape
from questioner.engine.suites.author_suite import CompiledTests, Miscompiled, compile_tests
from questioner.engine.suites.complaints import cause_of
from questioner.model.languages import Source
from questioner.model.observations import RanTest
from questioner.model.plan import Case, Step
from questioner.model.question import AuthorTest, AuthorTests
from questioner.model.results import Remark

_MOST_PROBLEMS = 5
_BUDGETS = ((1 / 16, 1), (1, 16), (16, 64))
"""For a test, in those of one call: what the solution may need, and what an answer then gets."""
_MOST_CASES = 200
_CANNOT_BE_MADE = ("object", "opaque", "cycle", "instance", "linked")


def with_author_tests(draft: Draft) -> tuple[Draft, CompiledTests | None]:
    """Raises Unbuildable unless each test passes on each solution."""
    if not draft.authored.tests:
        return draft, None
    sources = tuple(Source(PurePath(path).name, text) for path, text in draft.authored.tests.items())
    compiled, ran = _with_enough_budget(_compiled(draft, sources))
    _require_no_failure(ran, "the solution", compiled.assembly, draft)
    for file, solution in draft.solutions():
        name = "the solution, as a student would hand it in" if file is draft.control else file.path
        _require_no_failure(compiled.run(solution).tests, name, compiled.assembly, draft)
    passed = [each for each in ran if each.status == "PASSED"]
    if skipped := len({each.name for each in ran} - {each.name for each in passed}):
        message = f"Tests that are disabled, that skip or that start threads earn no marks. That leaves out {skipped}."
        draft = draft.noting(_remark(message, draft))
    if not passed:
        return draft if ran else draft.noting(_remark("No test was found in this file.", draft)), None
    tests = tuple(_tests(passed, draft))
    hidden = {each.name for each in tests if each.is_hidden}
    public = _cases([each for each in passed if each.name not in hidden], draft)
    own = AuthorTests(sources=sources, tests=tests, public_cases=public, budgets=compiled.budgets)
    return replace(draft.having(author_tests=own), tested_cases=_cases(passed, draft)), compiled


def _with_enough_budget(tests: CompiledTests) -> tuple[CompiledTests, Sequence[RanTest]]:
    """An answer that is only slower than the solution is right, so it gets several times what the solution needs."""
    for needed, allowed in _BUDGETS:  # noqa: B007
        ran = tests._replace(budgets=needed).run(tests.solution, "RECORD").tests
        if not any(each.halt for each in ran):
            break
    return tests._replace(budgets=allowed), ran


def _compiled(draft: Draft, sources: Sequence[Source]) -> CompiledTests:
    if len(dict(sources)) < len(sources):
        raise Unbuildable(_remark("Two files of tests have one name. Rename one.", draft))
    try:
        return compile_tests(draft.loaded, draft.question.language, sources)
    except WrongShape as error:
        raise Unbuildable(_remark(str(error), draft)) from None
    except (Unparsable, Miscompiled) as error:
        remedy = "Tests may use what students write or are given, and JUnit, AssertJ, Hamcrest, Truth or kotlin.test."
        ending = f"\n{remedy}" * isinstance(error, Miscompiled)
        problems = (
            _remark(f"This does not compile: {each.message}{ending}", draft, error.assembly, each.file, each.line)
            for each in error.faults[:_MOST_PROBLEMS]
        )
        raise Unbuildable(*problems) from None


def _require_no_failure(ran: Sequence[RanTest], program: str, tests: Assembly, draft: Draft) -> None:
    problems = []
    for failure in [each for each in ran if each.status == "FAILED"][:_MOST_PROBLEMS]:
        message = f"The test {failure.name} fails on {program}: {cause_of(failure, draft.terms)}"
        file, line = (failure.thrown.file, failure.thrown.line) if failure.thrown else (None, 0)
        problems.append(_remark(message, draft, tests, file, line))
    if problems:
        raise Unbuildable(*problems)


def _remark(
    message: str, draft: Draft, tests: Assembly | None = None, file: str | None = None, line: int = 0
) -> Remark:
    place, paths = tests and tests.place(file, line), list(draft.authored.tests)
    path = next((each for each in paths if place and PurePath(each).name == place.file), paths[0])
    return Remark(kind="author_test", message=message, file=path, line=place.line if place else None)


def _tests(passed: Sequence[RanTest], draft: Draft) -> Iterator[AuthorTest]:
    """JUnit 4 has no tags, and gives the name of each category's class for one."""
    for name in dict.fromkeys(each.name for each in passed):
        runs = [each for each in passed if each.name == name]
        tags = [tag.lower() for each in runs for tag in each.tags]
        is_hidden = any(re.search(r"(?:^|[.$])hidden$", tag) for tag in tags)
        weights = [tag.removeprefix("weight").lstrip("=:") for tag in tags if re.match(r"weight(?:[=:]|$)", tag)]
        yield AuthorTest(
            name=name, runs=len(runs), weight=_weight([*weights, "1"][0], name, draft), is_hidden=is_hidden
        )


def _weight(text: str, test: str, draft: Draft) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise Unbuildable(_remark(f"The weight of the test {test} must be a number above 0, and is `{text}`.", draft))


def _cases(tests: Sequence[RanTest], draft: Draft) -> tuple[Case, ...]:
    """Where no call can affect another, each is a case. Otherwise each test is one, as far as it can be followed."""
    interface, oracle, cases = draft.question.interface, draft.space.oracle, list[Case]()
    has_state = interface.has_receivers or interface.has_static_state
    for test in tests:
        steps = list(_repeatable(test.steps, draft, stops=has_state))
        groups = [tuple(steps)] if has_state else [(each,) for each in steps]
        is_fresh = interface.has_static_state or any(each.stdin for each in steps)
        cases += (oracle.sized(Case(each, is_fresh)) for each in groups if each)
    return tuple(dict.fromkeys(cases))[:_MOST_CASES]


def _repeatable(steps: Sequence[Step], draft: Draft, *, stops: bool) -> Iterator[Step]:
    made: set[int | None] = {None}
    for step in steps:
        objects = {step.receiver, *(each.integer for each in step.values() if each.kind == "receiver")}
        if step.operation >= 0 and objects <= made and (fitted := _fitted(step, draft)):
            made.add(step.makes)
            yield fitted
        elif stops:
            return


def _fitted(step: Step, draft: Draft) -> Step | None:
    """None if its inputs cannot be made again, or are not of the types that a plan's are."""
    operation = draft.question.interface.operations[step.operation]
    is_whole = len(step.arguments) == len(operation.parameters) and operation.needs_receiver == (
        step.receiver is not None
    )
    if not is_whole or operation.reads_files or (operation.reads_stdin and not step.stdin):
        return None
    if operation.domain.linked or any(each.kind in _CANNOT_BE_MADE for each in step.values()):
        return None
    step = step._replace(stdin=step.stdin if operation.reads_stdin else None)
    if draft.question.platform == "jvm":
        return step
    try:
        pairs = zip(step.arguments, operation.parameters, strict=True)
        return step._replace(
            arguments=tuple(it if it.kind == "receiver" else typed(plain(it, shape), shape) for it, shape in pairs)
        )
    except (ValueError, TypeError):
        return None
