"""A week of a course: a lab of three questions, from an LMS's download and back."""

import json
import zipfile

import pytest

from questioner import QuestionerError, regrade
from questioner.course.exports import platforms
from tests.python_support import control
from tests.questioner.course.regrading.support import LARGEST, table, write, zipped
from tests.support import PHONE, assert_accessible, assert_fits, run

LARGER = "int larger(int a, int b) { return Math.max(a, b); }"
ADULT = "boolean isAdult(int age) { return age >= 18; }"
OFF_BY_ONE = ADULT.replace(">=", ">")
LAB = """title = "Lab 3"
[[questions]]
question = "larger.json"
points = 2
[[questions]]
question = "adult.json"
points = 3
[[questions]]
question = "largest.json"
points = 5
"""


@pytest.fixture(scope="module")
def adult(make):
    return {source: make(source, marks="@Wrap", name="Adult") for source in (ADULT, OFF_BY_ONE)}


@pytest.fixture
def lab(sample, adult, tmp_path):
    for name, question in (
        ("larger", sample("larger_of_two")),
        ("adult", adult[ADULT]),
        ("largest", sample("largest")),
    ):
        question.save(tmp_path / f"{name}.json")
    return write(tmp_path, {"assignment.toml": LAB}) / "assignment.toml"


def in_class(members):
    return f"public class Question {{\n{members}\n}}\n"


def canvas_download():
    """Canvas has numbered each student's second Question.java. Every tenth student has the boundary wrong."""
    files = {}
    for user in range(1001, 1198):
        prefix = f"student{chr(97 + user % 26)}{'_LATE' * (user in (1001, 1002))}_{user}_{user}"
        files[f"{prefix}1_Question.java"] = in_class(LARGER)
        files[f"{prefix}2_Question-1.java"] = in_class(ADULT if user % 10 else OFF_BY_ONE)
        files[f"{prefix}3_lab.py"] = LARGEST
    files["teamred_1198_11981_lab3.zip"] = zipped(
        {"src/Lab.java": f"class Lab {{ {LARGER}\n{ADULT} }}", "src/a.py": LARGEST}
    )
    files["unreadable_1199_11991_lab3.rar"] = "Rar!"
    files["partial_1200_12001_lab.py"] = LARGEST
    return zipped(files)


def grades(out):
    return {line[1]: float(line[-1]) for line in table(out / "canvas.csv")[2:]}


def test_from_canvas_and_back(lab, adult, tmp_path):
    adult[OFF_BY_ONE].save(tmp_path / "adult.json")
    download, out = write(tmp_path, {"submissions.zip": canvas_download()}) / "submissions.zip", tmp_path / "out"
    decisions = ",,late-penalty,20%,\n1002,,extension,,ill\n1003,adult,override,1.5,seen in person\n"
    write(out, {"decisions.csv": f"id,question,decision,value,note\n{decisions}"})
    first = regrade(lab, download, out, workers=1)
    assert (first.verdicts.total(), first.verdicts["error"], first.gone, first.unmatched) == (600, 3, None, [])
    assert table(out / "canvas.csv")[1][-1] == "10.0" and grades(out)["1010"] == 10
    before = grades(out)

    adult[ADULT].save(tmp_path / "adult.json")
    second = regrade(lab, download, out, workers=1)
    after = grades(out)
    assert second.graded == 3
    assert {(row[0], row[2]) for row in table(out / "changes.csv")[1:]} == {
        (str(user), "adult") for user in range(1001, 1199)
    }
    assert {user for user in after if after[user] != before[user]} == {str(user) for user in range(1001, 1199)} - {
        "1003"
    }
    assert [after.get(user) for user in ("1001", "1002", "1003", "1004", "1198", "1199", "1200")] == [
        8,
        10,
        8.5,
        10,
        10,
        None,
        5,
    ]
    assert table(out / "totals.csv")[3] == [
        "1003",
        "studentp",
        "",
        "2.0",
        "1.5",
        "5.0",
        "8.5",
        "adult set to 1.5 points by staff (seen in person)",
    ]
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert len(archive.namelist()) == 200
        late, wrong = (
            archive.read(name).decode()
            for name in ("studentn_1001_10013_feedback.txt", "studentw_1010_10103_feedback.txt")
        )
    assert late.startswith("Lab 3: 8 out of 10\n") and "Late penalty of 20%" in late
    assert "isAdult(18)" in wrong


