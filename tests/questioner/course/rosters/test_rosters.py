"""Who handed in what: no two students are merged, and none is lost."""

import json

import pytest

from questioner import QuestionerError
from questioner.course.rosters import read_roster
from tests.questioner.course.regrading.support import tarred, texts, write, zipped

UUID = "0b0e4c3e-1111-2222-3333-444455556666"
METADATA = "submission_metadata.yml"


def named(tmp_path, names):
    return write(tmp_path / "class", dict.fromkeys(names, "code"))


def ids(path, format=None):
    roster = read_roster(path, format)
    return roster.format, [entry.student.id for entry in roster.entries]


@pytest.mark.parametrize("packing", ["folder", "zip", "tar.gz"])
@pytest.mark.parametrize(
    ("format", "files", "expected"),
    [
        (
            "canvas",
            {
                "doejane_LATE_42_907_Main-1.java": "new",
                "doejane_42_900_Main.java": "old",
                "doejane_LATE_42_908_Util.java": "util",
                f"mun\u0303oz_jose_7_1_a-{UUID}.java": "x",
                "__MACOSX/._a": "",
                "roe_8_text.html": "<p>typed</p>",
                "poe_9_link.html": "<a>here</a>",
                "LATE_anon_aB3x_5_A.kt": "k",
            },
            {
                ("42", "doejane", True): {"Main.java": "new", "Util.java": "util"},
                ("7", "muñoz_jose", False): {"a.java": "x"},
                ("8", "roe", False): {"typed": "typed"},
                ("9", "poe", False): "error",
                ("aB3x", "anon", True): {"A.kt": "k"},
            },
        ),
        (
            "moodle",
            {
                "Zoë Ng_31_assignsubmission_file_/src/A.java": "a",
                "Zoë Ng_31_assignsubmission_onlinetext_/onlinetext.html": "<p>See the file.</p>",
                "Li Wu_32_assignsubmission_file_B.java": "b",
                "Al_33_assignsubmission_file/hw.zip": zipped({"../../C.java": "c"}),
                "Li Wu_34_assignsubmission_onlinetext_onlinetext.html": "<p>d</p>",
                "Team 1_7_assignsubmission_file/E.java": "e",
                "Default group_assignsubmission_file/F.java": "f",
            },
            {
                ("31", "Zoë Ng", False): {"src/A.java": "a"},
                ("32", "Li Wu", False): {"B.java": "b"},
                ("33", "Al", False): {"C.java": "c"},
                ("34", "Li Wu", False): {"typed": "d"},
                ("7", "Team 1", False): {"E.java": "e"},
                ("Default group", "Default group", False): {"F.java": "f"},
            },
        ),
        (
            "gradescope",
            {
                f"export/{METADATA}": (
                    "submission_1:\n"
                    "  :submitters:\n"
                    "  - :name: Ann\n"
                    "    :sid: 007\n"
                    "  - :name: Bo\n"
                    "    :email: bo@example.edu\n"
                    "submission_2:\n"
                    "  :submitters:\n"
                    "  - :name: Cy\n"
                    "    :sid: '9'\n"
                ),
                "export/submission_1/A.java": "a",
                "export/di/A.java": "d",
            },
            {
                ("007", "Ann", False): {"A.java": "a"},
                ("bo@example.edu", "Bo", False): {"A.java": "a"},
                ("9", "Cy", False): "error",
                ("di", None, False): "error",
            },
        ),
        (
            "folder",
            {
                "ann.lee.java": "a",
                "bo/B.java": "b",
                "bo/notes.pdf": "",
                "cy.zip": "no zip",
                "di.zip": zipped({"D.java": " " * 17_000_000}),
                "ed.tar.gz": tarred({"E.java": "e"}, "gz"),
                "flo.txt": "f",
            },
            {
                ("ann.lee", None, False): {"ann.lee.java": "a"},
                ("bo", None, False): {"B.java": "b"},
                ("cy", None, False): "error",
                ("di", None, False): "limit_exceeded",
                ("ed", None, False): {"E.java": "e"},
                ("flo", None, False): {"flo.txt": "f"},
            },
        ),
    ],
    ids=["canvas", "moodle", "gradescope", "folder"],
)
def test_exports_are_read_as_downloaded(larger, tmp_path, format, files, expected, packing):
    if packing == "folder":
        source = write(tmp_path / "download", files)
    else:
        (source := tmp_path / f"download.{packing}").write_bytes(
            zipped(files) if packing == "zip" else tarred(files, "gz")
        )
    roster = read_roster(source)
    assert roster.format == format
    assert {entry.student[:3]: texts(entry, larger) for entry in roster.entries} == expected


