"""`python -m questioner.delivery.platforms ACTION FOLDER...` is what an exported package runs."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from jvm_bridge import jars
from jvm_bridge.errors import SetupError
from jvm_bridge.jdk import find_jdk
from jvm_bridge.toolchain import Toolchain
from questioner.files import write_atomically
from questioner.grader import Grader
from questioner.homework import Sandbox
from questioner.regrading.collecting import Ungradable, collect
from questioner.regrading.job import open_assignments
from questioner.regrading.rosters import Entry, Student
from questioner.regrading.trees import Folder
from questioner.results import Finding

ASSIGNMENT, SETTINGS = "assignment", "settings.json"
_LONGEST_OUTPUT = 50_000
_NOT_AN_ATTEMPT = ("compile_error", "error")


def prepare(source: Path, *libraries: str) -> None:
    """Fills the cache, so that grading needs no network."""
    toolchain = Toolchain(find_jdk())
    for names in (*([kit] for kit in jars.pinned() if kit != "runtime"), *map(str.split, libraries)):
        toolchain.provide(names)
    with Grader() as grader:
        grader.start()
    if (source / ASSIGNMENT).is_dir():
        Sandbox().require_working()


def gradescope(root: Path) -> None:
    """After a fault of ours there is no score, which Gradescope shows as a failure of the autograder."""
    result = _marked(root / "source", root / "submission")
    report: dict[str, Any] = {"output": _feedback(result), "output_format": "text", "visibility": "visible"}
    if result["score"] is not None:
        points = json.loads((root / "source" / SETTINGS).read_text())["points"] or _points_on_gradescope(root)
        report["score"] = round(result["score"] * points, 2)
    write_atomically(root / "results" / "results.json", json.dumps(report).encode())
    if result["score"] is None:
        sys.exit(3)


def prairielearn(root: Path) -> None:
    """A submission that is not gradable costs the student no attempt."""
    result = _marked(root / "tests", root / "student")
    report = {"gradable": True, "score": result["score"], "output": _feedback(result)}
    if result["verdict"] in _NOT_AN_ATTEMPT:
        report = {"gradable": False, "format_errors": [_feedback(result)]}
    write_atomically(root / "results" / "results.json", json.dumps(report).encode())


def _marked(source: Path, submission: Path) -> dict[str, Any]:
    sandbox = Sandbox(ceiling_seconds=json.loads((source / SETTINGS).read_text()).get("ceiling_seconds", 600))
    stored = source / ASSIGNMENT if (source / ASSIGNMENT).is_dir() else source / f"{ASSIGNMENT}.json"
    (assignment,) = open_assignments(stored, sandbox).values()
    try:
        with Grader() as grader:
            return assignment.mark(collect(Entry(Student(""), Folder(submission).items), assignment), grader)
    except Ungradable as refusal:
        return refusal.result


def _feedback(result: dict[str, Any]) -> str:
    findings = (str(Finding.model_validate(finding)) for finding in result.get("findings", ()))
    return "\n\n".join([result["message"], *findings])[:_LONGEST_OUTPUT]


def _points_on_gradescope(root: Path) -> float:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return float(json.loads((root / "submission_metadata.json").read_bytes())["assignment"]["total_points"]) or 100
    return 100


if __name__ == "__main__":
    action, folder, *rest = sys.argv[1:]
    try:
        prepare(Path(folder), *rest) if action == "prepare" else {
            "gradescope": gradescope,
            "prairielearn": prairielearn,
        }[action](Path(folder))
    except SetupError as error:
        sys.exit(f"This platform cannot run the autograder. {error}")