@pytest.mark.slow
def test_the_report(lab, tmp_path, page):
    students = {f"s{number:04}/a.java": LARGER for number in range(2000)}
    students |= {
        "java/a.java": OFF_BY_ONE,
        "kotlin/a.kt": "fun isAdult(age: Int) = 18 < age",
        "other/a.java": ADULT.replace("18", "21"),
        "<img src=x>/a.java": 'int larger(int a, int b) {\n  throw new Error("</script><img src=x>");\n}',
        "lost/a.rar": "Rar!",
    }
    regrade(lab, write(tmp_path / "class", students), out := tmp_path / "out", workers=1)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size(PHONE)
    page.goto((out / "report.html").as_uri())
    assert len(requested) == 1 and "changed since" not in page.inner_text("main > p >> nth=0")
    assert page.inner_text("#ungraded button") == "lost"
    groups = [
        each.locator("button").all_text_contents() for each in page.locator("[data-question=adult] .mistake").all()
    ]
    assert groups == [["java", "kotlin"], ["other"]]
    assert_fits(page)
    page.click("th >> text=adult")
    page.click("th >> text=adult")
    assert page.inner_text("#students tbody td >> nth=0") in ("java", "kotlin")
    page.fill("#search", "IMG")
    page.click("#students tbody tr:visible button")
    assert page.inner_text("#work mark").strip() == 'throw new Error("</script><img src=x>");'
    assert page.locator("img").count() == 0

    regrade(lab, write(tmp_path / "smaller", {"java/a.java": OFF_BY_ONE}), out, workers=1)
    page.reload()
    assert "kotlin" in page.inner_text("#gone") and "0 grades changed" in page.inner_text("main > p >> nth=0")
    assert_accessible(page)


def test_moodle_and_the_layout_for_detectors(lab, tmp_path):
    download = {
        "Zoë O'Neil_7_assignsubmission_file/a.java": f"import java.util.*;\n{LARGER}",
        "Red_8_assignsubmission_file/a.py": LARGEST,
        "Gone_99_assignsubmission_file/a.py": LARGEST,
    }
    worksheet = """Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 7,Zoë O'Neil,,,"20,00",-,
Participant 8,Not In Red,,,"20,00",-,
Participant 9,In Red,Red,,"20,00",-,Good work
"""
    write(tmp_path, {"sheet.csv": worksheet})
    done = regrade(
        lab,
        write(tmp_path / "class", download),
        out := tmp_path / "out",
        workers=1,
        worksheet=tmp_path / "sheet.csv",
        similarity=True,
    )
    _, own, stranger, member = table(out / "moodle.csv")
    assert (own[3], own[5], stranger[3], member[3], member[6]) == ("4,00", "-", "", "10,00", "Good work")
    assert own[6].startswith("Lab 3: 4 out of 20<br>") and done.unmatched == ["The worksheet has no line for 99."]
    assert zipfile.ZipFile(out / "feedback.zip").namelist() == [
        "Zoë O Neil_7_assignsubmission_file_/feedback.txt",
        "In Red_9_assignsubmission_file_/feedback.txt",
        "99.txt",
    ]
    root = out / "similarity" / "larger-of-two" / "java"
    assert (root / "students" / "7" / "1-a.java").read_text().startswith("import java.util.*;class Answer {")
    assert (
        all((root / line[0]).is_file() for line in table(root / "info.csv")[1:])
        and (root / "starter" / "Starter.java").is_file()
    )
    # JPlag makes two tokens of each, and needs 9 in the base code.
    assert (root / "starter" / "Padding.java").read_text().count("synchronized") >= 5


@pytest.mark.slow
def test_a_folder_of_questions_and_a_misnamed_answer(lab, tmp_path):
    students = write(
        tmp_path / "class", {"al/a.java": LARGER, "al/b.java": ADULT.replace("isAdult", "adult"), "bo.py": LARGEST}
    )
    verdicts = {}
    for given, out in (
        (lab, "lab"),
        (write(tmp_path / "bank", {each.name: each.read_bytes() for each in tmp_path.glob("*.json")}), "all"),
    ):
        regrade(given, students, tmp_path / out, workers=1)
        verdicts[out] = {
            (each["id"], each["question"]): each["message"]
            for each in map(json.loads, (tmp_path / out / "results.jsonl").open())
        }
    assert len(verdicts["lab"]) == 6 and "Found:    boolean adult(int)" in verdicts["lab"]["al", "adult"]
    assert list(verdicts["all"]) == [("al", "larger-of-two"), ("bo", "largest")]


