"""Blackboard's and Brightspace's downloads."""

from questioner.course.rosters import read_roster
from tests.questioner.course.regrading.support import texts, write


def read(folder, files, assignment):
    roster = read_roster(write(folder, files))
    return roster.format, {entry.student[:2]: texts(entry, assignment) for entry in roster.entries}


def test_blackboard_takes_the_last_attempt(tmp_path, larger):
    files = {
        "Lab_3_al_b_attempt_2026-02-01-09-00-00_Old.java": "old",
        "Lab_3_al_b_attempt_2026-02-02-08-00-00_my_A.java": "new",
        "Lab_3_bo_attempt_2026-02-01-09-00-00.txt": "Name: Bo (Bob) Li (bo)\r\nAssignment: Lab_3\r\n",
        "Lab_3_bo_attempt_2026-02-01-09-00-00_A.java": "bo",
        "Lab_3_cy_attempt_2026-02-01-09-00-00.txt": "",
    }
    expected = {("al_b", None): {"my_A.java": "new"}, ("bo", "Bo (Bob) Li"): {"A.java": "bo"}, ("cy", None): "error"}
    assert read(tmp_path, files, larger) == ("blackboard", expected)


def test_brightspace_takes_the_last_version_of_each_file(tmp_path, larger):
    files = {
        "index.html": "",
        "11-900 - Mary-Ann Li - Sep 24, 2026 926 PM/A.java": "old",
        "11-900 - Mary-Ann Li - Sep 24, 2026 926 PM/B.java": "kept",
        "11-900 - Mary-Ann Li - Sep 24, 2026 1105 PM/A.java": "new",
        "12-900 - Bo - Sep 3, 2026 111 AM - A - copy.java": "bo",
    }
    expected = {("11", "Mary-Ann Li"): {"A.java": "new", "B.java": "kept"}, ("12", "Bo"): {"A - copy.java": "bo"}}
    assert read(tmp_path, files, larger) == ("brightspace", expected)
