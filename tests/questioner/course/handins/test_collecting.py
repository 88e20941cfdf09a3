"""One student's files: what can be read is graded, and the rest has no score."""

import cProfile
import gzip
import tarfile

import pytest

from questioner.course.assignments import QuestionAssignment, Ungradable
from questioner.course.handins import unpacking
from questioner.course.handins.collecting import collect, collect_each, collect_path
from questioner.course.handins.text_boxes import code_in
from questioner.course.rosters import read_roster
from tests.questioner.course.regrading.support import tarred, texts, write, zipped

A = {"A.java": "a"}
RIGHT = "int larger(int a, int b) { return Math.max(a, b); }"


def uploaded(tmp_path, files, assignment):
    """What is graded of one student's uploads to Canvas, made in this order."""
    names = {f"doe_42_{900 + n}_{name}": content for n, (name, content) in enumerate(files.items())}
    (entry,) = read_roster(write(tmp_path / "class", names), "canvas").entries
    return texts(entry, assignment)


@pytest.mark.parametrize(
    "files",
    [
        {"hw.tar": tarred(A)},
        {"hw.TGZ": tarred(A, "gz")},
        {"hw.tar.bz2": tarred(A, "bz2")},
        {"hw.tar.xz": tarred(A, "xz")},
        {"hw.tar.gz": tarred(A)},
        {"hw.jar": zipped({**A, "A.class": ""})},
        {"A.java.gz": gzip.compress(b"a")},
        {"hw.zip": zipped({"hw/inner.zip": zipped({"last.tgz": tarred(A, "gz")}), "report.pdf": ""})},
        {"hw.zip": zipped({**A, "backup.zip": zipped({"A.java": "old"}), "lib/sources.jar": zipped({"B.java": "b"})})},
        {**A, "hw.zip": zipped(A), "notes.rar": ""},
    ],
    ids=lambda files: " ".join(files),
)
def test_archives_are_read(larger, tmp_path, files):
    assert collect_path(write(tmp_path, files), larger).files == {"A.java": b"a"}


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("hw.rar", "Rar!", "hw.rar"),
        ("hw.7z", "7z", "hw.7z"),
        ("A.java.gz", "?", "A.java.gz"),
        ("hw.pdf", "%PDF", "hw.pdf"),
        ("hw.docx", zipped({}), "hw.docx"),
        ("hw.bin", b"\1\0\2", "hw.bin"),
        ("hw.jar", zipped({"A.class": ""}), "A.class in hw.jar"),
        ("hw.zip", zipped(A)[:-9], "hw.zip"),
        ("hw.tgz", tarred(A, "gz")[:-20], "hw.tgz"),
        ("hw.tar", tarred({**A, "B.java": "b"})[:1100], "hw.tar"),
        ("hw.zip", zipped({"b.rar": ""}), "b.rar in hw.zip"),
        (
            "hw.zip",
            zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped(A)})})}),
            "d.zip in c.zip in b.zip in hw.zip",
        ),
        ("hw.zip", zipped({"a/" * 100 + "A.java": "a"}), "hw.zip"),
        ("hw.tar", tarred({"a" * 20_000: ""}), "hw.tar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_has_no_score_and_is_named(larger, tmp_path, name, content, named):
    with pytest.raises(Ungradable, match=named) as refusal:
        collect_path(write(tmp_path, {name: content}) / name, larger)
    assert (refusal.value.result["verdict"], refusal.value.result["score"]) == ("error", None)


def test_archives_expand_only_so_far(larger, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "_MOST_ARCHIVE_BYTES", 1 << 20)
    with pytest.raises(Ungradable, match=r"hw\.tgz cannot be read: it is over the limit of 1 MB"):
        collect_path(write(tmp_path, {"hw.tgz": tarred({**A, "video": bytes(2 << 20)}, "gz")}), larger)


def test_links_in_a_tar_lead_nowhere(larger, tmp_path):
    secret = write(tmp_path, {"Secret.java": "secret"}) / "Secret.java"
    for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE):
        with tarfile.open(tmp_path / "hw.tar", "w") as archive:
            link = tarfile.TarInfo("A.java")
            link.type, link.linkname = kind, str(secret)
            archive.addfile(link)
        with pytest.raises(Ungradable, match=r"A\.java in hw\.tar"):
            collect_path(tmp_path / "hw.tar", larger)


def test_a_project_keeps_all_its_own_sources_and_none_of_its_tools(larger, tmp_path):
    own = {f"src/build/Lab{n}.java": "" for n in range(200)}
    tools = {f"{folder}/Made{n}.java": "" for folder in (".gradle", "node_modules", "build") for n in range(700)}
    write(tmp_path, {"hw.zip": zipped({**own, **tools, "build.gradle": ""})})
    assert collect_path(tmp_path / "hw.zip", larger).files.keys() == own.keys()


def test_a_failure_that_an_unread_file_could_explain_has_no_score(larger, grader, tmp_path):
    def verdict(name, files):
        return larger.result(collect_path(write(tmp_path / name, files), larger), grader).verdict

    assert verdict("right", {"A.java": RIGHT, "more.rar": ""}) == "correct"
    assert verdict("wrong", {"A.java": RIGHT.replace("max", "min"), "more.rar": ""}) == "incorrect"
    assert verdict("partial", {"A.java": RIGHT.replace("Math", "Helper"), "more.rar": ""}) == "error"
    assert verdict("broken", {"A.java": RIGHT.replace("Math", "Helper"), "report.pdf": ""}) == "compile_error"


