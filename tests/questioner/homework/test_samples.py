"""The sample homeworks, and the commands around them."""

import json
import os
import shutil

import pytest

from questioner import regrade
from tests.support import ROOT, records, run

SAMPLES = ROOT / "sample_homework"


@pytest.mark.parametrize("name", ["aliquot", "temperatures", "word_count"])
def test_a_samples_solution_passes(name):
    done = run("homework", "run", SAMPLES / name, SAMPLES / name / "solution", "--view", "staff")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("old", "new", "statuses", "reason"),
    [
        ("number / 2", "number / 3", ["passed", "failed"], "should contain"),
        ("long sum = 0;", "long sum = 0", ["failed", "skipped"], "exited with 1"),
        ("  return 0;", "  return *(volatile int *) 0;", ["passed", "failed"], "signal 11"),
        pytest.param(
            "  return 0;", "  for (;;) { }", ["passed", "failed"], "limit of 5 seconds", marks=pytest.mark.slow
        ),
    ],
)
def test_the_manuals_example_on_programs_that_go_wrong(tmp_path, old, new, statuses, reason):
    source = shutil.copytree(SAMPLES / "aliquot" / "solution", tmp_path / "repo") / "aliquot" / "src" / "aliquot.c"
    source.write_text(source.read_text().replace(old, new))
    done = run(
        "homework", "run", SAMPLES / "aliquot", tmp_path / "repo", "--json", "--view", "staff", "--max-timeout", 5
    )
    assert done.returncode == 1
    assert [category["status"] for category in records(done)[0]["categories"]] == statuses
    assert reason in done.stdout


def test_an_invalid_config_exits_2(write_config, repo):
    assert run("homework", "run", write_config("{}"), repo).returncode == 2


def test_the_graders_locale_does_not_matter(write_config, repo):
    test = {"cmd": ["echo", "café"], "cwd": "/repo", "output": [{"fd": 1, "compare": {"regex": "^caf.$"}}]}
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("homework", "run", write_config({"c": {"tests": {"t": test}}}), repo, env=ascii_only).returncode == 0


def test_record_fills_in_what_is_missing_and_refuses_what_varies(write_config, repo):
    folder = write_config({"c": {"tests": {"t": {"cmd": ["sh", "-c", "echo 7; exit 3"]}}}})
    assert run("homework", "record", folder, repo).returncode == 0
    test = json.loads((folder / "grader_config.json").read_text())["suites"]["suite"]["c"]["tests"]["t"]
    assert (test["exit"], test["output"]) == (3, [{"fd": "stdout", "compare": {"raw": "7\n"}, "sensitivity": "exact"}])
    before = (write_config({"c": {"tests": {"t": {"cmd": ["date", "+%N"]}}}}) / "grader_config.json").read_text()
    assert "varies" in run("homework", "record", folder, repo).stderr
    assert (folder / "grader_config.json").read_text() == before


@pytest.mark.slow
def test_audit_lists_the_mutants_that_the_tests_miss(write_config, repo):
    (repo / "M.java").write_text("class M { public static void main(String[] a) { System.out.print(a.length > 1); } }")
    folder = write_config(
        {"c": {"tests": {"t": {"cmd": ["java", "/repo/M.java"], "output": [{"fd": 1, "compare": {"raw": "false"}}]}}}}
    )
    fates = {(each["mutator"], each["status"]) for each in records(run("homework", "audit", folder, repo, "--json"))}
    assert {("conditional-boundary", "missed"), ("negate-conditional", "caught")} <= fates


def test_a_class_is_regraded_on_a_homework(tmp_path):
    for student in ("ada", "bo"):
        shutil.copytree(SAMPLES / "word_count" / "solution", tmp_path / "class" / student)
    (tmp_path / "class" / "bo" / "count.py").write_text("print('a 2')")
    regrade(SAMPLES / "word_count", tmp_path / "class", tmp_path / "out")
    assert [json.loads(line)["score"] for line in (tmp_path / "out" / "results.jsonl").open()] == [1, 0.5]
