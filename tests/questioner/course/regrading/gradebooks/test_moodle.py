"""Moodle's worksheet: each grade on its own student's line, in a form that the importer takes."""

import html
import zipfile
from datetime import datetime

import pytest

from questioner import QuestionerError, regrade
from questioner.course.regrading.worksheet import Worksheet
from questioner.course.rosters import Student
from tests.questioner.course.regrading.support import DECISIONS, LARGEST, by_column, write

HEADER = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
LATE = "Submitted for grading - 1 day 2 hours late - Graded"


@pytest.fixture
def graded(sample, tmp_path):
    def graded(folders, lines, decisions="", **options):
        files = {f"class/{name}_assignsubmission_file/lab.py": code for name, code in folders.items()}
        write(tmp_path, {**files, "sheet.csv": HEADER + lines, "out/decisions.csv": DECISIONS + decisions})
        out, sheet = tmp_path / "out", tmp_path / "sheet.csv"
        done = regrade(sample("largest"), tmp_path / "class", out, workers=1, worksheet=sheet, **options)
        return done, lambda column: by_column(out / "moodle.csv", column)

    return graded


def test_lateness_rounding_comments_and_a_second_upload(graded, tmp_path):
    folders = {"Al_1": LARGEST, "Bo_2": LARGEST, "Cy_3": LARGEST, "Di_4": "def largest(:", "Ed_5": LARGEST}
    own = "- see me\n-n &gt;= 0"
    lines = f"""Participant 1,Al,Submitted for grading,,,100.00,-,"{own}"
Participant 2,Bo,{LATE},,,100.00,-,
Participant 3,Cy,Submitted for grading,,,100.00,-,
Participant 4,Di,Submitted for grading,,,100.00,-,
Participant 5,Ed,Submitted for grading,,,100.00,-,
"""
    decisions = ",,late-penalty,20%,\n3,,override,0.596,n >= 0;=1\n5,,override,110%,\n"
    done, cells = graded(folders, lines, decisions, points=1, title="Lab")
    assert cells("Grade") == ["100.00", "80.00", "59.60", "0.000001", "100.00"]
    assert done.unmatched == [] and done.notes == ["Moodle takes no extra credit, so moodle.csv gives 5 full marks."]
    assert by_column(tmp_path / "out" / "grades.csv", "late") == ["", "late", "", "", ""]
    kept, _, ours, *_ = cells("Feedback comments")
    assert kept == own and ";=" not in ours
    assert html.unescape(ours) == "Lab: 59.6 out of 100<br>Total set to 59.6 points by staff (n >= 0;=1)"
    assert set(cells("Last modified (grade)")) == {"-"}

    for _ in range(2):
        _, cells = graded(folders, lines, f"{decisions}2,,extension,,\n", points=1, title="Lab")
        first, changed, *others = cells("Last modified (grade)")
        assert {first, *others} == {"-"} and datetime.fromisoformat(changed).tzinfo


def test_a_team_its_members_and_those_who_handed_in_nothing(graded, tmp_path):
    teams = {101: "Red", 102: "Red", 103: "Blue", 104: "Blue", 105: "Green", 8: "Green", 106: "Gold", 107: "Gold"}
    lines = "".join(f"Participant {n},P{n},{LATE * (n == 105)},{team},,10.00,-,\n" for n, team in teams.items())
    decisions = """102,,override,5,
7,,override,9,
104,largest,override,8,
8,,override,1,
Participant 8,,override,2,
,,late-penalty,1,
Gold,,override,3,
999,,override,4,
"""
    done, cells = graded({"Red_7": LARGEST, "Green_8": LARGEST}, lines, decisions, points=10)
    assert cells("Grade") == ["9.00", "5.00", "", "8.00", "9.00", "2.00", "3.00", "3.00"]
    assert [each.split(". ")[0] for each in done.unmatched] == [
        "Line 5 of decisions.csv has no effect: 8 could mean more than one student or team",
        "Line 9 of decisions.csv has no effect: nothing was handed in by 999",
    ]
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        assert b": 5 out of 10" in archive.read("P102_102_assignsubmission_file_/feedback.txt")
        assert len(archive.namelist()) == 7


def test_a_line_that_may_be_someone_elses_stays_blank(graded):
    lines = "Participant 1,Al Reed,,,,10,-,\nParticipant 2,Bo,,Red,,10,-,\n"
    done, cells = graded({"Cy Moss_1": "", "Red_7": "", "Red_8": ""}, lines)
    assert cells("Grade") == ["", ""]
    assert done.unmatched[0].startswith("1 is Cy Moss in the download, but Al Reed in the worksheet")
    assert "the same lines for Red (7) and Red (8)" in done.unmatched[1]


@pytest.mark.parametrize(
    ("folder", "name", "team", "numbers"),
    [
        ("Ana Reed", "Ana Reed-Holm", "", ["5"]),
        ("Ana Reed", '"Reed, Ana"', "", ["5"]),
        ("Participant", "Participant 5 (Ann Lee)", "", ["5"]),
        ("Participant", "Ann Lee", "", ["5"]),
        ("Teilnehmer", "", "", ["5"]),
        ("Team Red", "Red Adair", "Blue", []),
        ("Team 11", "Ann Lee", "Team 1.1", ["6"]),
    ],
)
def test_whose_folder_it_is(tmp_path, folder, name, team, numbers):
    write(tmp_path, {"a.csv": f"{HEADER}Participant 5,{name},,{team},,10,-,\nParticipant 6,Bo,,Team 11,,10,-,\n"})
    match = Worksheet(tmp_path / "a.csv").match(Student("5", folder))
    assert [each.number for each in match.participants] == numbers


@pytest.mark.parametrize("line", ["Participant 1,Bo,,,,10,-,", "Bo,Bo,,,,10,-,", "Participant 2,Bo,,,,,-,", "2,Bo"])
def test_a_faulty_line_is_named(tmp_path, line):
    write(tmp_path, {"a.csv": f"{HEADER}Participant 1,Al,,,,10,-,\n{line}\n"})
    with pytest.raises(QuestionerError, match=r"a\.csv:3: each line needs"):
        Worksheet(tmp_path / "a.csv")
