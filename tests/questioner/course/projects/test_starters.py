"""A starter fails as it is handed out, passes once it is solved, and is a hand-in."""

import shutil
import subprocess
import sys

import pytest

import questioner
from questioner.course.labs import open_lab
from questioner.course.projects.starters import export_starters
from questioner.model.languages import language_of
from tests.questioner.course.regrading.support import by_column, write, zipped
from tests.support import CORRECT, KOTLIN_API, SAMPLES, mostly_slow, run

MAVEN = ["mvn", "--batch-mode", "--quiet", "test"]
PYTEST = [sys.executable, "-B", "-m", "pytest", "--disable-plugin-autoload"]


def outcome(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout


@pytest.mark.parametrize(
    ("name", "language", "command", "file"),
    [
        pytest.param("bank_account", "java", MAVEN, "src/main/java/Account.java", marks=pytest.mark.installs),
        pytest.param("bank_account", "kotlin", MAVEN, "src/main/kotlin/Account.kt", marks=pytest.mark.installs),
        ("largest", "python", PYTEST, "largest.py"),
    ],
)
def test_from_handing_out_to_regrading(sample, tmp_path, name, language, command, file):
    question, project = sample(name), tmp_path / "project"
    question.save(tmp_path / "q.json")
    assert run("export", "starter", tmp_path / "q.json", "--language", language, "--out", project).returncode == 0
    status, output = outcome(command, project)
    assert status == 1 and ("Write this" in output or "1 failed" in output), output
    shutil.make_archive(tmp_path / "class" / "unsolved", "zip", project)
    (project / file).write_text(question.tracks[language].solutions[0])
    status, output = outcome(command, project)
    assert status == 0, output
    shutil.make_archive(tmp_path / "class" / "solved", "zip", project)
    questioner.regrade(question, tmp_path / "class", tmp_path / "out", workers=1)
    assert by_column(tmp_path / "out" / "grades.csv", "verdict") == ["correct", "incorrect"]


@pytest.mark.parametrize("name", mostly_slow(sorted(each.name for each in SAMPLES.iterdir() if each.is_dir()), every=6))
def test_each_sample_has_code_that_compiles_and_is_no_solution(sample, grader, name):
    question = sample(name)
    for language in question.tracks:
        starter = grader.starter(question, language)
        own = {file: text for file, text in starter.code.items() if language_of(file) == language}
        result = grader.grade(question, own, language)
        assert result.verdict in ("incorrect", "constraint_failed"), (own, result.message)
        assert "questioner" not in "".join([*starter.code.values(), *starter.tests.values()])


def test_stubs_hold_none_of_the_solution(make, grader):
    code = """class Vault(private val code: Int) { // The secret is here.
      private val secret = code * 31
      val isOpen get() = secret == 0
      fun opens(guess: Int) = guess * 31 == secret
      companion object { fun empty() = Vault(0) }
    }"""
    text = "Write a class `Vault`, with `isOpen`, `opens` and `empty`."
    question = make(None, files={"Vault.kt": f"{KOTLIN_API}\n/* {text} */ @{CORRECT}\n{code}"})
    (stub,) = grader.starter(question, "kotlin").code.values()
    assert "secret" not in stub and "31" not in stub
    assert grader.grade(question, stub, "kotlin").verdict == "incorrect"


def test_hidden_inputs_stay_hidden_and_public_tests_are_not_enough(make, grader):
    tests = """import org.junit.jupiter.api.*; class T {
      @Test void a() { Assertions.assertEquals(42, Question.twice(21)); }
      @Test @Tag("hidden") void b() { Assertions.assertEquals(9422, Question.twice(4711)); }
    }"""
    question = make("static int twice(int n) { return 2 * n; }", marks="@Wrap", files={"T.java": tests})
    (public,) = grader.starter(question, "java").tests.values()
    assert "assertEquals(42, Question.twice(21));" in public and "4711" not in public
    assert grader.grade(question, "int twice(int n) { return 42; }").score < 0.5


def test_a_project_is_never_written_over(sample, tmp_path):
    with pytest.raises(questioner.QuestionerError, match="exists already"):
        export_starters(open_lab(sample("largest"), None), write(tmp_path, {"mine.py": ""}), None, None)


@pytest.mark.parametrize(
    "language", [*(pytest.param(it, marks=pytest.mark.installs) for it in ("java", "kotlin")), "python"]
)
def test_a_new_bank_builds(builder, tmp_path, language):
    assert run("new", tmp_path / "bank", "--bank", "--language", language).returncode == 0
    if language != "python":
        assert run("new", tmp_path / f"bank/src/main/{language}/second", "--language", language).returncode == 0
        status, output = outcome(MAVEN, tmp_path / "bank")
        assert status == 0, output
    builds = list(builder.build_all(builder.find([tmp_path / "bank"])))
    assert [each.report.ok for each in builds] == [True] * (1 if language == "python" else 2)
    assert "questioner build" in (tmp_path / "bank/.github/workflows/build.yml").read_text()


@pytest.fixture
def exam(sample, tmp_path):
    for name in ("three_ints", "larger_of_two"):
        sample(name).save(tmp_path / f"{name}.json")
    listing = (
        'title = "Exam"\nsecret = "open sesame"\n[[questions]]\npool = ["three_ints.json", "larger_of_two.json"]\n'
    )
    return write(tmp_path, {"assignment.toml": listing + "points = 10\n"}) / "assignment.toml"


def test_each_student_is_graded_on_their_own_variant(exam, sample, tmp_path):
    ids = [f"s{number}" for number in range(8)]
    write(tmp_path, {"ids.csv": "Name,ID\n" + "".join(f"x,{each.upper()}\n" for each in ids)})
    done = run("export", "starter", exam, "--students", tmp_path / "ids.csv", "--out", tmp_path / "starters")
    assert done.returncode == 0, done.stderr
    given = dict(zip(ids, by_column(tmp_path / "starters" / "variants.csv", "questions"), strict=True))
    answers = {each.slug: each.tracks["java"].solutions[0] for each in map(sample, ("three_ints", "larger_of_two"))}
    assert set(given.values()) == set(answers)
    assert (
        sample("three_ints").name
        in (
            tmp_path / "starters" / min(ids, key=lambda it: given[it] != "three-ints").upper() / "README.md"
        ).read_text()
    )
    handins = {f"{id_}.zip": zipped({"A.java": answers[slug]}) for id_, slug in given.items()}
    handins["s7.zip"] = zipped({"A.java": answers[min(answers.keys() - {given["s7"]})]})
    questioner.regrade(exam, write(tmp_path / "class", handins), tmp_path / "out", workers=1)
    assert by_column(tmp_path / "out" / "canvas.csv", "Exam")[0] == "10.0"
    assert by_column(tmp_path / "out" / "totals.csv", "total") == ["10.0"] * 7 + [""]


@pytest.mark.parametrize(
    ("change", "words"),
    [(('secret = "open sesame"', ""), "needs a `secret`"), (("points", 'question = "a"\npoints'), "either")],
)
def test_a_faulty_pool(exam, change, words):
    exam.write_text(exam.read_text().replace(*change))
    with pytest.raises(questioner.QuestionerError, match=words):
        open_lab(exam, None)
