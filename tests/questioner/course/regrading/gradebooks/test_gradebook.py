"""One cell for each student and question, and never a silent choice between two entries."""

import pytest

from questioner.course.labs import Lab
from questioner.course.regrading.decisions import Decisions
from questioner.course.regrading.gradebooks import canvas
from questioner.course.regrading.people import People
from questioner.course.regrading.standings import Standing, standings
from questioner.course.regrading.store import open_store
from questioner.course.rosters import Student, read_roster
from tests.questioner.course.regrading.support import table, write


def written(folder, entries, repeated=None):
    with open_store(folder) as store:
        for number, (student, score) in enumerate(entries):
            store.enrol(student, "q", str(number))
            store.keep([(str(number), {"verdict": "incorrect", "score": score})])
        lab = Lab({"q": None}, {"q": 10}, "Lab")
        everybody = standings(store.rows_by_student(), lab, Decisions(), repeated, People())
        conflicts, _ = canvas.write(folder / "canvas.csv", everybody, lab, ["Lab"])
    return table(folder / "canvas.csv")[2:], conflicts


@pytest.mark.parametrize(
    ("entries", "repeated", "grades", "conflicts"),
    [
        ([("al", 1), ("bo", 1), ("al", 0)], None, {"bo": "10.0"}, ["al"]),
        ([("al", 1), ("al", 1)], None, {"al": "10.0"}, []),
        ([("al", 0), ("al", None)], None, {}, ["al"]),
        ([("al", 1), ("al", 0)], "last", {"al": "0.0"}, []),
        ([("al", 1), ("al", 0), ("al", None)], "best", {"al": "10.0"}, []),
        ([("al", 0), ("al", None)], "best", {}, []),
        ([("Zoë", 1), ("bo", 1), ("ZOE\u0308", 0)], "last", {"bo": "10.0"}, ["Zoë", "ZOE\u0308"]),
        ([("Al", 1), ("al", 1)], None, {"Al": "10.0", "al": "10.0"}, []),
    ],
)
def test_several_entries_for_one_id(tmp_path, entries, repeated, grades, conflicts):
    lines, reported = written(tmp_path, [(Student(id_), score) for id_, score in entries], repeated)
    assert ({line[0]: line[-1] for line in lines}, reported) == (grades, conflicts)


def test_two_people_with_one_id_get_neithers_grade(tmp_path):
    entries = [(Student("0", "Al", False, "SIS User ID"), 1), (Student("0", "Bo", False, "SIS User ID"), 0)]
    assert written(tmp_path, entries, "best") == ([], ["0"])


def test_an_anonymous_alias_is_in_no_id_column(tmp_path):
    roster = read_roster(write(tmp_path / "class", {"anon_12abC_900_A.java": "", "anon_12ABc_901_A.java": ""}))
    entries = [(entry.student, score) for score, entry in enumerate(roster.entries)]
    lines, conflicts = written(tmp_path, entries)
    assert (sorted(lines), conflicts) == (
        [["anon (12ABc)", "", "", "", "", "0.0"], ["anon (12abC)", "", "", "", "", "10.0"]],
        [],
    )


def test_no_file_has_a_blank_grade_that_would_clear_one_in_canvas(tmp_path):
    lab = Lab({"a": None, "b": None}, {"a": 1, "b": 1})

    def others(grades):
        everybody = [Standing(Student(id_), {}, dict(zip("ab", own, strict=True)), []) for id_, own in grades.items()]
        return canvas.write(tmp_path / "canvas.csv", everybody, lab, ["a", "b"]).others

    (other,) = others({"al": (0.125, 0), "bo": (None, 1)})
    assert table(tmp_path / "canvas.csv")[2:] == [["al", "", "", "al", "", "0.13", "0.0"]]
    assert [(line[0], *line[5:]) for line in table(other)] == [
        ("Student", "b"),
        ("Points Possible", "1"),
        ("bo", "1.0"),
    ]
    assert others({"bo": (1, 1)}) == [] and not other.exists()