def test_a_program_among_the_answers_to_other_questions(make, sample, tmp_path):
    code = "@C\ndef main() -> None:\n    print(2 * int(input()))"
    make(None, files={"question.py": control("Read a number, and print its double.", code)}).save(tmp_path / "p.json")
    sample("largest").save(tmp_path / "largest.json")
    listing = 'title = "Lab"\nquestions = [{question = "p.json", points = 1}, {question = "largest.json", points = 2}]'
    script, trial = "n = int(input())\nprint(n + n)\n", "print(largest([1]))\n"
    students = {
        "named/test.py": script, "named/z.py": LARGEST + trial,
        "unnamed/q1.py": script, "unnamed/q2.py": LARGEST + trial,
        "together/lab.py": LARGEST + script,
        "broken/test.py": script, "broken/z.py": LARGEST.replace(":", ""),
        "notebook/test.py": script, "notebook/lab.ipynb": "{}",
        "partial/z.py": LARGEST + trial,
    }  # fmt: skip
    regrade(
        write(tmp_path, {"assignment.toml": listing}), write(tmp_path / "class", students), tmp_path / "out", workers=1
    )
    assert {line[0]: line[-2] and float(line[-2]) for line in table(tmp_path / "out" / "totals.csv")[1:]} == {
        "named": 3, "unnamed": 3, "together": 3, "broken": 1, "notebook": "", "partial": 2,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        ("ID;Question;Decision;Value\r\nAL;;Override;7,5\r\n;;;\r\n", 7.5),
        ('sep=;\nid; decision; value\nal; override; "7,5"\n', 7.5),
        ("id,decision,value\nal,late penalty,0.5\n", 1.5),
        ("id,question,decision,value\nal,largest,override,50 %\nal,,late-penalty,100\n", 0),
        ("id,decision,value\nal,override,lots\n", r"decisions.csv:2: the value must be"),
        ("id,decision,value\nal,override,7,5\n", r":2: it has more cells"),
        ("id,decision,value\nal,override,1\n\nal,override,2\n", r":4: line 2 has decided"),
        ("id,question,decision,value\nal,none,override,1\n", r"must be one of larger-of-two, adult"),
        ("id,question,decision,value\nal,adult,override,30\n", r":2: full marks are 3\. If you mean extra credit"),
        ("id,decision,value\nal,override,110%\n", 11),
        ("id,decision,value\n,deadline,2026-11-01 23:59\n", r":2: a deadline needs .* the offset from UTC"),
        ("al,override,1\n", r":1: the first line must name"),
    ],
)
def test_decisions_as_people_type_them(lab, tmp_path, lines, outcome):
    students, out = (
        write(tmp_path / "class", {"al/notes.py": "x = 1"}),
        write(tmp_path / "out", {"decisions.csv": lines.encode("utf-8-sig")}),
    )
    if isinstance(outcome, str):
        with pytest.raises(QuestionerError, match=outcome):
            regrade(lab, students, out, workers=1)
    else:
        write(students, {"al/a.java": LARGER} if outcome == 1.5 else {})
        regrade(lab, students, out, workers=1)
        assert float(table(out / "totals.csv")[1][-2]) == outcome


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("points = 2", "point = 2", "points` is required"),
        ("adult.json", "none.json", "there is no none.json"),
        ("adult.json", "larger.json", "two of the questions"),
        ('"Lab 3"', "Lab 3", "line 1"),
    ],
)
def test_a_faulty_assignment(lab, tmp_path, right, wrong, message):
    lab.write_text(LAB.replace(right, wrong))
    with pytest.raises(QuestionerError, match=message):
        regrade(lab, write(tmp_path / "class", {"al.java": LARGER}), tmp_path / "out")


def test_one_gradescope_package(lab, tmp_path):
    assert run("export", "gradescope", lab, "--out", tmp_path / "upload.zip").returncode == 0
    zipfile.ZipFile(tmp_path / "upload.zip").extractall(tmp_path / "source")
    assert "bubblewrap" not in (tmp_path / "source" / "setup.sh").read_text()
    write(tmp_path / "submission", {"A.java": LARGER, "lab.py": LARGEST})
    platforms.gradescope(tmp_path)
    report = json.loads((tmp_path / "results" / "results.json").read_text())
    assert (report["score"], [(each["score"], each["max_score"]) for each in report["tests"]]) == (
        7,
        [(2, 2), (0, 3), (5, 5)],
    )
