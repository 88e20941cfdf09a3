"""The bounded queue between requests and workers."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from jvm_bridge.errors import SetupError
from questioner.course.service.catalogue import Catalogue
from questioner.course.service.fair_queue import Client, FairQueue
from questioner.model.languages import LanguageName
from questioner.model.question import Question
from questioner.model.results import Result
from questioner.workers.grader import Grader, SubmittedCode

_MOST_WARMED = 16
_WARMING_ROUNDS = 4
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class QueueFull(Exception):
    """The queue is full."""


class GradingQueue:
    def __init__(self, workers: int, queue: int) -> None:
        self.registry = registry = CollectorRegistry()
        self.is_warm = False
        self._grader = Grader(workers)
        self._threads = ThreadPoolExecutor(workers)
        self._workers, self._most_waiting, self._busy = workers, queue, 0
        self._waiting: FairQueue[asyncio.Future[None]] = FairQueue()
        self._verdicts = Counter("questioner_grades", "Grades given", ["language", "verdict"], registry=registry)
        self._refusals = Counter(
            "questioner_refusals", "Requests refused because the queue was full", registry=registry
        )
        self._seconds = Histogram(
            "questioner_grade_seconds", "Time to a verdict", ["language"], buckets=_SECONDS, registry=registry
        )
        pending = Gauge("questioner_pending", "Grades queued or under way", registry=registry)
        pending.set_function(lambda: self._busy + len(self._waiting))

    async def grade(
        self,
        client: Client,
        question: Question,
        source: SubmittedCode,
        language: LanguageName,
        *,
        tests: bool,
        hint: bool,
    ) -> Result:
        """Raises QueueFull, at once or when a client with fewer requests needs the place."""
        start = time.perf_counter()
        grade = self._grader.grade_tests if tests else partial(self._grader.grade, hint=hint)
        await self._wait_for_a_worker(client)
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._threads, grade, question, source, language)
        finally:
            self._pass_the_worker_on()
        self._verdicts.labels(language, result.verdict).inc()
        self._seconds.labels(language).observe(time.perf_counter() - start)
        return result

    async def _wait_for_a_worker(self, client: Client) -> None:
        if self._busy < self._workers:
            self._busy += 1
            return
        if len(self._waiting) >= self._most_waiting:
            self._refusals.inc()
            if (displaced := self._waiting.make_room_for(client)) is None:
                raise QueueFull
            if not displaced.done():
                displaced.set_exception(QueueFull())
        self._waiting.add(client, turn := asyncio.get_running_loop().create_future())
        await turn

    def _pass_the_worker_on(self) -> None:
        while self._waiting:
            if not (turn := self._waiting.take()).done():
                turn.set_result(None)
                return
        self._busy -= 1

    def warm_up(self, catalogue: Catalogue) -> None:
        """Grades solutions on every worker at once, so that the first student does not wait for a compiler to load."""

        def grade_solution(question: Question, language: LanguageName) -> None:
            with suppress(SetupError):  # That question's own requests will say so.
                self._grader.grade(question, question.tracks[language].solutions[0], language)

        for question in islice(catalogue.questions.values(), _MOST_WARMED):
            self._grader.start(question.language)
            for language in question.tracks:
                count = self._workers * _WARMING_ROUNDS
                list(self._threads.map(grade_solution, [question] * count, [language] * count))
        self._grader.keep_a_spare()
        self.is_warm = True

    def close(self) -> None:
        self._grader.close()
        self._threads.shutdown(cancel_futures=True)
