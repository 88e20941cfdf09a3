"""Prints our grading and building times beside their baselines. Name the parts to run, or none for all.

A machine's speed drifts, so each time is taken in turns with what it is compared with.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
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

_COUNTS: dict[LanguageName, tuple[int, int, int]] = {
    "java": (1000, 5, 300),
    "kotlin": (100, 5, 60),
    "python": (600, 30, 50),
}
"""How many grades warm a worker up, how many turns are then timed, and how many grades a turn has."""
_BANK = 800
_HINTS = 60
_TURNS = 5


def show(label: str, time: float, **others: float) -> None:
    """With its ratio to each of the others."""
    ratios = "".join(f"  {time / other:.2f} x {name.replace('_', ' ')}" for name, other in others.items())
    print(f"{label:<58}{time:9.1f} ms{ratios}", flush=True)


def in_turns(label: str, language: LanguageName, timed: Callable[[], float]) -> None:
    ours, theirs = zip(*[(timed(), baselines.process(language)) for _ in range(_TURNS)], strict=True)
    show(f"{language}: {label}", median(ours), the_baseline=median(theirs))


def grading(questions: Sequence[Question], language: LanguageName) -> None:
    warm_up, turns, a_turn = _COUNTS[language]
    work, floor = handins(questions, language), baselines.Floor()
    times: list[tuple[float, Handin]] = []
    floors, processes = list[float](), list[float]()
    with Grader() as grader:
        for count in (warm_up, *[a_turn] * turns):
            turn = list(islice(work, count))
            times += ((milliseconds(grader.grade, *handin), handin) for handin in turn)
            floors += floor.times(each for each in turn if language != "python" and not is_runaway(each))
            processes.append(baselines.process(language))
        del times[:warm_up], floors[:warm_up]
        own, ordinary = zip(*[each for each in times if not is_runaway(each[1])], strict=True)
        memory = sum(worker.memory_info().rss for worker in psutil.Process().children())
        usual, others = median(own), {"the_baseline": median(processes)}
        show(f"{language}: the process baseline", others["the_baseline"], a_warm_grade=usual)
        if floors:
            others["the_floor"] = median(floors)
            show(f"{language}: the floor", others["the_floor"])
            show(f"{language}: its mean", mean(floors))
        show(f"{language}: warm grade, every check on", usual, **others)
        show(f"{language}: its 99th percentile, runaways aside", quantiles(own, n=100)[-1], the_median=usual)
        show(f"{language}: the mean, with runaways", mean(time for time, _ in times), the_median=usual)
        alike = islice(handins(questions, language, runaways=0, are_alike=True), 2 * warm_up)
        repeated = [milliseconds(grader.grade, *handin) for handin in alike][warm_up:]
        show(f"{language}: warm grade where answers differ only in names", median(repeated), the_median=usual)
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
        pairs = ((runaway(questions, language, kind, number), next(following)) for number in range(3))
        own, after = zip(*[[milliseconds(grader.grade, *each) for each in pair] for pair in pairs], strict=True)
        show(f"{language}: {kind}", median(own), the_median=usual)
        show(f"{language}: the next grade on that worker, at worst", max(after), the_median=usual)


def _hints(grader: Grader, work: Sequence[Handin], language: LanguageName) -> None:
    wrong = (handin for handin in work if grader.grade(*handin).verdict == "incorrect")
    count = _HINTS // 4 if language == "kotlin" else _HINTS
    times = [milliseconds(partial(grader.grade, hint=True), *handin) for handin in islice(wrong, count)]
    show(f"{language}: warm grade of a mutant, with a hint", median(times))


def cold(questions: Sequence[Question], folder: Path) -> None:
    for package in ("questioner", "mutators", "jvm_bridge"):  # As pip does when it installs them.
        compileall.compile_dir(SAMPLES.parent / package, quiet=1)
    slugs: dict[LanguageName, str] = {"java": "three-ints", "kotlin": "long-words", "python": "largest"}
    for language, slug in slugs.items():
        question = next(each for each in questions if each.slug == slug)
        question.save(folder / "question.json")
        (answer := folder / f"answer{suffix_of(language)}").write_text(question.tracks[language].solutions[0])
        grade = partial(command, "grade", folder / "question.json", answer)
        in_turns("cold `questioner grade`", language, grade)
        if language != "python":
            grade = partial(grade, QUESTIONER_CACHE=str(_cache_as_in_an_image(folder / "cache")))
            in_turns("the same, with file times rounded to seconds", language, grade)
    show("`questioner --help`", median(command("--help") for _ in range(_TURNS)))


@cache
def _cache_as_in_an_image(image: Path) -> Path:
    shutil.copytree(cache_folder() / "jars", image / "jars")
    command("doctor", QUESTIONER_CACHE=str(image))
    for path in image.rglob("*"):
        os.utime(path, (seconds := int(path.stat().st_mtime), seconds))
    return image


def building(questions: Sequence[Question], folder: Path) -> None:
    sources = [SAMPLES, folder / "corpus"]
    languages = {each.slug: "kotlin" if "kotlin" in each.tracks else each.language for each in questions}
    times: dict[str, list[tuple[float, float]]] = {}
    with Builder() as builder:
        warming, timed = (  # A copy is a new question to the cache.
            builder.find([shutil.copytree(each, folder / name / each.name) for each in sources])
            for name in ("warming", "timed")
        )
        for each in warming:
            builder.build(each.path)
        for each in timed:
            language = languages[each.slug]
            times.setdefault(language, []).append((milliseconds(builder.build, each.path), baselines.process(language)))
    for language, pairs in times.items():
        ours, theirs = map(median, zip(*pairs, strict=True))
        show(f"{language}: warm build", ours, the_baseline=theirs)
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
        return milliseconds(builder.build, write_question(folder / name, members, settings))

    with Builder(accept_survivors=True) as builder:
        build("warming", 2, "")
        for name, methods, steps in (("base", 2, 1024), ("mutants", 20, 1024), ("steps", 2, 10240)):
            time = build(name, methods, f", maxTestCount = {steps}, maxMutationCount = 9999")
            show(f"build: {methods} methods, {steps} steps", time)


def unchanged_bank(folder: Path) -> None:
    for size in (_BANK // 10, _BANK):
        for number in range(size):
            members = f"  public static int f() {{ return {number}; }}\n"
            write_question(folder / "bank" / f"q{number}", members)
        times = [command("build", folder / "bank", "--out", folder / "out") for _ in range(4)]
        show(f"unchanged bank of {size}", median(times[1:]))


def write_question(folder: Path, members: str, settings: str = "", description: str = "Do it.") -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Question.java").write_text(
        f"import edu.illinois.cs.cs125.questioner.lib.Correct;\n/* {description} */\n"
        f'@Correct(name = "{folder.name}", author = "a@example.edu", version = "1"{settings})\n'
        f"public class Question {{\n{members}}}\n"
    )
    return folder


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
