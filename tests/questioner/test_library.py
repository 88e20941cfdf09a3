"""The calls that a course makes."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import questioner
from tests.support import RIGHT, SAMPLES, WRONG


def test_a_plain_script_needs_no_main_guard_and_starts_no_jvm(tmp_path):
    script = tmp_path / "course.py"
    script.write_text(
        "import sys, questioner\n"
        f"question = questioner.build({str(SAMPLES / 'three_ints')!r})\n"
        "with questioner.Grader(workers=2) as grader:\n"
        f"    result = grader.grade(question, {RIGHT.read_text()!r}, language='java')\n"
        "print(result.verdict, 'jpype' in sys.modules)\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True, cwd=tmp_path) == "correct False\n"


@pytest.mark.slow
def test_threads_share_a_grader_and_closing_it_ends_its_workers(sample):
    question, before = sample("three_ints"), set(psutil.Process().children())
    with questioner.Grader(workers=2) as grader, ThreadPoolExecutor(8) as threads:
        results = list(threads.map(lambda path: grader.grade(question, path.read_text()), [RIGHT, WRONG] * 20))
        assert len(set(psutil.Process().children()) - before) == 2
    assert results == results[:2] * 20
    assert [result.verdict for result in results[:2]] == ["correct", "incorrect"]
    assert set(psutil.Process().children()) <= before


def test_a_saved_question_loads_equal(sample, tmp_path):
    question = sample("ticket_price")
    question.save(tmp_path / "q.json")
    assert questioner.load(tmp_path / "q.json") == question


def test_a_changed_copy_has_another_hash(sample):
    question = sample("three_ints")
    assert question.hash != question.model_copy(update={"plan": question.plan[:1]}).hash


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-100], "cut short"),
        (lambda text: text.replace("first < second", "first > second"), "changed after"),
        (lambda text: json.dumps({**json.loads(text), "format": 99}), "Upgrade"),
        (lambda text: "[]", "not a built question"),
    ],
)
def test_a_damaged_file_is_refused(sample, tmp_path, damage, words):
    (tmp_path / "q.json").write_text(damage(sample("three_ints").to_json()))
    with pytest.raises(questioner.QuestionerError, match=words):
        questioner.load(tmp_path / "q.json")


def test_a_question_for_a_newer_java_is_refused(grader, sample):
    with pytest.raises(questioner.SetupError, match="built for Java 99"):
        grader.grade(sample("three_ints").model_copy(update={"release": 99}), "")


def test_our_own_fault_is_no_zero_and_shows_no_solution(grader, sample):
    question = sample("three_ints")
    broken = question.model_copy(update={"control": question.control._replace(text="class Question { secret }")})
    result = grader.grade(broken, RIGHT.read_text())
    assert (result.verdict, result.score) == ("error", None)
    assert "secret" not in result.model_dump_json()


def test_the_callers_side_loads_nothing_that_belongs_in_a_worker():
    script = """
import importlib, pkgutil, sys, questioner
for module in pkgutil.walk_packages(questioner.__path__, "questioner."):
    if not module.name.startswith(("questioner.engine", "questioner.__main__")) and module.name != "questioner.worker":
        importlib.import_module(module.name)
print("questioner.cli.regrade" in sys.modules, sorted(sys.modules.keys() & {"jpype", "z3", "hypothesis"}))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True []\n"
