"""Grades one submission inside an exported package, and reports as the platform wants."""

import json
import math
import sys
from pathlib import Path
from typing import Any

from jvm_bridge.errors import SetupError
from jvm_bridge.toolchain import jars
from jvm_bridge.toolchain.jdk import find_jdk
from jvm_bridge.toolchain.toolchain import Toolchain
from questioner.course.assignments import Ungradable
from questioner.course.exports.settings import ASSIGNMENT, PackageSettings
from questioner.course.handins.collecting import collect_path
from questioner.course.labs import Lab, open_lab
from questioner.course.reports.feedback import feedback_text
from questioner.homework import Sandbox, load_homework
from questioner.homework.programs import missing_programs
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically
from questioner.workers.grader import Grader

_LONGEST_OUTPUT = 50_000
_OUR_FAULT = 3
_WHY_NOT_AN_ATTEMPT = {
    "compile_error": "Your code does not compile. The output below says why.",
    "error": "Your submission could not be graded. The output below says why.",
}
_UNKNOWN_POINTS = (
    "There is no score, because Gradescope did not say how many points the autograder gives. "
    "Tell the course staff to export it again with --points."
)


def prepare(source: Path, *libraries: str) -> None:
    """Fills the cache, so that grading needs no network. Each of `libraries` is one bank's coordinates."""
    toolchain = Toolchain(find_jdk())
    for kit in jars.pinned().keys() - {"runtime"}:
        toolchain.provide([kit])
    for coordinates in libraries:
        toolchain.provide(coordinates.split())
    with Grader() as grader:
        grader.start()
    if (source / ASSIGNMENT).is_dir():
        _check_homework(source / ASSIGNMENT)


def check_python(source: Path) -> None:
    """Otherwise the upload would succeed, and every submission fail."""
    try:
        with Grader() as grader:
            grader.require_confinement()
    except SetupError as error:
        raise SetupError(f"{error} An export sets that if you give it --trust-python.") from error


def _check_homework(folder: Path) -> None:
    homework, sandbox = load_homework(folder), Sandbox()
    sandbox.require_working()
    for _, name, test in homework.config.tests():
        for program in missing_programs(homework, name, test, sandbox):
            print(f"The test {name} may run {program}, which is missing. Add its package to setup.sh.", file=sys.stderr)


def gradescope(root: Path) -> None:
    """After a fault of ours there is no score, which Gradescope shows as a failure of the autograder."""
    lab, results = _grade(root / "source", root / "submission")
    points = PackageSettings.read(root / "source").points or autograder_points(root / "submission_metadata.json")
    total = sum(lab.points.values())
    report: dict[str, Any] = {"output": "", "output_format": "text", "visibility": "visible"}
    if len(results) > 1:
        points = total if points is None else points
        report["tests"] = [_test(slug, result, lab.points[slug] * points / total) for slug, result in results.items()]
    if len(results) == 1 or any(result["score"] is None for result in results.values()):
        # Gradescope would add up the tests that have a score.
        report.pop("tests", None)
        report["output"] = "\n\n".join(map(_feedback, results.values()))
    if points is None:
        report["output"] = f"{_UNKNOWN_POINTS}\n\n{report['output']}"
    elif all(result["score"] is not None for result in results.values()):
        earned = sum(result["score"] * lab.points[slug] for slug, result in results.items())
        report["score"] = round(earned * points / total, 2)
    write_atomically(root / "results" / "results.json", json.dumps(report).encode())
    if "score" not in report:
        sys.exit(_OUR_FAULT)


def _test(slug: str, result: dict[str, Any], points: float) -> dict[str, Any]:
    return {
        "name": slug,
        "score": round((result["score"] or 0) * points, 2),
        "max_score": round(points, 2),
        "status": "passed" if result["verdict"] == "correct" else "failed",
        "output": _feedback(result),
        "output_format": "text",
    }


def autograder_points(metadata: Path) -> float | None:
    """From the assignment's outline. Its total_points will not do, since they include what is graded by hand."""
    try:
        outline = json.loads(metadata.read_bytes())["assignment"]["outline"]
        (points,) = [float(part["weight"]) for part in outline if part["type"] == "ProgrammingQuestion"]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return points if 0 <= points < math.inf else None


def prairielearn(root: Path) -> None:
    """A submission that is not gradable costs the student no attempt."""
    (result,) = _grade(root / "tests", root / "student")[1].values()
    # PrairieLearn keeps the lines and indentation of output, but not of format_errors.
    report: dict[str, Any] = {"output": _feedback(result)}
    if reason := _WHY_NOT_AN_ATTEMPT.get(result["verdict"]):
        report |= {"gradable": False, "format_errors": [reason]}
    else:
        report |= {"gradable": True, "score": result["score"]}
    write_atomically(root / "results" / "results.json", json.dumps(report).encode())


def _grade(source: Path, submission: Path) -> tuple[Lab, dict[str, dict[str, Any]]]:
    settings = PackageSettings.read(source)
    stored = next(
        filter(Path.exists, (source / ASSIGNMENT, source / f"{ASSIGNMENT}.toml")), source / f"{ASSIGNMENT}.json"
    )
    for name, original in settings.links.items():
        (stored / name).unlink(missing_ok=True)
        (stored / name).hardlink_to(stored / original)
    lab, results = open_lab(stored, Sandbox(ceiling_seconds=settings.ceiling_seconds)), {}
    with Grader() as grader:
        for slug, assignment in lab.assignments.items():
            try:
                results[slug] = assignment.mark(collect_path(submission, assignment, lab.questions), grader)
            except Ungradable as refusal:
                results[slug] = refusal.result
    return lab, results


def _feedback(result: dict[str, Any]) -> str:
    return feedback_text(result)[:_LONGEST_OUTPUT]


def main(action: str, folder: str, *libraries: str) -> None:
    try:
        if action == "prepare":
            prepare(Path(folder), *libraries)
        else:
            {"gradescope": gradescope, "prairielearn": prairielearn, "check-python": check_python}[action](Path(folder))
    except (SetupError, QuestionerError) as error:
        sys.exit(f"This platform cannot run the autograder. {error}")
