"""Fills in a config's expected outputs and exit codes from what the instructor's solution does."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from questioner.homework.config import Output, Test
from questioner.homework.executor import TestRun, open_executor
from questioner.homework.loading import CONFIG_FILE, Homework, read_json
from questioner.homework.running import run_config
from questioner.homework.sandbox.settings import Sandbox
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically

_RUNS = 3


def record(homework: Homework, solution: Path, sandbox: Sandbox) -> list[str]:
    """Says what it filled in. What the config states is kept, and nothing is written unless all of it passes."""
    first, *others = (run_solution(homework, solution, sandbox, is_recording=True) for _ in range(_RUNS))
    written, filled = read_json(homework.folder / CONFIG_FILE), []
    for path, name, test in homework.config.tests():
        suite, category = path.split(".")[1:3]
        fills = list(_fills(name, test, first[name]))
        if any(list(_fills(name, test, runs[name])) != fills for runs in others):
            raise QuestionerError(
                f"The solution's output or exit code in {name} varies from run to run, so nothing was recorded. "
                "Make it repeatable, or give that test a regex."
            )
        for index, value in fills:
            filled.append(f"{name}: {_fill(written['suites'][suite][category]['tests'][name], index, value, test)}")
    if filled:
        text = json.dumps(written, indent=4, ensure_ascii=False) + "\n"
        write_atomically((homework.folder / CONFIG_FILE).resolve(), text.encode())
    return filled


def run_solution(
    homework: Homework, solution: Path, sandbox: Sandbox, *, is_recording: bool = False
) -> dict[str, TestRun]:
    """Raises QuestionerError unless every test passes."""
    runs: dict[str, TestRun] = {}
    with open_executor(homework, solution, sandbox) as executor:
        executor.is_recording = is_recording
        result = run_config(homework.config, lambda name, test: runs.setdefault(name, executor.run(name, test)))
    if not result.passed:
        raise QuestionerError(f"The solution does not pass:\n{result.summary()}")
    return runs


def _fills(name: str, test: Test, run: TestRun) -> Iterator[tuple[int | None, int | str]]:
    """The exit code, then the text of each output that has no expectation, by its position."""
    if test.question:
        return
    if "exit" not in test.model_fields_set:
        yield None, run.exit_code or 0
    is_implied = test.model_fields_set.isdisjoint(("output", "report")) and run.produced["stdout"]
    for index, output in enumerate([Output(fd=1)] if is_implied else test.output):
        if output.compare is None and output.preserve is None:
            try:
                yield index, run.produced[output.label].decode()
            except UnicodeDecodeError:  # A file that is not text stays a check that it exists.
                if output.fd is not None:
                    raise QuestionerError(
                        f"{output.label} of {name} is not UTF-8 text. Compare it with a file."
                    ) from None


def _fill(written: dict[str, Any], index: int | None, value: int | str, test: Test) -> str:
    if index is None:
        written["exit"] = value
        return f"exit code {value}"
    output = written.setdefault("output", [{"fd": "stdout"}])[index]
    output["compare"] = {"raw": value}
    output.setdefault("sensitivity", "exact")
    return f"{len(str(value)):,} characters of {test.output[index].label if test.output else 'stdout'}"
