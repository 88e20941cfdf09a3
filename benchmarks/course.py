"""Measures regrading, the service and the homework sandbox. Name the parts to run: regrade, serve, homework."""

import http.client
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import psutil

from benchmarks.baselines import milliseconds, process
from benchmarks.workload import Handin, handins, sample_questions
from questioner import Grader, Question, Sandbox, load_homework, run_homework

_SUBMISSIONS, _RESUMED = 10_000, 1000
_CLIENTS, _SECONDS = 64, 30
_COMMAND = (sys.executable, "-m", "questioner")


def regrade(questions: Sequence[Question], folder: Path) -> None:
    baselines = [process("java") for _ in range(3)]
    with (folder / "class.jsonl").open("w") as file:
        for number, (question, source, language) in enumerate(islice(handins(questions, "java"), _SUBMISSIONS)):
            print(
                json.dumps({"id": number, "question": question.slug, "language": language, "source": source}), file=file
            )
    command = [*_COMMAND, "regrade", folder / "built", folder / "class.jsonl", "--workers", "2", "--out"]
    start, memory = time.time(), []
    with subprocess.Popen([*command, folder / "unbroken"]) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                memory.append(psutil.Process(run.pid).memory_info().rss >> 20)
            time.sleep(1)
    rate = _SUBMISSIONS / (time.time() - start)
    baseline = median([*baselines, *(process("java") for _ in range(3))]) / 1000
    print(f"Regrade: {rate:.0f} a second, or {rate * baseline:.0f} in the process baseline's {baseline:.2f} s.")
    print(
        f"The coordinator's MB, at each tenth of the run: {memory[len(memory) // 10 :: len(memory) // 10]}", flush=True
    )
    with (folder / "class.jsonl").open() as file:
        first = list(islice(file, _RESUMED))
    (folder / "class.jsonl").write_text("".join(first))
    with suppress(subprocess.TimeoutExpired):  # Ends it with SIGKILL.
        subprocess.run([*command, folder / "resumed"], timeout=_RESUMED / rate / 2, check=False)
    subprocess.run([*command, folder / "resumed"], check=True)
    tenth = milliseconds(partial(subprocess.run, check=True), [*command, folder / "tenth"]) / 1000
    print(f"Ten times the submissions take {_SUBMISSIONS / rate / tenth:.1f} times as long.")
    with (folder / "unbroken" / "results.jsonl").open() as file:
        same = "".join(islice(file, _RESUMED)) == (folder / "resumed" / "results.jsonl").read_text()
    print(f"The first {_RESUMED:,}, killed half way and resumed: {'the same bytes' if same else 'DIFFERENT RESULTS'}")


def serve(questions: Sequence[Question], folder: Path) -> None:
    for workers, measure in ((1, _overhead), (2, _crowd)):
        with serving(folder / "built", workers) as port:
            measure(port, handins(questions, "java"))


@contextmanager
def serving(built: Path, workers: int) -> Iterator[int]:
    """Gives the port, once the service is warm."""
    command = [*_COMMAND, "serve", str(built), "--port", "0", "--workers", str(workers), "--queue", "48"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stderr.readline().rstrip("/\n").rpartition(":")[2]) if server.stderr else 0
            while _status(http.client.HTTPConnection("127.0.0.1", port), "GET", "/health") != 200:
                time.sleep(0.5)
            yield port
        finally:
            server.terminate()


def _overhead(port: int, work: Iterator[Handin]) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    with Grader() as grader:
        pairs = [
            (milliseconds(grader.grade, *each), milliseconds(post, connection, each)) for each in islice(work, 900)
        ]
    library, service = (median(times) for times in zip(*pairs[400:], strict=True))
    print(f"One client: {service:.1f} ms through the service, {library:.1f} ms through the library.", flush=True)


def _crowd(port: int, work: Iterator[Handin]) -> None:
    deadline, turn = time.time() + _SECONDS, threading.Lock()

    def client(_: int) -> Counter[object]:
        connection, outcomes = http.client.HTTPConnection("127.0.0.1", port), Counter[object]()
        while time.time() < deadline:
            with turn:
                handin = next(work)
            outcomes[status := post(connection, handin)] += 1
            time.sleep(status == 503)
        return outcomes

    with ThreadPoolExecutor(_CLIENTS) as threads:
        print(f"{_CLIENTS} clients for {_SECONDS} s: {dict(sum(threads.map(client, range(_CLIENTS)), Counter()))}")


def post(connection: http.client.HTTPConnection, handin: Handin) -> object:
    body = json.dumps({"language": handin.language, "source": handin.source}).encode()
    return _status(connection, "POST", f"/questions/{handin.question.slug}/grade", body)


def _status(connection: http.client.HTTPConnection, method: str, path: str, body: bytes | None = None) -> object:
    connection.request(method, path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    return "error" if json.load(response).get("verdict") == "error" else response.status


def homework(_: Sequence[Question], folder: Path) -> None:
    count = 200
    tests = {f"t{number}": {"cmd": ["true"], "output": [{"fd": 1}]} for number in range(count)}
    (folder / "grader_config.json").write_text(json.dumps({"homework": "h", "suites": {"s": {"c": {"tests": tests}}}}))
    ours = median(milliseconds(run_homework, load_homework(folder), folder / "built") for _ in range(3)) / count
    mounts = dict.fromkeys(("/repo", "/test", "/artifact"), folder / "built")
    bare = median(milliseconds(subprocess.run, [*Sandbox().command(mounts, folder), "true"]) for _ in range(count))
    print(f"A test of `true`: {ours:.1f} ms. bubblewrap alone, with the same mounts: {bare:.1f} ms.")


def main() -> None:
    parts = {part.__name__: part for part in (regrade, serve, homework)}
    with tempfile.TemporaryDirectory() as folder:
        questions = sample_questions(Path(folder))
        for question in questions:
            if question.platform == "jvm":
                question.save(Path(folder, "built", f"{question.slug}.json"))
        for name in sys.argv[1:] or parts:
            parts[name](questions, Path(folder))


if __name__ == "__main__":
    main()
