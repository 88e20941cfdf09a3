"""Every decision is applied or named, and every grade that it changes is listed."""

import io
import tarfile
import zipfile

import pytest

from questioner import regrade
from tests.questioner.course.regrading.support import DECISIONS, LARGEST, by_column, table, write, zipped
from tests.support import run


@pytest.fixture
def decided(sample, tmp_path):
    def decided(files, decisions, out="out", **options):
        write(tmp_path / out, {"decisions.csv": DECISIONS + decisions})
        source = write(tmp_path / "class", files)
        done = regrade(sample("largest"), source, tmp_path / out, workers=1, points=10, **options)
        totals = tmp_path / out / "totals.csv"
        return done, dict(zip(by_column(totals, "id"), by_column(totals, "total"), strict=True))

    return decided


def test_gradescope_is_late_by_a_deadline(decided):
    times = {
        "al": "2026-11-02 04:59:30.123456789 Z",
        "bo": "2026-11-01 21:00:00.000000000 -08:00",
        "cy": "2026-11-03 00:00:00.000000000 Z",
        "di": "",
    }
    files = {f"{id_}/a.py": LARGEST for id_ in times}
    files["submission_metadata.yml"] = "".join(
        f"{id_}:\n  :submitters:\n  - :sid: {id_}\n  :created_at: {time}\n" for id_, time in times.items()
    )
    (sentence,) = decided(files, ",,late-penalty,20%,\n")[0].unmatched
    assert "has no effect on al, bo, cy and di" in sentence and "Add the deadline" in sentence
    deadlines = ",,deadline,2026-11-01 23:59 -05:00,\ncy,,deadline,2026-11-04T00:00Z,\n"
    done, totals = decided(files, f",,late-penalty,20%,\n{deadlines}")
    assert totals == {"al": "10.0", "bo": "8.0", "cy": "10.0", "di": "10.0"}
    assert ["has no effect on di:" in each for each in done.unmatched] == [True]


def test_what_has_no_effect_is_named_and_what_has_is_listed(decided, tmp_path):
    files = {f"{name}_{n}_90{n}_a.py": LARGEST for n, name in enumerate(["al", "bo", "cy"], 1)}
    decided(files, "")
    decisions = """,,late-penalty,20%,
1,,extension,,
2,,override,7,
2,largest,override,6,
2,,late-penalty,1,
3,,add-student,,
4,,add-student,,
4,,override,2.675,
5,,override,9,
,,deadline,2026-11-01 23:59 Z,
"""
    for out, against in (("other", tmp_path / "out"), ("out", None), ("out", None)):
        done, totals = decided(files, decisions, out, against=against)
        assert (done.changed, totals) == (2, {"1": "10.0", "2": "7.0", "3": "10.0", "4": "2.68"})
        changes = table(tmp_path / out / "changes.csv")[1:]
        assert [(line[0], *line[-2:]) for line in changes] == [("2", "10.0", "7.0"), ("4", "", "2.68")]
    assert table(tmp_path / "out" / "canvas.csv")[-1] == ["4", "4", "", "", "", "2.68"]
    assert [each.split()[1] for each in done.notes] == ["2", "3", "5", "6", "7"]
    assert [each.split()[1] for each in done.unmatched] == ["10", "11"] and "add-student" in done.unmatched[0]


def test_an_override_settles_what_cannot_be_read(sample, tmp_path):
    sample("largest").save(tmp_path / "q.json")
    files = {"al_1_901_hw.zip": zipped({"a.py": b"\xca\xfe\0\0"}), "bo_2_902_hw.tar.gz": "", "cy_3_903_hw.rar": ""}
    write(tmp_path / "class", files)
    write(tmp_path / "out", {"decisions.csv": f"{DECISIONS}2,,override,7,\n3,largest,override,7,\n"})
    assert regrade(tmp_path / "q.json", tmp_path / "class", tmp_path / "out", workers=1).ungraded == ["1"]
    write(tmp_path / "out", {"decisions.csv": DECISIONS + "".join(f"{n},,override,7,\n" for n in (1, 2, 3))})
    done = run("regrade", "q.json", "class", "--out", "out", "--workers", 1, cwd=tmp_path)
    assert done.returncode == 0 and "no score" not in done.stdout
    # Canvas shows feedback under the name of the student's upload.
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        inner, tar = (io.BytesIO(archive.read(name)) for name in ("al_1_901_feedback.zip", "bo_2_902_feedback.tar.gz"))
    text = zipfile.ZipFile(inner).read("feedback.txt").decode()
    assert text.startswith("largest: 7 out of 100") and "not graded" not in text
    with tarfile.open(fileobj=tar, mode="r:gz") as opened:
        assert opened.getnames() == ["feedback.txt"]
