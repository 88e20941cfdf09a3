import json

import pytest

from questioner import Sandbox, load, load_homework
from questioner.course.assignments import QuestionAssignment
from questioner.course.homework_assignment import HomeworkAssignment
from tests.support import ROOT


@pytest.fixture(scope="session")
def larger():
    """A question that is built already."""
    return QuestionAssignment(load(ROOT / "tests" / "fixtures" / "format_1" / "larger-of-two.json"))


@pytest.fixture
def homework_running(tmp_path):
    def homework(command):
        config = json.loads((ROOT / "sample_homework" / "word_count" / "grader_config.json").read_text())
        config["suites"] = {"suite": {"category": {"tests": {"test": {"cmd": ["sh", "-c", command], "cwd": "/repo"}}}}}
        (folder := tmp_path / "homework").mkdir()
        (folder / "grader_config.json").write_text(json.dumps(config))
        return HomeworkAssignment(load_homework(folder), Sandbox())

    return homework
