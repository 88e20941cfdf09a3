"""Builds questions on warm workers."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from questioner.banks.build_cache import BuildCache, digest_of
from questioner.banks.discovery import QuestionSource, find_questions
from questioner.banks.reading import BankFiles, Unreadable, platform_at
from questioner.model.errors import BuildError, QuestionerError
from questioner.model.files import write_atomically
from questioner.model.jobs import BuildJob, Built, PackageQuery, Query, StageQuery, Survey, SurveyJob
from questioner.model.languages import SUFFIXES
from questioner.model.question import Question, load, loads
from questioner.model.results import BuildReport, Doubt, Remark
from questioner.sources.walking import files_under
from questioner.workers.launcher import Launcher
from questioner.workers.machine import default_workers
from questioner.workers.pool import Pools
from questioner.workers.process import WorkerError

PathLike = str | os.PathLike[str]
ProgressCallback = Callable[[str, str], None]
"""Told a question's slug and what is being done to it. It may be called from any thread."""

_HEAP_MEGABYTES = 1024
OUR_FAULT = "internal"
"""The kind of the problem that reports a fault in Questioner itself."""


@dataclass(frozen=True)
class Build:
    control: Path
    report: BuildReport
    stored: str | None = None
    """The built file's text. A build that got to its end has one even if it failed."""

    @property
    def question(self) -> Question:
        """Raises BuildError if the build failed."""
        if not self.report.ok or self.stored is None:
            raise BuildError(self.report)
        return loads(self.stored, self.report.question)

    @property
    def doubts(self) -> list[Doubt]:
        """All of them. The report lists only the first few."""
        return [each.doubt for each in loads(self.stored, self.report.question).doubtful] if self.stored else []

    def saved(self, folder: Path) -> BuildReport:
        """Writes `folder/<slug>.json` if the build succeeded."""
        if not self.report.ok or self.stored is None:
            return self.report
        path, content = folder / f"{self.report.question}.json", self.stored.encode()
        if not (path.is_file() and path.read_bytes() == content):
            write_atomically(path, content)
        return self.report.model_copy(update={"built": str(path)})


class Builder(AbstractContextManager["Builder"]):
    """Keeps its workers warm from one build to the next."""

    def __init__(
        self, workers: int = 1, *, accept_survivors: bool = False, progress: ProgressCallback | None = None
    ) -> None:
        self._pools = Pools(workers, lambda platform: Launcher(platform, _HEAP_MEGABYTES))
        self._threads = ThreadPoolExecutor(workers)
        self._accept_survivors = accept_survivors
        self.progress: ProgressCallback = progress or (lambda slug, stage: None)
        self._cache = BuildCache()
        self._cache.forget_old_entries()

    def find(self, paths: Sequence[PathLike]) -> list[QuestionSource]:
        """Every question at or below the paths. Raises QuestionerError for a path that has none."""
        return find_questions([Path(path) for path in paths], self._survey)

    def build_all(self, questions: Sequence[QuestionSource]) -> Iterator[Build]:
        """In order, though several are built at once. A broken question does not stop the others."""
        return self._threads.map(self._build, questions)

    def build(self, path: PathLike) -> Question:
        """The one question at or below a path. Raises BuildError if it has problems."""
        return self._build(self.find_one(path)).question

    def build_with(self, found: QuestionSource, control: str) -> Build:
        """As if its control file had that text."""
        return self._build(found, {str(found.path): control})

    def find_one(self, path: PathLike) -> QuestionSource:
        found = self.find([path])
        if len(found) > 1:
            names = ", ".join(each.slug for each in found[:5])
            raise QuestionerError(f"{path} holds {len(found)} questions ({names}). Name the folder of one.")
        return found[0]

    def _survey(self, path: Path, bank_files: BankFiles) -> Survey | None:
        job = SurveyJob(path=str(path), text=bank_files.text(path), release=self._release(path, bank_files))
        digest = digest_of(job.model_dump())
        with suppress(KeyError):
            cached = self._cache.recall("survey", path, digest)
            return cached and Survey.model_validate(cached)
        survey = self._pools[platform_at(path)].run(job)
        self._cache.keep("survey", path, digest, survey and survey.model_dump())
        return survey

    def _release(self, path: Path, bank_files: BankFiles) -> int:
        if platform_at(path) == "python":
            return 0
        jdk = self._pools["jvm"].launcher.toolchain.jdk
        if (release := bank_files.bank(path).java_release or jdk.feature) > jdk.feature:
            raise QuestionerError(
                f"The bank of {path} sets java_release = {release}, and the JDK in {jdk.home} is {jdk.feature}. "
                "Use a newer JDK, or lower the setting in questioner.toml."
            )
        return release

    def _build(self, found: QuestionSource, changes: dict[str, str] | None = None) -> Build:
        if found.problem:
            return _failure(found, found.problem)
        try:
            job = BuildJob(
                path=str(found.path),
                slug=found.slug,
                files=found.files() | (changes or {}),
                rivals=found.rivals,
                bank=found.bank_files.bank(found.path),
                release=self._release(found.path, found.bank_files),
                accept_survivors=self._accept_survivors,
            )
            built = self._run(found, job)
        except Unreadable as error:
            return _failure(found, error.problem)
        except WorkerError as error:
            message = f"Questioner itself failed on this question. Please report this:\n{error}"
            return _failure(found, Remark(kind=OUR_FAULT, message=message, file=str(found.path)))
        return Build(found.path, built.report, built.stored)

    def _run(self, found: QuestionSource, job: BuildJob) -> Built:
        """Unless the same job was done before, and the packages that it imported then have not changed."""
        pool = self._pools[platform_at(found.path)]
        version = pool.launcher.toolchain.jdk.version if job.release else sys.version
        digest = digest_of(job.model_dump(mode="json"), version)
        with suppress(KeyError):
            cached = self._cache.recall("build", found.path, digest)
            if all(found.package(name) == files for name, files in cached["packages"].items()):
                return Built.model_validate(cached["built"])
        packages: dict[str, dict[str, str]] = {}

        def respond(query: Query[Any]) -> object:
            if isinstance(query, PackageQuery):
                return packages.setdefault(query.name, found.package(query.name))
            assert isinstance(query, StageQuery)
            self.progress(found.slug, query.stage)
            return None

        built = pool.run(job, respond)
        self._cache.keep("build", found.path, digest, {"built": built.model_dump(mode="json"), "packages": packages})
        return built

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._pools.close()

    def __exit__(self, *_: object) -> None:
        self.close()


def _failure(found: QuestionSource, problem: Remark) -> Build:
    return Build(found.path, BuildReport(question=found.slug, ok=False, problems=(problem,)))


def build(path: PathLike, *, accept_survivors: bool = False) -> Question:
    """Builds the one question at or below `path`. Raises BuildError, whose `report` lists the problems."""
    with Builder(accept_survivors=accept_survivors) as builder:
        return builder.build(path)


def open_questions(path: Path) -> list[Question]:
    """A built file, a folder of them, or the questions whose source is at a path, which are built if they must be."""
    if path.is_file() and path.suffix.lower() not in SUFFIXES:
        return [load(path)]
    if path.is_dir() and not any(files_under(path, SUFFIXES)) and (built := sorted(path.glob("[!.]*.json"))):
        return list(map(load, built))
    with Builder(default_workers()) as builder:
        return [each.question for each in builder.build_all(builder.find([path]))]
