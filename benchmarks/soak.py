"""Grades a long mixed stream twice, and compares: quietly, then shuffled, under load and with workers killed."""

import os
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import psutil

from benchmarks.workload import Handin, handins, sample_questions
from questioner import Grader, Result
from questioner.model.languages import LanguageName, platform_of
from tests.bad_submissions import IN_PYTHON, MISBEHAVIOURS

_MISBEHAVING = 0.01
"""Besides the runaways of every workload."""
_SHARES: dict[LanguageName, float] = {"java": 0.75, "kotlin": 0.05, "python": 0.2}
_SECONDS_BETWEEN_KILLS = (30, 90)
_STAGES = 5
_BUSY_LOOP = "import time\nend = time.time() + 300\nwhile time.time() < end: pass"


def stream(count: int) -> list[Handin]:
    with tempfile.TemporaryDirectory() as scratch:
        questions, random = sample_questions(Path(scratch)), Random(0)
    targets = {each.platform: each for each in questions if each.slug in ("larger-of-two", "largest")}
    ordinary = {name: (handins(questions, name), handins(questions, name, 1, are_alike=True)) for name in _SHARES}
    misbehaving = {name: [each.source for each in MISBEHAVIOURS if each.language == name] for name in ordinary}
    misbehaving["python"] = [
        f"def largest(values):\n{textwrap.indent(body, '    ')}" for body, _, _ in IN_PYTHON.values()
    ]

    def drawn(language: LanguageName) -> Handin:
        if random.random() >= _MISBEHAVING:
            return next(random.choice(ordinary[language]))
        return Handin(targets[platform_of(language)], random.choice(misbehaving[language]), language)

    return list(map(drawn, random.choices(list(_SHARES), list(_SHARES.values()), k=count)))


def workers() -> list[psutil.Process]:
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found += [child] * ("questioner.worker" in child.cmdline())
    return found


@contextmanager
def turmoil() -> Iterator[None]:
    done, random, kills = threading.Event(), Random(1), []

    def kill_at_random() -> None:
        while not done.wait(random.uniform(*_SECONDS_BETWEEN_KILLS)):
            with suppress(psutil.Error, IndexError):
                random.choice(workers()).kill()
                kills.append(time.time())

    hogs = [subprocess.Popen([sys.executable, "-c", _BUSY_LOOP]) for _ in range(os.cpu_count() or 1)]
    threading.Thread(target=kill_at_random).start()
    try:
        yield
    finally:
        done.set()
        print(f"  {len(kills)} workers were killed")
        for hog in hogs:
            hog.kill()
            hog.wait()


def run(work: Sequence[Handin]) -> list[str]:
    """Keeps each result as a little text, so that the caller's memory shows the library's use and not ours."""
    summaries: list[str] = []
    start, size = time.time(), -(-len(work) // _STAGES)
    with Grader(workers=2) as grader, ThreadPoolExecutor(2) as threads:
        for first in range(0, len(work), size):
            summaries += threads.map(lambda handin: _summary(grader.grade(*handin)), work[first : first + size])
            memory = [process.memory_info().rss >> 20 for process in (psutil.Process(), *workers())]
            print(
                f"  {len(summaries):>6} after {time.time() - start:4.0f} s; MB in the caller, then workers: {memory}",
                flush=True,
            )
    print(f"  {dict(Counter(summary.split()[0] for summary in summaries))}")
    return summaries


def _summary(result: Result) -> str:
    findings = [(each.check, each.line, each.actual) for each in result.findings]
    return sys.intern(f"{result.verdict} {result.score} {[each.status for each in result.parts]} {findings}")


def main() -> int:
    work = stream(int(sys.argv[1]) if sys.argv[1:] else 5000)
    print("Quiet:")
    quiet = run(work)
    print("In another order, with workers killed, and every core busy for the first five minutes:")
    order = Random(2).sample(range(len(work)), len(work))
    with turmoil():
        loaded = [summary for _, summary in sorted(zip(order, run([work[at] for at in order]), strict=True))]
    differing = [(handin.source, a, b) for handin, a, b in zip(work, quiet, loaded, strict=True) if a != b]
    print(f"{len(differing)} results differ.", *differing[:5], sep="\n")
    return int(bool(differing) or any(summary.startswith("error") for summary in (*quiet, *loaded)))


if __name__ == "__main__":
    sys.exit(main())
