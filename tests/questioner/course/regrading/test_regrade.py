"""Regrading: what it reads, what it writes, and that it resumes."""

import json
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from distributed import LocalCluster

from questioner import QuestionerError, regrade
from questioner.course.regrading import executors, store
from tests.questioner.course.regrading.support import table, write
from tests.support import ROOT, command, records, run

RIGHT, WRONG = "int larger(int a, int b) { return Math.max(a, b); }", "int larger(int a, int b) { return a; }"


def lines(path, records):
    path.write_text("".join(f"{record if isinstance(record, str) else json.dumps(record)}\n" for record in records))
    return path


def many(count):
    return [{"id": n, "language": "java", "source": f"{WRONG if n % 3 else RIGHT} // {n}"} for n in range(count)]


@pytest.fixture
def question(sample):
    return sample("larger_of_two")


def test_outputs_duplicates_and_bad_entries(question, tmp_path, page):
    entries = [
        {"id": "=cmd()", "source": RIGHT},
        {"id": "<b>bo</b>", "source": WRONG},
        {"id": "cy", "source": WRONG},
        "{broken",
        {"id": "di", "language": "c", "source": ""},
    ]
    done = regrade(
        question, lines(tmp_path / "in.jsonl", entries), out := tmp_path / "out", workers=1, points=10, title="Lab 1"
    )
    assert (done.verdicts, done.graded) == ({"correct": 1, "incorrect": 2, "error": 2}, 2)
    assert [json.loads(line)["id"] for line in (out / "results.jsonl").open()] == [
        "=cmd()",
        "<b>bo</b>",
        "cy",
        "line 4",
        "di",
    ]
    assert table(out / "grades.csv")[1][:5] == ["'=cmd()", "", "larger-of-two", "correct", "1.0"]
    gradebook = table(out / "canvas.csv")
    assert gradebook[:2] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1"],
        ["Points Possible", "", "", "", "", "10"],
    ]
    assert len(gradebook) == 5
    page.goto((out / "report.html").as_uri())
    assert page.inner_text(".mistake pre") == "larger(0, 1)\nExpected: 1\nActual:   0"
    assert page.locator(".mistake button").all_inner_texts() == ["<b>bo</b>", "cy"]


def test_a_changed_question_is_graded_again_and_changes_are_listed(question, make, tmp_path):
    source, out = lines(tmp_path / "in.jsonl", many(2)), tmp_path / "out"
    assert regrade(question, source, out, workers=1)[1:3] == (2, 0)
    other = make(WRONG, marks="@Wrap", name="Larger of Two")
    assert regrade(other, source, out, workers=1)[1:3] == (2, 2)
    assert regrade(other, source, out, workers=1)[1:3] == (0, 2)
    assert [(row[0], row[3], row[5]) for row in table(out / "changes.csv")[1:]] == [
        ("0", "correct", "incorrect"),
        ("1", "incorrect", "correct"),
    ]
    assert regrade(question, source, tmp_path / "elsewhere", workers=1, against=out).changed == 2


def test_the_command_says_what_it_read_and_who_has_no_grade(question, tmp_path):
    question.save(tmp_path / "q.json")
    write(tmp_path / "class", {"ann.java": WRONG, "ann/A.java": RIGHT, "bo.java": RIGHT, "cy.rar": "Rar!"})
    done = run("regrade", "q.json", "class", "--out", "out", "--workers", 1, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "")
    assert "Read as a plain folder" in done.stdout
    assert "has no grade for ann" in done.stdout
    assert table(tmp_path / "out" / "canvas.csv")[2:] == [["bo", "", "", "bo", "", "100.0"]]
    (tmp_path / "class" / "cy.rar").unlink()
    options = ("--format", "folder", "--repeated", "best", "--json")
    done = run("regrade", "q.json", "class", "--out", "out", *options, cwd=tmp_path)
    assert (done.returncode, records(done)[0]["format"], records(done)[0]["conflicts"]) == (0, "folder", [])
    assert [row[-1] for row in table(tmp_path / "out" / "canvas.csv")[2:]] == ["100.0", "100.0"]


def test_a_zero_that_an_earlier_release_stored_is_not_reused(tmp_path):
    """In the release that wrote this database, a huge constant made the next student's right answer fail to compile."""
    shutil.copy(Path(__file__).with_name("false_zero.sqlite"), write(tmp_path / "out", {}) / "results.sqlite")
    source = write(tmp_path / "class", {"bo.java": RIGHT})
    done = regrade(ROOT / "tests" / "fixtures" / "format_1" / "larger-of-two.json", source, tmp_path / "out", workers=1)
    assert (done.verdicts, done.graded) == ({"correct": 1}, 1)
    assert table(tmp_path / "out" / "changes.csv")[1][3:7] == ["compile_error", "0.0", "correct", "1.0"]


