"""Mutates a Java or Kotlin solution, and finds the mutants that a homework's tests let through."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from questioner.banks.reading import BankFiles
from questioner.homework.config import Test
from questioner.homework.executor import TestRun, open_executor
from questioner.homework.loading import Homework
from questioner.homework.recording import run_solution
from questioner.homework.running import run_config
from questioner.homework.sandbox.settings import Sandbox
from questioner.model.errors import QuestionerError
from questioner.model.jobs import MutatedFile, MutateJob, ProveJob
from questioner.model.languages import suffixes_of
from questioner.sources.walking import files_under
from questioner.workers.grader import Grader
from questioner.workers.machine import default_workers
from questioner.workers.pool import Pool

# A mutant that takes this many times the solution's slowest test, plus the margin, is taken to loop.
_SLOWDOWN, _MARGIN_SECONDS = 5, 2


class AuditedMutant(NamedTuple):
    file: str
    line: int
    mutator: str
    diff: str
    status: str
    """caught, missed, or equivalent if it is proved to do what the solution does."""


def audit(
    homework: Homework, solution: Path, sandbox: Sandbox, most: int, on_count: Callable[[int], None]
) -> Iterator[AuditedMutant]:
    slowest = max((run.seconds for run in run_solution(homework, solution, sandbox).values()), default=0)
    stricter = replace(sandbox, ceiling_seconds=min(sandbox.ceiling_seconds, _SLOWDOWN * slowest + _MARGIN_SECONDS))
    bank_files = BankFiles()
    files = {
        str(path.relative_to(solution)): bank_files.text(path) for path in files_under(solution, suffixes_of("jvm"))
    }
    with closing(Pool(1)) as pool, Grader() as grader, ThreadPoolExecutor(default_workers()) as threads:
        release = pool.launcher.toolchain.jdk.feature
        mutated = pool.run(MutateJob(files=files, release=release, most=most))
        if mutated.problem:
            raise QuestionerError(f"Cannot mutate {solution}: {mutated.problem}")
        on_count(len(mutated.mutants))

        def judged(mutant: MutatedFile) -> AuditedMutant:
            status = "caught"
            if _passes(homework, solution, mutant, stricter, grader):
                status = "equivalent" if pool.run(ProveJob(files=files, release=release, mutant=mutant)) else "missed"
            return AuditedMutant(mutant.file, mutant.line, mutant.mutator, mutant.diff, status)

        yield from threads.map(judged, mutated.mutants)


def _passes(homework: Homework, solution: Path, mutant: MutatedFile, sandbox: Sandbox, grader: Grader) -> bool:
    with tempfile.TemporaryDirectory(prefix="questioner-") as scratch:
        copy = shutil.copytree(solution, Path(scratch, "repo"), symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (copy / mutant.file).unlink()
        (copy / mutant.file).write_bytes(mutant.text.encode())
        with open_executor(homework, copy, sandbox, grader) as executor:
            failure: TestRun | None = None

            def until_a_failure(name: str, test: Test) -> TestRun:
                nonlocal failure
                run = failure or executor.run(name, test)
                if run.reason:
                    failure = run
                return run

            return run_config(homework.config, until_a_failure).passed
