"""What an export writes, and how it is scored. These install nothing."""

import json
import shutil
from importlib.metadata import version

import pytest
from bs4 import BeautifulSoup

from questioner.course.exports import platforms
from questioner.course.exports.exporting import export_gradescope, export_prairielearn
from questioner.course.exports.pins import constraints
from questioner.course.labs import open_lab
from questioner.homework import Sandbox

AUTOGRADER = {"type": "ProgrammingQuestion", "title": "Autograder", "weight": "60.0"}
BY_HAND = {"type": "FreeResponseQuestion", "title": "Style", "weight": "40.0"}


def export_homework(root, script, assignment, points=None):
    """Its expected file is a link, and the submission is `script`."""
    tests = root / "hw" / "tests"
    tests.mkdir(parents=True)
    (tests / "answer").write_text("42")
    (tests / "want").symlink_to("answer")
    test = {"cmd": ["sh", "/repo/a.sh"], "output": [{"fd": 1, "compare": {"file_path": "test://want"}}]}
    config = {"homework": "h", "suites": {"s": {"c": {"tests": {"t": test}}}}}
    (root / "hw" / "grader_config.json").write_text(json.dumps(config))
    export_gradescope(open_lab(root / "hw", Sandbox()), root / "upload.zip", points)
    shutil.unpack_archive(root / "upload.zip", root / "source")
    (root / "submission" / "hw1").mkdir(parents=True)
    (root / "submission" / "hw1" / "a.sh").write_text(script)
    (root / "submission_metadata.json").write_text(json.dumps({"assignment": {"total_points": "100.0", **assignment}}))


def results(root):
    return json.loads((root / "results" / "results.json").read_text())


@pytest.mark.parametrize(
    ("script", "assignment", "points", "score"),
    [
        ("echo 42", {"outline": [AUTOGRADER, BY_HAND]}, None, 60),
        ("echo 42", {"outline": [{**AUTOGRADER, "weight": "0.0"}, BY_HAND]}, None, 0),
        ("echo 42", {"outline": [AUTOGRADER, BY_HAND]}, 10, 10),
        ("echo 42", {}, 10, 10),
        ("cat /test/*; true", {}, 10, 0),
    ],
)
def test_the_score_on_gradescope(tmp_path, script, assignment, points, score):
    export_homework(tmp_path, script, assignment, points)
    platforms.gradescope(tmp_path)
    assert results(tmp_path)["score"] == score


def test_there_is_no_score_if_only_the_total_is_known(tmp_path):
    export_homework(tmp_path, "echo 42", {})
    with pytest.raises(SystemExit):
        platforms.gradescope(tmp_path)
    assert "score" not in results(tmp_path)
    assert "--points" in results(tmp_path)["output"]


def test_indirect_dependencies_are_pinned_and_extras_are_not():
    pins = dict(line.split("==") for line in constraints().split())
    assert pins["pydantic-core"] == version("pydantic-core")
    assert "fastapi" not in pins


def test_prairielearn_does_not_take_dollar_signs_for_maths(sample, tmp_path):
    question = sample("larger_of_two")
    track = question.tracks["java"].model_copy(update={"description": "From $5 to $9."})
    export_prairielearn(question.model_copy(update={"tracks": {"java": track}}), tmp_path, "image", None)
    page = BeautifulSoup((tmp_path / "question.html").read_text(), "html.parser")
    assert page.select_one(".mathjax_ignore p").text.strip() == "From $5 to $9."
    assert "--platform=linux/amd64" in (tmp_path / "image" / "Dockerfile").read_text()


def test_prairielearn_takes_several_files(sample, tmp_path):
    export_prairielearn(sample("workers"), tmp_path, "image", None, upload=True)
    page = BeautifulSoup((tmp_path / "question.html").read_text(), "html.parser")
    assert page.find("pl-file-upload")["optional-file-patterns"] == "*.java,*.zip"
    assert not page.find("pl-file-editor")