@pytest.mark.parametrize(
    ("names", "format", "expected"),
    [
        (["doe_jane200_question_77_900_A.java", "roe_al201_question_77_901_A.java"], "canvas", ["200", "201"]),
        (["doe_jane200_question_77_900_A.java", "doe_jane200_question_77_901_B.java"], "canvas", ["200"]),
        (["blue_1_102_5002_A.java", "red_1_101_5001_A.java"], "canvas-groups", ["102", "101"]),
        (["team_1_101_5001_A.java", "team_2_102_5002_A.java"], "canvas-groups", ["101", "102"]),
        (["team_1_101_text.html", "team_2_102_text.html"], "canvas-groups", ["101", "102"]),
        (
            ["green_102_5002_A.java", "red_1_101_5001_A.java", "red_2_LATE_103_5003_A.java"],
            "canvas",
            ["102", "101", "103"],
        ),
        (["doe_42_907_20261234_hw.zip", "roe_43_908_hw.zip"], "canvas", ["42", "43"]),
        (["doe_42_907_hw.zip", "doe_42_907_hw/A.java", "roe_43_908_hw.zip"], "canvas", ["42", "43"]),
        (["section/doe_42_907_A.java", "section/roe_43_908_A.java"], "canvas", ["42", "43"]),
        (["cs_124_2026_alice.java", "cs_124_2026_bob.java"], "folder", ["cs_124_2026_alice", "cs_124_2026_bob"]),
        (["al_2026_1_hw.java", "bo_2026_2_hw.java"], "folder", ["al_2026_1_hw", "bo_2026_2_hw"]),
        (["al.java", "bo.java", "cy_1_2_final.java"], "folder", ["al", "bo", "cy_1_2_final"]),
        (["al/A.java", "al/B.java"], "folder", ["al"]),
    ],
)
def test_names_are_recognised(tmp_path, names, format, expected):
    assert ids(named(tmp_path, names)) == (format, expected)


@pytest.mark.parametrize(
    ("names", "readings"),
    [
        (["hw_1_1001_al.java", "hw_1_1002_bo.java"], {"folder": ["hw_1_1001_al", "hw_1_1002_bo"], "canvas": ["1"]}),
        (
            ["lab_1_1001_a.java", "lab_2_1002_a.java"],
            {"folder": ["lab_1_1001_a", "lab_2_1002_a"], "canvas": ["1", "2"]},
        ),
        (["al_71_3_a.java", "bo_72_3_a.java"], {"folder": ["al_71_3_a", "bo_72_3_a"], "canvas": ["71", "72"]}),
        (["Al_71_3_a.java", "Bo_72_4_a.java"], {"folder": ["Al_71_3_a", "Bo_72_4_a"], "canvas": ["71", "72"]}),
        (["blue_2_102_5002_A.java", "red_1_101_5001_A.java"], {"canvas": ["2", "1"], "canvas-groups": ["102", "101"]}),
        (
            ["doe_42_907_A.java", "notes.txt", "roe_43_908_A.java"],
            {"canvas": ["notes.txt", "42", "43"], "folder": ["doe_42_907_A", "notes", "roe_43_908_A"]},
        ),
        (
            ["Al_3_assignsubmission_file/A.java", "bo.java"],
            {"moodle": ["bo.java", "3"], "folder": ["Al_3_assignsubmission_file", "bo"]},
        ),
    ],
)
def test_what_is_ambiguous_is_refused_until_the_format_is_named(tmp_path, names, readings):
    source = named(tmp_path, names)
    with pytest.raises(QuestionerError) as refusal:
        read_roster(source)
    for format, expected in readings.items():
        assert f"--format {format} " in str(refusal.value)
        assert ids(source, format) == (format, expected)


