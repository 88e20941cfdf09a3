"""Regrading: what it reads, what it writes, and that it resumes."""

import csv
import io
import json
import sqlite3
import subprocess
import time
import zipfile
from contextlib import closing

import pytest
from distributed import LocalCluster

from questioner import regrade
from questioner.assignments import QuestionAssignment
from questioner.regrading.collecting import Ungradable, collect
from questioner.regrading.rosters import entries_in
from tests.support import command

RIGHT, WRONG = "int larger(int a, int b) { return Math.max(a, b); }", "int larger(int a, int b) { return a; }"


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def lines(path, records):
    path.write_text("".join(f"{record if isinstance(record, str) else json.dumps(record)}\n" for record in records))
    return path


def table(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def many(count):
    return [{"id": n, "language": "java", "source": f"{WRONG if n % 3 else RIGHT} // {n}"} for n in range(count)]


@pytest.fixture
def question(sample):
    return sample("larger_of_two")


@pytest.mark.parametrize("as_folder", [False, True])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"doejane_LATE_42_907_Main-1.java": "new", "doejane_LATE_42_900_Main.java": "old", "doejane_LATE_42_908_Util.java": "util",
          "mun\u0303oz_jose_7_1_a-0b0e4c3e-1111-2222-3333-444455556666.java": "x", "__MACOSX/._a": "", "roe_8_text.html": "", "LATE_anon_aB3x_5_A.kt": "k"},
         {("42", "doejane", True): {"Main.java": b"new", "Util.java": b"util"}, ("7", "muñoz_jose", False): {"a.java": b"x"}, ("8", "roe", False): {}, ("aB3x", "anon", True): {"A.kt": b"k"}}),
        ({"Zoë Ng_31_assignsubmission_file_/src/A.java": "a", "Zoë Ng_31_assignsubmission_file_/.DS_Store": "", "Li Wu_32_assignsubmission_file_B.java": "b", "Al_33_assignsubmission_file/hw.zip": zipped({"../../C.java": "c"})},
         {("31", "Zoë Ng", False): {"src/A.java": b"a"}, ("32", "Li Wu", False): {"B.java": b"b"}, ("33", "Al", False): {"C.java": b"c"}}),
        ({"export/submission_metadata.yml": "submission_1:\n  :submitters:\n  - :name: Ann\n    :sid: 007\n  - :name: Bo\n    :email: bo@example.edu\nsubmission_2:\n  :submitters:\n  - :name: Cy\n    :sid: '9'\n", "export/submission_1/A.java": "a"},
         {("007", "Ann", False): {"A.java": b"a"}, ("bo@example.edu", "Bo", False): {"A.java": b"a"}, ("9", "Cy", False): "error"}),
        ({"ann.lee.java": "a", "bo/B.java": "b", "bo/notes.pdf": "", "cy.zip": "no zip", "di.zip": zipped({"D.java": " " * 50_000_000})},
         {("ann.lee", None, False): {"ann.lee.java": b"a"}, ("bo", None, False): {"B.java": b"b"}, ("cy", None, False): "error", ("di", None, False): "limit_exceeded"}),
    ],
    ids=["canvas", "moodle", "gradescope", "plain"],
)  # fmt: skip
def test_exports_are_read_as_downloaded(question, tmp_path, files, expected, as_folder):
    (source := tmp_path / "download.zip").write_bytes(zipped(files))
    if as_folder:
        zipfile.ZipFile(source).extractall(source := tmp_path / "download")

    def work(entry):
        try:
            return collect(entry, QuestionAssignment(question)).files
        except Ungradable as refusal:
            return refusal.result["verdict"]

    assert {entry.student[:3]: work(entry) for entry in entries_in(source)} == expected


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
    assert page.locator("table tr").nth(1).locator("td").all_inner_texts() == [
        "2",
        "larger(0, 1)",
        "1",
        "0",
        "<b>bo</b>, cy",
    ]


def test_a_changed_question_is_graded_again_and_changes_are_listed(question, make, tmp_path):
    source, out = lines(tmp_path / "in.jsonl", many(2)), tmp_path / "out"
    assert regrade(question, source, out, workers=1)[1:] == (2, 0)
    other = make(WRONG, marks="@Wrap", name="Larger of Two")
    assert regrade(other, source, out, workers=1)[1:] == (2, 2)
    assert regrade(other, source, out, workers=1)[1:] == (0, 2)
    assert [(row[0], row[3], row[5]) for row in table(out / "changes.csv")[1:]] == [
        ("0", "correct", "incorrect"),
        ("1", "incorrect", "correct"),
    ]
    assert regrade(question, source, tmp_path / "elsewhere", workers=1, against=out).changed == 2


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
        assert database.execute("SELECT count(*) FROM results").fetchone() == (900,)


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