def test_a_homework_that_was_not_read_has_no_score(homework_running, grader, tmp_path):
    homework = homework_running("test -s count.py")

    def verdict(name, files):
        return homework.mark(collect_path(write(tmp_path / name, files), homework), grader)["verdict"]

    assert verdict("tar", {"hw.tgz": tarred({"count.py": "x"}, "gz")}) == "correct"
    assert verdict("wrong", {"count.py": "", "notes.rar": ""}) == "incorrect"
    assert verdict("rar", {"hw.rar": ""}) == verdict("pdf", {"hw.pdf": ""}) == "error"
    assert verdict("long", {"hw.zip": zipped({"x" * 300: ""})}) == "error"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<h1>Lab: Jane</h1><div><p>if (a &lt; b) { // so</p><p>&nbsp; f();<br>}</p></div>",
            "if (a < b) { // so\n  f();\n}",
        ),
        (
            "<p>Here it is:</p><pre><span>int</span> a;</pre><pre>int b;<br>int c;</pre><p>Thanks</p>",
            "int a;\nint b;\nint c;",
        ),
        ("<p>a<![b]>c</p>", "ac"),
    ],
)
def test_code_in_a_text_box(body, expected):
    assert code_in(f"<html><head><title>Lab: Jane</title></head><body>{body}</body></html>".encode()) == expected


@pytest.mark.parametrize(("typed", "verdict"), [(RIGHT, "correct"), ("It is in my repository.", "error")])
def test_a_text_box_is_graded_if_it_holds_code(larger, grader, tmp_path, typed, verdict):
    (entry,) = read_roster(write(tmp_path, {"doe_42_text.html": f"<p>{typed}</p>"})).entries
    assert larger.result(collect(entry, larger), grader).verdict == verdict


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"Q-9.java": "class Q {}", "Q-10.java": "class Q { }"}, {"Q.java": "class Q { }"}),
        ({"lab-1.java": "class Q {}", "lab-2.java": "class Q { }"}, {"lab.java": "class Q { }"}),
        (
            {"part-1.java": "class A {}", "part-2.java": "class B {}"},
            {"part-1.java": "class A {}", "part-2.java": "class B {}"},
        ),
        ({"lab.kt": "fun a()", "lab-1.kt": "fun b()"}, {"lab.kt": "fun a()", "lab-1.kt": "fun b()"}),
        ({"part-1.zip": zipped(A), "part-2.zip": zipped({"B.java": "b"})}, {"A.java": "a", "B.java": "b"}),
        ({"hw.zip": zipped({**A, "Gone.java": ""}), "hw-1.zip": zipped({"A.java": "new"})}, {"A.java": "new"}),
        ({"part-1.zip": zipped(A), "part-2.zip": zipped({"A.java": "other"})}, "error"),
    ],
)
def test_a_numbered_upload_replaces_only_a_version_of_itself(larger, tmp_path, files, expected):
    assert uploaded(tmp_path, files, larger) == expected


@pytest.mark.parametrize(
    ("command", "files", "expected"),
    [
        ("python3 lab-1.py", {"lab-1.py": "a"}, {"lab-1.py": "a"}),
        ("python3 *.py", {"lab-1.py": "a"}, {"lab-1.py": "a"}),
        ("python3 lab-1.py", {"lab-1-2.py": "a"}, {"lab-1.py": "a"}),
        ("python3 /repo/count.py", {"count-1-1.py": "a"}, {"count.py": "a"}),
        ("python3 count.py", {"count (1).py": "a"}, {"count.py": "a"}),
        ("python3 count.py", {"count.py": "old", "count-1.py": "new"}, {"count.py": "new"}),
        (
            "python3 count.py",
            {"count.py": "import util", "util-3.py": "u"},
            {"count.py": "import util", "util.py": "u"},
        ),
        ("wc input.txt", {"input.txt": "a", "input-1.txt": "b"}, {"input.txt": "a", "input-1.txt": "b"}),
        ("javac *.java", {"Main-1.java": "public class Main {}"}, {"Main.java": "public class Main {}"}),
        ("tar xf hw.tar", {"hw-1.tar": "packed"}, {"hw.tar": "packed"}),
    ],
)
def test_a_homeworks_file_is_renamed_only_to_a_name_in_use(homework_running, tmp_path, command, files, expected):
    assert uploaded(tmp_path, files, homework_running(command)) == expected


@pytest.mark.parametrize("code", [RIGHT, "int other() { return 1; }"])
def test_matching_grows_no_faster_than_the_questions(larger, tmp_path, code):
    (entry,) = read_roster(write(tmp_path, {"al.java": code})).entries

    def calls(count):
        questions = [larger.question.model_copy(update={"slug": f"q{number}"}) for number in range(count)]
        with cProfile.Profile() as profile:
            assert len(collect_each(entry, list(map(QuestionAssignment, questions)), questions)) == count
        return sum(each.callcount for each in profile.getstats())

    calls(2)  # For what is imported on first use.
    assert calls(200) <= 10 * calls(20)
