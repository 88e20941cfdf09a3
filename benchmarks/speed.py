"""Prints our grading and building times beside their baselines. Name the parts to run, or none for all."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from statistics import mean, median, quantiles

import psutil

from benchmarks import baselines
from benchmarks.baselines import milliseconds
from benchmarks.workload import RUNAWAYS, SAMPLES, Handin, handins, is_runaway, runaway, sample_questions
from jvm_bridge.toolchain.cache import cache_folder
from questioner import Builder, Grader, Question
from questioner.model.languages import LanguageName, suffix_of

_COUNTS: dict[LanguageName, tuple[int, int]] = {"java": (1000, 1500), "kotlin": (100, 300), "python": (300, 600)}
"""How many grades warm a worker up, and how many are then timed."""
_BANK = 800
_HINTS = 60


@cache
def baseline(language: LanguageName) -> float:
    time = median(baselines.processes(language, 5))
    show(f"{language}: the process baseline", time)
    return time


def show(label: str, time: float, **others: float) -> None:
    """With its ratio to each of the others."""
    ratios = "".join(f"  {time / other:.2f} x {name.replace('_', ' ')}" for name, other in others.items())
    print(f"{label:<58}{time:9.1f} ms{ratios}", flush=True)


def grading(questions: Sequence[Question], language: LanguageName) -> None:
    warm_up, timed = _COUNTS[language]
    work = list(islice(handins(questions, language), warm_up + timed))
    ordinary = [handin for handin in work if not is_runaway(handin)]
    with Grader() as grader:
        times = [(milliseconds(grader.grade, *handin), handin) for handin in work][warm_up:]
        own = [time for time, handin in times if not is_runaway(handin)]
        memory = sum(worker.memory_info().rss for worker in psutil.Process().children())
        usual, others = median(own), {"the_baseline": baseline(language)}
        if language != "python":
            others["the_floor"] = median(baselines.floor(ordinary)[-timed // 2 :])
            show(f"{language}: the floor", others["the_floor"])
        show(f"{language}: warm grade, every check on", usual, **others)
        show(f"{language}: its 99th percentile, runaways aside", quantiles(own, n=100)[-1], the_median=usual)
        show(f"{language}: the mean, with runaways", mean(time for time, _ in times), the_median=usual)
        _runaways(grader, questions, language, usual)
        _hints(grader, ordinary, language)
    if language == "kotlin":
        show("kotlin: the stock warm compiler alone", median(baselines.stock_kotlin_compiler(ordinary[:60])[20:]))
    print(f"{f'{language}: resident memory of the worker':<58}{memory / 2**20:9.0f} MB")


def _runaways(grader: Grader, questions: Sequence[Question], language: LanguageName, usual: float) -> None:
    following = handins(
        [runaway(questions, language, "endless loop").question], "python" if language == "python" else "java", 1, 0
    )
    for kind in RUNAWAYS[language]:
        handin = runaway(questions, language, kind)
        own, after = zip(
            *[[milliseconds(grader.grade, *each) for each in (handin, next(following))] for _ in range(3)], strict=True
        )
        show(f"{language}: {kind}", median(own), the_median=usual)
        show(f"{language}: the next grade on that worker, at worst", max(after), the_median=usual)


def _hints(grader: Grader, work: Sequence[Handin], language: LanguageName) -> None:
    wrong = (handin for handin in work if grader.grade(*handin).verdict == "incorrect")
    count = _HINTS // 4 if language == "kotlin" else _HINTS
    times = [milliseconds(partial(grader.grade, hint=True), *handin) for handin in islice(wrong, count)]
    show(f"{language}: warm grade of a mutant, with a hint", median(times), the_baseline=baseline(language))


def cold(questions: Sequence[Question], folder: Path) -> None:
    for package in ("questioner", "mutators", "jvm_bridge"):  # As pip does when it installs them.
        compileall.compile_dir(SAMPLES.parent / package, quiet=1)
    slugs: dict[LanguageName, str] = {"java": "three-ints", "kotlin": "long-words", "python": "largest"}
    for language, slug in slugs.items():
        question = next(each for each in questions if each.slug == slug)
        question.save(folder / "question.json")
        (answer := folder / f"answer{suffix_of(language)}").write_text(question.tracks[language].solutions[0])
        time = median(command("grade", folder / "question.json", answer) for _ in range(5))
        show(f"{language}: cold `questioner grade`", time, the_baseline=baseline(language))
        if language == "java":
            show(
                "java: the same, with file times rounded to seconds",
                _as_in_an_image(folder, answer),
                the_baseline=baseline(language),
            )
    show("`questioner --help`", median(command("--help") for _ in range(5)))


def _as_in_an_image(folder: Path, answer: Path) -> float:
    image = folder / "cache"
    shutil.copytree(cache_folder() / "jars", image / "jars")
    grade = partial(command, "grade", folder / "question.json", answer, QUESTIONER_CACHE=str(image))
    grade()
    for path in image.rglob("*"):
        os.utime(path, (seconds := int(path.stat().st_mtime), seconds))
    return median(grade() for _ in range(5))


def building(questions: Sequence[Question], folder: Path) -> None:
    sources = [SAMPLES, folder / "corpus"]
    with Builder() as builder:
        for name in ("warming", "timed"):  # A copy is a new question to the cache.
            found = builder.find([shutil.copytree(each, folder / name / each.name) for each in sources])
            times = {each.slug: milliseconds(builder.build, each.path) for each in found}
    by_language: dict[LanguageName, list[float]] = {}
    for question in questions:
        by_language.setdefault("kotlin" if "kotlin" in question.tracks else question.language, []).append(
            times[question.slug]
        )
    for language, own in by_language.items():
        show(f"{language}: warm build", median(own), the_baseline=baseline(language))
    one, several = (
        command("build", shutil.copytree(SAMPLES, folder / f"on {count}"), "--out", folder / "all", "--workers", count)
        for count in (1, 2)
    )
    show("`questioner build` of the samples, on 2 workers", several, one_worker=one)


def scaling(folder: Path) -> None:
    def build(name: str, methods: int, settings: str) -> float:
        members = "".join(
            f"  public static int f{n}(int a) {{ return a > {n} ? a - {n + 2} : 7; }}\n" for n in range(methods)
        )
        _write_question(folder / name, name, members, settings)
        return milliseconds(builder.build, folder / name)

    with Builder(accept_survivors=True) as builder:
        build("warming", 2, "")
        for name, methods, steps in (("base", 2, 1024), ("mutants", 20, 1024), ("steps", 2, 10240)):
            time = build(name, methods, f", maxTestCount = {steps}, maxMutationCount = 9999")
            show(f"build: {methods} methods, {steps} steps", time)


def unchanged_bank(folder: Path) -> None:
    for size in (_BANK // 10, _BANK):
        for number in range(size):
            members = f"  public static int f() {{ return {number}; }}\n"
            _write_question(folder / "bank" / f"q{number}", f"Q {number}", members, "")
        times = [command("build", folder / "bank", "--out", folder / "out") for _ in range(4)]
        show(f"unchanged bank of {size}", median(times[1:]))


def _write_question(folder: Path, name: str, members: str, settings: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Question.java").write_text(
        "import edu.illinois.cs.cs125.questioner.lib.Correct;\n/* Do it. */\n"
        f'@Correct(name = "{name}", author = "a@example.edu", version = "1"{settings})\n'
        f"public class Question {{\n{members}}}\n"
    )


def command(*arguments: object, **variables: str) -> float:
    line = [sys.executable, "-m", "questioner", *map(str, arguments)]
    return milliseconds(lambda: subprocess.run(line, env={**os.environ, **variables}, check=True, capture_output=True))


def main() -> None:
    """Runs the parts that are named, or all of them."""
    print(f"Medians, on {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        questions = sample_questions(folder)
        parts = {
            "java": lambda: grading(questions, "java"),
            "kotlin": lambda: grading(questions, "kotlin"),
            "python": lambda: grading(questions, "python"),
            "upstream": lambda: print(f"{'upstream':<58}{baselines.upstream()}"),
            "cold": lambda: cold(questions, folder),
            "build": lambda: building(questions, folder),
            "scaling": lambda: scaling(folder / "scaling"),
            "bank": lambda: unchanged_bank(folder),
        }
        for name in sys.argv[1:] or parts:
            parts[name]()


if __name__ == "__main__":
    main()
