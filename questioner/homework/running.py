"""Runs a homework's categories and tests in order, skipping those whose dependencies did not pass."""

import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from questioner.homework.config import Category, Config, Test
from questioner.homework.executor import TestRun, open_executor
from questioner.homework.loading import Homework
from questioner.homework.outcomes import CONFIG_FAILURE, CategoryOutcome, HomeworkResult, Status, TestOutcome
from questioner.homework.sandbox.settings import Sandbox
from questioner.homework.submission_root import AmbiguousRoot, folder_with_named_files, wrapping_folders
from questioner.model.errors import QuestionerError
from questioner.workers.grader import Grader

Runner = Callable[[str, Test], TestRun]


def run_homework(
    homework: Homework,
    submission: str | os.PathLike[str],
    *,
    specific: str | None = None,
    sandbox: Sandbox | None = None,
    grader: Grader | None = None,
) -> HomeworkResult:
    """The staff's view; `for_students()` gives the other. Raises SetupError without a working sandbox."""
    top = Path(submission)

    def grade(root: Path) -> HomeworkResult:
        with open_executor(homework, root, sandbox or Sandbox(), grader) as executor:
            result = run_config(homework.config, executor.run, specific)
        notice = None if root == top else f"Graded the folder {root.relative_to(top)}/."
        return result.model_copy(update={"notice": notice})

    # The submission is always graded as it stands, so looking inside it can never lower a score.
    as_handed_in = grade(top)
    if as_handed_in.passed or as_handed_in.score is None:
        return as_handed_in
    try:
        named = folder_with_named_files(homework, top)
    except AmbiguousRoot as error:
        return as_handed_in.model_copy(update={"score": None, "notice": str(error)})
    if named == top:
        return as_handed_in
    if named:
        return _best([grade(named), as_handed_in])
    return _best([as_handed_in, *map(grade, wrapping_folders(homework, top))])


def _best(results: Sequence[HomeworkResult]) -> HomeworkResult:
    """The first of those with the highest score. One without a score comes before all, since it might be higher."""
    return max(results, key=lambda result: math.inf if result.score is None else result.score)


def run_config(config: Config, run: Runner, specific: str | None = None) -> HomeworkResult:
    chosen = {name for _, name in config.names()} if specific is None else _chosen(config, specific)
    numbers = {name: number for number, (_, name, _) in enumerate(config.tests(), 1)}
    outcomes = []
    for suite, categories in config.suites.items():
        passed: dict[str, bool] = {}
        for name, category in categories.items():
            if name in chosen:
                skip_reason = _skip_reason(category.dependancies, passed)
                tests = () if skip_reason else tuple(_tests(category, run, chosen, numbers))
                points = sum(test.points for title, test in category.tests.items() if title in chosen)
                outcomes.append(_category(suite, name, category, tests, skip_reason, points))
            passed[name] = name not in chosen or outcomes[-1].status == "passed"
    has_passed = all(each.status == "passed" for each in outcomes)
    points = sum(each.points for each in outcomes)
    score = round(sum(each.earned for each in outcomes) / points, 4) if points else float(has_passed)
    is_staff_fault = any(test.is_staff_fault for each in outcomes for test in each.tests)
    return HomeworkResult(
        homework=config.homework, passed=has_passed, score=None if is_staff_fault else score, categories=tuple(outcomes)
    )


def _category(
    suite: str, name: str, category: Category, tests: tuple[TestOutcome, ...], skip_reason: str | None, points: float
) -> CategoryOutcome:
    has_passed = all(test.status == "passed" for test in tests)
    # Part of a grouped category's points would tell which of its tests passed.
    earned = sum(test.earned for test in tests) if has_passed or category.visibility != "grouped" else 0
    return CategoryOutcome(
        suite=suite,
        name=name,
        status=_status(skip_reason, has_passed=has_passed),
        reason=skip_reason,
        display_name=category.display_name,
        visibility=category.visibility,
        earned=earned,
        points=points,
        tests=tests,
    )


def _status(skip_reason: str | None, *, has_passed: bool) -> Status:
    if skip_reason:
        return "skipped"
    return "passed" if has_passed else "failed"


def _tests(category: Category, run: Runner, chosen: set[str], numbers: Mapping[str, int]) -> Iterator[TestOutcome]:
    passed: dict[str, bool] = {}
    for name, test in category.tests.items():
        if name in chosen:
            skip_reason = _skip_reason(category.needs_of(name), passed)
            test_run = TestRun(reason=skip_reason) if skip_reason else run(name, test)
            yield TestOutcome(
                name=name,
                status=_status(skip_reason, has_passed=not test_run.reason),
                reason=test_run.reason,
                display_name=test.display_name,
                test_number=numbers[name],
                earned=round(test_run.credit * test.points, 4),
                points=test.points,
                log=test_run.log,
                is_staff_fault=test_run.is_staff_fault,
            )
        passed[name] = name not in chosen or test_run.reason is None


def _skip_reason(needs: Sequence[str], passed: Mapping[str, bool]) -> str | None:
    if any(need not in passed for need in needs):
        return CONFIG_FAILURE
    failed = [need for need in needs if not passed[need]]
    return f"It depends on {', '.join(failed)}, which did not pass." if failed else None


def _chosen(config: Config, specific: str) -> set[str]:
    """The categories and tests that `specific` stands for, and those that they depend on and cannot do without."""
    for suite, categories in config.suites.items():
        if specific == suite:
            return {name for title, category in categories.items() for name in (title, *category.tests)}
        for title, category in categories.items():
            if specific == title or specific in category.tests:
                earlier = _closure(title, {name: each.dependancies for name, each in categories.items()})
                needed = _closure(specific, {name: category.needs_of(name) for name in category.tests})
                tests = {name: test for each in earlier for name, test in categories[each].tests.items()}
                tests |= {name: category.tests[name] for name in needed}
                own = category.tests if specific == title else [specific]
                return {title, *own, *earlier, *(name for name, test in tests.items() if not test.suppressible)}
    guess = get_close_matches(specific, [name for _, name in config.names()], n=1)
    raise QuestionerError(
        f"No suite, category or test is named {specific}." + "".join(f" Did you mean {g}?" for g in guess)
    )


def _closure(name: str, needs: Mapping[str, Sequence[str]]) -> set[str]:
    """Only what comes earlier: any other dependency is a fault of the config, and is not run."""
    needed = {name}
    for each in reversed(list(needs)):
        if each in needed:
            earlier = list(needs)[: list(needs).index(each)]
            needed.update(need for need in needs[each] if need in earlier)
    return needed - {name}