@pytest.mark.slow
def test_a_full_disk_is_one_line_and_what_was_graded_is_kept(question, tmp_path, monkeypatch):
    source, prepare = lines(tmp_path / "in.jsonl", many(100)), store._prepare

    def with_little_room(database, path):
        prepare(database, path)
        database.execute("PRAGMA max_page_count = 10")

    with monkeypatch.context() as patch:
        patch.setattr(store, "_prepare", with_little_room)
        with pytest.raises(QuestionerError, match=r"^The disk is full, .* run the command again\.$"):
            regrade(question, source, tmp_path / "out", workers=1)
    done = regrade(question, source, tmp_path / "out", workers=1)
    assert 0 < done.graded < done.verdicts.total() == 100


def test_the_folder_to_compare_with_is_only_read(tmp_path):
    earlier = write(tmp_path / "earlier", {})
    shutil.copy(ROOT / "tests" / "fixtures" / "format_1" / "results.sqlite", earlier)
    before = earlier.stat().st_mtime_ns
    with store.open_store(tmp_path / "out", against=earlier) as opened:
        assert list(opened.changes()) == []
    assert earlier.stat().st_mtime_ns == before


@pytest.mark.slow
def test_a_killed_run_resumes_with_nothing_lost_or_doubled(question, tmp_path):
    question.save(tmp_path / "built" / "q.json")
    source, out = lines(tmp_path / "in.jsonl", many(900)), tmp_path / "out"
    with subprocess.Popen(command("regrade", tmp_path / "built", source, "--out", out, "--workers", 1)) as running:
        log = out / "results.sqlite-wal"
        while running.poll() is None and not (log.exists() and log.stat().st_size > 1_000_000):
            time.sleep(0.01)
        running.kill()
    assert 0 < regrade(question, source, out, workers=1).graded < 900
    results = [json.loads(line) for line in (out / "results.jsonl").open()]
    assert [(each["id"], each["verdict"]) for each in results] == [
        (str(n), "incorrect" if n % 3 else "correct") for n in range(900)
    ]
    with closing(sqlite3.connect(out / "results.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM results").fetchone() == (900 + 1,)  # And the audit.


@pytest.mark.slow
def test_a_dask_cluster_survives_losing_a_worker(question, tmp_path):
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path
    ) as cluster:
        victims = [cluster.workers[0].pid]

        def kill_one(count):
            if count > 60 and victims:
                subprocess.run(["kill", "-9", str(victims.pop())], check=True)

        done = regrade(
            question,
            lines(tmp_path / "in.jsonl", many(300)),
            tmp_path / "out",
            scheduler=cluster.scheduler_address,
            progress=kill_one,
        )
    assert (done.verdicts, victims) == ({"correct": 100, "incorrect": 200}, [])


@pytest.mark.parametrize(("is_lost", "message"), [(False, "no workers"), (True, "scheduler .* was lost")])
def test_a_dask_cluster_that_cannot_grade_is_reported(question, tmp_path, monkeypatch, is_lost, message):
    monkeypatch.setattr(executors, "_SECONDS_WITHOUT_WORKERS", 60 if is_lost else 0)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path) as cluster:
        source, address = lines(tmp_path / "in.jsonl", many(2)), cluster.scheduler_address
        with pytest.raises(QuestionerError, match=message):
            regrade(
                question, source, tmp_path / "out", scheduler=address, progress=lambda _: is_lost and cluster.close()
            )


@pytest.mark.slow
def test_an_input_that_alone_fails_many_who_agree_is_named(make, tmp_path, page):
    question = make("int f(int n) { return n / 2; }", marks="@Wrap")
    answers = ["n / 2", "-(-(long) n / 2) > 0 ? n >> 1 : n / 2", "n / 3", *(f"(n >> 1) + {k} - {k}" for k in range(3))]
    write(
        tmp_path / "class",
        {f"{number}.java": f"int f(int n) {{ return {answer}; }}" for number, answer in enumerate(answers)},
    )
    (dispute,) = regrade(question, tmp_path / "class", tmp_path / "out", workers=1).disputes
    assert (dispute.constraint, dispute.submissions, dispute.calls) == ("`n` is not negative.", 3, "f(-1)")
    page.goto((tmp_path / "out" / "report.html").as_uri())
    assert "Constraints: `n` is not negative." in page.inner_text("main")
    assert page.locator(".dispute button").all_inner_texts() == dispute.ids == ["3", "4", "5"]


def test_the_class_report_counts_the_students_that_a_doubt_touches(make, tmp_path):
    question = make("int f(int n) { return n % 10; }", marks="@Wrap")
    answers = ["n % 10", "n % 9", "Math.abs(n % 10)", "Math.floorMod(n, 10)"]
    write(tmp_path / "class", {f"{at}.java": f"int f(int n) {{ return {each}; }}" for at, each in enumerate(answers)})
    regrade(question, tmp_path / "class", tmp_path / "out", workers=1)
    assert "<b>f-negative</b>: 2 students would lose marks" in (tmp_path / "out" / "report.html").read_text()
