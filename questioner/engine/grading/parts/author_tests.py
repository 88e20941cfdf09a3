"""Runs the author's own tests on a submission. Each is a part of its result."""

from collections.abc import Iterator

from questioner.engine.execution.policy import PATIENCE
from questioner.engine.execution.replay import Runnable
from questioner.engine.feedback.transcript import clipped
from questioner.engine.grading.attempt import Submission
from questioner.engine.languages.submission import Assembly
from questioner.engine.suites.author_suite import author_tests_of
from questioner.engine.suites.complaints import cause_of
from questioner.model.observations import RanTest
from questioner.model.question import AuthorTest
from questioner.model.results import Part


def parts_for_tests(submission: Submission, runnable: Runnable, *, is_otherwise_right: bool = False) -> Iterator[Part]:
    """A test that the submission keeps from running, or from being counted, has not passed."""
    if (own := submission.question.author_tests) is None:
        return
    compiled = author_tests_of(submission.loaded)
    ran = compiled.run(runnable).tests
    if is_otherwise_right and compiled.budgets < PATIENCE and any(each.halt == "LINES" for each in ran):
        patiently = compiled._replace(budgets=PATIENCE)
        ran = ran if patiently.run(runnable, "FIRST").failure else patiently.run(runnable).tests
    known = {each.name for each in own.tests}
    of_no_test = [each for each in ran if each.status == "FAILED" and each.name not in known]
    hidden = 0
    for test in own.tests:
        runs = [each for each in ran if each.name == test.name]
        passed = sum(each.status == "PASSED" for each in runs)
        hidden += test.is_hidden
        name = f"hidden test {hidden}" if test.is_hidden else test.name
        if passed >= test.runs and all(each.status != "FAILED" for each in runs):
            yield Part(name=name, status="passed", score=1, weight=test.weight)
            continue
        failure = next((each for each in (*runs, *of_no_test) if each.status == "FAILED"), None)
        message, line = _explained(test, failure, submission, compiled.assembly)
        score = round(min(passed, test.runs - 1) / test.runs, 3)
        yield Part(name=name, status="failed", score=score, weight=test.weight, message=message, line=line)


def _explained(
    test: AuthorTest, failure: RanTest | None, submission: Submission, tests: Assembly
) -> tuple[str, int | None]:
    if test.is_hidden:
        return "Your code fails a hidden test.", None
    if failure is None:
        return f"The test {test.name} could not be run, because your code stopped an earlier one.", None
    lines = [f"Your code fails the test {test.name}: {cause_of(failure, submission.question.terms)}"]
    thrown = failure.thrown
    if thrown and failure.name == test.name and (check := tests.place(thrown.file, thrown.line)):
        lines.append(f"The test was at: {clipped(check.code)}")
    own = next((submission.assembly.place(each.file, each.line) for each in thrown.callers), None) if thrown else None
    lines += [f"That happened on {own}: {clipped(own.code)}"] if own else []
    return "\n".join(lines), own and own.line
