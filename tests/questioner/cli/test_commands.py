import os
import pty
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.questioner.course.regrading.support import zipped
from tests.support import RIGHT, SAMPLES, WRONG, command, mostly_slow, records, run, write_question


@pytest.fixture(scope="module")
def built(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "three-ints.json"
    sample("three_ints").save(path)
    return path


def test_build_reports_each_question_and_one_broken_stops_no_other(tmp_path):
    write_question(tmp_path / "bank" / "a", "int f(int n) { return }", name="Broken")
    write_question(tmp_path / "bank" / "b", "int f(int n) { return -n; }", name="Fine")
    for folder in "cd":
        write_question(tmp_path / "bank" / folder, "int f(int n) { return n; }", name="Twin")
    before = sorted((tmp_path / "bank").rglob("*"))
    done = run("build", "bank", "--json", cwd=tmp_path)
    broken, fine, twin, other_twin = records(done)
    assert (done.returncode, done.stderr) == (1, "")
    assert (broken["question"], broken["ok"], broken["problems"][0]["file"]) == (
        "broken",
        False,
        "bank/a/Question.java",
    )
    assert (fine["ok"], fine["built"]) == (True, "build/questions/fine.json")
    assert fine["mutants"]["total"] * 2 == sum(fine["mutants"].values())
    assert "bank/d/" in twin["problems"][0]["message"]
    assert "bank/c/" in other_twin["problems"][0]["message"]
    assert [path.name for path in (tmp_path / "build" / "questions").iterdir()] == ["fine.json"]
    assert sorted((tmp_path / "bank").rglob("*")) == before


@pytest.mark.slow
def test_building_twice_gives_identical_bytes_wherever_the_files_are(tmp_path, sample):
    shutil.copytree(SAMPLES, tmp_path / "bank")
    names = ["bank_account", "insertion_point", "ticket_price"]
    done = run("build", *(f"bank/{name}" for name in names), "--json", cwd=tmp_path)
    for name, report in zip(names, records(done), strict=True):
        assert (tmp_path / report["built"]).read_text() == sample(name).to_json()


def test_grade_goes_on_past_bad_files(built, tmp_path):
    (tmp_path / "binary.java").write_bytes(bytes(range(256)))
    (tmp_path / "folder" / "__MACOSX").mkdir(parents=True)
    (tmp_path / "folder" / "__MACOSX" / "._Question.java").write_bytes(b"\0\5")
    shutil.copy(RIGHT, tmp_path / "folder" / "Question.java.txt")
    done = run("grade", built, "binary.java", "missing.java", "folder", WRONG, "--json", cwd=tmp_path)
    assert [record["verdict"] for record in records(done)] == ["compile_error", "correct", "incorrect"]
    assert records(done)[2]["failure"]["expected"] == "false"
    assert done.returncode == 2
    assert "missing.java" in done.stderr


def test_grade_reads_an_archive_and_gives_no_score_to_what_it_cannot_read(built, tmp_path):
    (tmp_path / "hw.zip").write_bytes(zipped({"hw/src/Question.java": RIGHT.read_text(), "hw/.gradle/A.java": "?"}))
    (tmp_path / "hw.rar").write_bytes(b"Rar!")
    done = run("grade", built, "hw.zip", "hw.rar", "--json", cwd=tmp_path)
    assert [(record["verdict"], record["score"]) for record in records(done)] == [("correct", 1), ("error", None)]
    assert "hw.rar" in records(done)[1]["message"]
    assert done.returncode == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command("homework", "schema"), stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "Error: The disk is full. Free some space and run the command again.\n",
    )


def test_grade_builds_a_folder_on_demand():
    done = run("grade", SAMPLES / "three_ints", RIGHT)
    assert done.returncode == 0
    assert "right.java: correct" in done.stdout


def test_student_text_cannot_act_on_the_terminal(built, tmp_path):
    (hostile := tmp_path / "\x1b]0;title\x07.java").write_text("class Question { \x1b[2J }")
    done = run("grade", built, hostile)
    assert done.returncode == 1
    assert "\\u001b[2J" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    "arguments", [["build", "nowhere"], ["build", "."], ["grade", RIGHT, RIGHT], ["grade"], ["frobnicate"]]
)
def test_wrong_usage_exits_2_without_a_traceback(tmp_path, arguments):
    done = run(*arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert "Error:" in done.stderr
    assert "Traceback" not in done.stderr


def test_help_imports_nothing_heavy():
    script = "import sys, questioner.cli; print([m for m in ('pydantic', 'jpype', 'rich') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_doctor(tmp_path):
    states = {record["name"]: record["state"] for record in records(run("doctor", "--json"))}
    assert states["JDK"] == states["worker"] == "ok"
    without_java = {**os.environ, "JAVA_HOME": str(tmp_path)}
    done = run("doctor", env=without_java)
    assert done.returncode == 0 and "Install a JDK" in done.stdout
    assert run("doctor", "--fetch", env=without_java).returncode == 1


@pytest.mark.parametrize(("stop", "status"), mostly_slow([(signal.SIGINT, 130), (signal.SIGKILL, -9)], every=2))
def test_progress_shows_on_a_terminal_and_stopping_leaves_no_process(tmp_path, stop, status):
    shutil.copytree(SAMPLES, tmp_path / "bank")
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    process = psutil.Popen(command("build", "bank"), stdout=terminal, stderr=terminal, cwd=tmp_path, env=environment)
    os.close(terminal)
    shown = b""
    while b"mutant " not in shown:
        shown += os.read(screen, 4096)
    workers = process.children()
    process.send_signal(stop)
    assert process.wait(30) == status
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert workers
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    os.close(screen)
