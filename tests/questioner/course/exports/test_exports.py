"""The exported scripts, run in the platforms' folder layouts."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from jvm_bridge.toolchain.cache import cache_folder
from tests.support import RIGHT, ROOT, SAMPLES, WRONG, run


def exported(source, root):
    assert run("export", "gradescope", source, "--out", root / "upload.zip").returncode == 0
    shutil.unpack_archive(root / "upload.zip", root / "source")
    return root


def write_metadata(root, automatic, manual):
    outline = [
        {"type": "ProgrammingQuestion", "title": "Autograder", "weight": str(automatic)},
        {"type": "FreeResponseQuestion", "title": "Style", "weight": str(manual)},
    ]
    assignment = {"total_points": str(automatic + manual), "outline": outline}
    (root / "submission_metadata.json").write_text(json.dumps({"assignment": assignment}))


def graded(home, root, script, *, offline=True, status=0):
    """With no network: the script runs in a network namespace of its own."""
    environment = {
        "PATH": "/usr/bin:/bin",
        "QUESTIONER_HOME": str(home),
        **{name: str(root) for name in ("AUTOGRADER_ROOT", "GRADE_ROOT")},
    }
    isolated = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"] if offline else []
    assert subprocess.run([*isolated, "bash", script], env=environment, check=False).returncode == status
    return json.loads((root / "results" / "results.json").read_text())


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs the real setup.sh, which installs the wheel that the package carries."""
    if not list(Path("/usr/lib/jvm").glob("java-17-openjdk-*")) and os.getuid():
        pytest.skip("setup.sh installs a JDK with apt")
    root, home = (
        exported(SAMPLES / "three_ints", tmp_path_factory.mktemp("autograder")),
        tmp_path_factory.mktemp("home"),
    )
    shutil.copytree(cache_folder() / "jars", home / "cache" / "jars")
    subprocess.run(["bash", root / "source" / "setup.sh"], env={**os.environ, "QUESTIONER_HOME": str(home)}, check=True)
    return root, home


@pytest.mark.installs
def test_gradescope(installed):
    root, home = installed
    (root / "submission").mkdir()
    write_metadata(root, automatic=20.0, manual=5.0)
    script = root / "source" / "run_autograder"
    shutil.copy(RIGHT, root / "submission" / "Question.java")
    assert graded(home, root, script)["score"] == 20
    (root / "submission" / "Question.java").write_text(
        RIGHT.read_text().replace("return", f'new java.io.File("{root}").list(); return', 1)
    )
    assert "not allowed" in graded(home, root, script)["output"]
    (root / "source" / "assignment.json").write_text("damaged")
    assert "score" not in graded(home, root, script, status=1)


@pytest.mark.installs
def test_gradescope_takes_a_homework(installed, tmp_path):
    root = exported(ROOT / "sample_homework" / "word_count", tmp_path)
    shutil.copytree(ROOT / "sample_homework" / "word_count" / "solution", root / "submission")
    write_metadata(root, automatic=60.0, manual=40.0)
    assert graded(installed[1], root, root / "source" / "run_autograder", offline=False)["score"] == 60


@pytest.mark.installs
def test_prairielearn(installed, tmp_path):
    assert run("export", "prairielearn", SAMPLES / "three_ints", "--out", tmp_path).returncode == 0
    assert json.loads((tmp_path / "info.json").read_text())["gradingMethod"] == "External"
    assert not any(
        "first < second" in path.read_text() for path in (tmp_path / "question.html", tmp_path / "image" / "setup.sh")
    )
    (tmp_path / "student").mkdir()
    shutil.copy(WRONG, tmp_path / "student" / "Answer.java")
    assert 0 <= graded(installed[1], tmp_path, tmp_path / "image" / "run")["score"] < 1
    (tmp_path / "student" / "Answer.java").write_text("class {")
    report = graded(installed[1], tmp_path, tmp_path / "image" / "run")
    assert report["gradable"] is False
    assert "class {" in report["output"]
    assert "\n" not in report["format_errors"][0]
    (tmp_path / "tests" / "assignment.json").write_text("damaged")
    assert "grader failed" in graded(installed[1], tmp_path, tmp_path / "image" / "run")["format_errors"][0]


@pytest.mark.installs
def test_setup_installs_the_pinned_versions(installed):
    root, home = installed
    listed = subprocess.check_output([home / "venv" / "bin" / "pip", "freeze", "--all"], text=True)
    frozen = listed.lower().replace("_", "-")
    pins = (root / "source" / "constraints.txt").read_text().split()
    missing = [pin.partition("==")[0] for pin in pins if pin not in frozen.split()]
    assert missing == ["ruff"]  # It is installed only for a question that checks Python's style.


def test_junit_xml(tmp_path):
    run("grade", SAMPLES / "three_ints", RIGHT, WRONG, "--junit", tmp_path / "junit.xml")
    cases = ElementTree.parse(tmp_path / "junit.xml").findall("testsuite/testcase")
    assert [case.find("failure") is None for case in cases] == [True, False]
