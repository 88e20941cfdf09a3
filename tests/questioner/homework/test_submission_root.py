"""Work that is handed in inside a folder or an archive."""

import shutil

import pytest

from tests.support import ROOT, records, run

WORD_COUNT = ROOT / "sample_homework" / "word_count"
AT_THE_TOP = {"cmd": ["sh", "/repo/a.sh"]}
IN_SRC = {"cmd": ["sh", "a.sh"], "cwd": "/repo/src"}
UNNAMED = {"cmd": ["sh", "-c", "sh *.sh"], "cwd": "/repo"}
RIGHT, WRONG = "true", "false"


@pytest.mark.parametrize(
    ("test", "files", "score", "folder"),
    [
        (AT_THE_TOP, {"hw1/a.sh": RIGHT}, 1, "hw1"),
        (AT_THE_TOP, {"hw1/a.sh": WRONG}, 0, "hw1"),
        (
            AT_THE_TOP,
            {"me/hw1/a.sh": RIGHT, "__MACOSX/me/a.sh": WRONG, "report.pdf": "", "pictures/a.png": ""},
            1,
            "me/hw1",
        ),
        (AT_THE_TOP, {"a.sh": WRONG, "old/a.sh": RIGHT}, 0, None),
        (AT_THE_TOP, {"hw1/a.sh": WRONG, "hw1/old/a.sh": RIGHT}, 0, "hw1"),
        (AT_THE_TOP, {"hw1/b.sh": RIGHT}, 0, None),
        (IN_SRC, {"src/a.sh": RIGHT}, 1, None),
        (IN_SRC, {"src/src/a.sh": RIGHT}, 1, "src"),
        (IN_SRC, {"hw1/src/a.sh": RIGHT}, 1, "hw1"),
        (IN_SRC, {"other/a.sh": RIGHT}, 0, None),
        (UNNAMED, {"hw1/a.sh": RIGHT}, 1, "hw1"),
        (UNNAMED, {"a.sh": RIGHT, "lib/a.sh": WRONG}, 1, None),
        (UNNAMED, {"a.sh": WRONG, "old/a.sh": RIGHT}, 0, None),
        ({"cmd": ["sh", "-c", "sh *.sh test"], "cwd": "/repo"}, {"a.sh": WRONG, "src/test/a.sh": RIGHT}, 0, None),
        ({"cmd": ["sh", "-c", "sh *.sh prog"], "cwd": "/repo"}, {"a.sh": RIGHT, "x/prog": "", "y/prog": ""}, 1, None),
        ({"cmd": ["sh", "-c", "sh /repo/*/a.sh"]}, {"src/a.sh": RIGHT}, 1, None),
        ({"cmd": ["sh"], "input": [{"fd": 0, "file_path": "a.sh"}]}, {"hw1/a.sh": RIGHT}, 1, "hw1"),
    ],
)
def test_the_folder_that_fits_the_config_is_graded(run_categories, repo, test, files, score, folder):
    for name, text in files.items():
        (repo / name).parent.mkdir(parents=True, exist_ok=True)
        (repo / name).write_text(text)
    result = run_categories({"c": {"tests": {"t": test}}})
    assert (result.score, result.notice) == (score, folder and f"Graded the folder {folder}/.")


def test_two_folders_that_fit_leave_no_score(run_categories, repo):
    for name in ("draft", "final"):
        (repo / name).mkdir()
        (repo / name / "a.sh").write_text(RIGHT)
    result = run_categories({"c": {"tests": {"t": AT_THE_TOP}}})
    assert result.score is None
    assert "draft/, final/" in result.for_students().summary()


def test_a_link_to_another_folder_is_not_followed(run_categories, repo, tmp_path):
    (tmp_path / "classmate").mkdir()
    (tmp_path / "classmate" / "a.sh").write_text(RIGHT)
    (repo / "hw1").symlink_to(tmp_path / "classmate")
    assert run_categories({"c": {"tests": {"t": AT_THE_TOP}}}).score == 0


def test_run_takes_a_zip_of_a_folder(tmp_path):
    archive = shutil.make_archive(tmp_path / "hw1", "zip", WORD_COUNT, "solution")
    assert records(run("homework", "run", WORD_COUNT, archive, "--json"))[0]["score"] == 1


def test_a_damaged_zip_has_no_score(tmp_path):
    (tmp_path / "hw1.zip").write_bytes(b"PK\3\4")
    done = run("homework", "run", WORD_COUNT, tmp_path / "hw1.zip")
    assert (done.returncode, "hw1.zip" in done.stdout + done.stderr) == (2, True)