def test_naming_a_format_merges_no_students(larger, tmp_path):
    source = named(tmp_path, ["blue_1_102_5002_A.java", "red_1_101_5001_A.java"])
    assert [texts(entry, larger) for entry in read_roster(source, "canvas").entries] == ["error", "error"]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_download_is_not_taken_for_one_student(tmp_path, is_zipped):
    download = dict.fromkeys(["doe_42_907_A.java", "roe_43_908_A.java"], "")
    for section in ("monday", "friday"):
        write(tmp_path, {f"{section}.zip": zipped(download)}) if is_zipped else write(tmp_path / section, download)
    with pytest.raises(QuestionerError, match=r"friday.* is itself a Canvas download"):
        read_roster(tmp_path)


@pytest.mark.parametrize(
    ("joined", "expected"),
    [
        (["lee_ann4021", "student24022"], ["4021", "student24022"]),
        (["lee_ann4021", "student_24022", "_4023"], ["4021", "student_24022", "4023"]),
        (["student14021", "student24022"], ["student14021", "student24022"]),
        (["li_wei4021", "li_wei4022", "roe_al98"], ["4021", "4022", "98"]),
        (["a97", "b98", "c99", "d96", "e100", "f101", "g102"], ["97", "98", "99", "96", "100", "101", "102"]),
    ],
)
def test_a_quiz_gives_no_grade_to_an_id_that_may_hold_some_of_the_name(tmp_path, joined, expected):
    source = named(tmp_path, [f"{each}_question_77_900{at}_A.java" for at, each in enumerate(joined)])
    entries = {entry.student.id: entry for entry in read_roster(source).entries}
    assert {id_: bool(each.problem) for id_, each in entries.items()} == {id_: id_ in joined for id_ in expected}


def test_a_renamed_quiz_upload_has_the_id_that_it_was_given(tmp_path):
    assert ids(named(tmp_path, ["lee4021_question_77_9001_A.java", "student_24022_9002_A.java"]))[1] == [
        "4021",
        "24022",
    ]


def test_a_quiz_with_several_questions_is_refused(tmp_path):
    with pytest.raises(QuestionerError, match="77 and 78"):
        ids(named(tmp_path, ["doe200_question_77_900_A.java", "doe200_question_78_901_A-1.java"]))


def test_a_link_in_place_of_a_student_is_listed_and_not_followed(larger, tmp_path):
    source = named(tmp_path, ["al.java"])
    (source / "bo").symlink_to(write(tmp_path / "elsewhere", {"B.java": "secret"}))
    (source / "cy.java").symlink_to(tmp_path / "elsewhere" / "B.java")
    assert [texts(entry, larger) for entry in read_roster(source).entries] == [{"al.java": "code"}, "error", "error"]


@pytest.mark.parametrize(
    ("sid", "expected"),
    [
        ("nullx7", "nullx7"),
        ("~x7", "~x7"),
        ("'null'", "null"),
        ("1e3", "1e3"),
        ("null", "a@b"),
        ("~", "a@b"),
        ("", "a@b"),
    ],
)
def test_gradescope_ids_stay_as_written(tmp_path, sid, expected):
    write(tmp_path, {METADATA: f"submission_1:\n  :submitters:\n  - :sid: {sid}\n    :email: a@b\n"})
    assert ids(tmp_path) == ("gradescope", [expected])


@pytest.mark.parametrize("text", ["", "- a", "a: [", "submission_1: {}\nsubmission_1: {}"])
def test_damaged_gradescope_metadata_is_refused(tmp_path, text):
    with pytest.raises(QuestionerError, match="Export the submissions again"):
        ids(write(tmp_path, {METADATA: text}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_ids(tmp_path, encoding):
    written = ['" zoe\\u0308 "', "7", "1.10", "true", '""']
    text = "".join(f'{{"id": {id_}, "source": "x"}}\r\n' for id_ in written)
    (tmp_path / "class.jsonl").write_text(text, encoding)
    assert ids(tmp_path / "class.jsonl") == ("jsonl", ["zoë", "7", "1.10", "line 4", "line 5"])


@pytest.mark.parametrize("text", ["id,source\nal,x\n", json.dumps([{"id": "al", "source": "x"}], indent=2)])
def test_a_file_that_is_not_json_lines_is_refused_whole(tmp_path, text):
    with pytest.raises(QuestionerError, match="one whole object on each line"):
        ids(write(tmp_path, {"class.json": text}) / "class.json")
