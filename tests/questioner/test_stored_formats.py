"""What users stored opens in every later release. Never remake these fixtures: add those of a new version."""

import csv
import json
import shutil

import pytest

import questioner
from questioner.model import learned, migration
from questioner.model.question import loads
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format_1"
RIGHT = "int larger(int a, int b) { return Math.max(a, b); }"
WORKERS = """public abstract class Worker { public abstract int pay(); public int bonus() { return pay() / 10; } }
class Hourly extends Worker {
  private int pay; public Hourly(int n) { pay = 15 * n; } public int pay() { return pay; }
}"""
HEIGHT = "int height(Tree t) { return t == null ? 0 : 1 + Math.max(height(t.left), height(t.right)); }"
COUNT = "int countMatching(List<String> a, Predicate<String> p) { return (int) a.stream().filter(p).count(); }"


def test_a_built_question(grader):
    question = questioner.load(FIXTURES / "larger-of-two.json")
    assert [grader.grade(question, source).verdict for source in (RIGHT, RIGHT.replace("max", "min"))] == [
        "correct",
        "incorrect",
    ]
    assert (
        grader.grade_tests(question, "void test() { assert larger(1, 2) == 2 && larger(3, 1) == 3; }").verdict
        == "correct"
    )


def test_learned_inputs():
    question = questioner.load(FIXTURES / "larger-of-two.json")
    ((_, case),) = learned.read_cases((FIXTURES / "Question.learned").read_text(), question)
    assert [value.atom for value in case.steps[0].arguments] == [3, 4]


def test_regrade_results(tmp_path):
    shutil.copy(FIXTURES / "results.sqlite", tmp_path)
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ada.java").write_text(RIGHT)
    questioner.regrade(FIXTURES / "larger-of-two.json", tmp_path / "class", tmp_path, workers=1)
    (change,) = csv.DictReader((tmp_path / "changes.csv").read_text("utf-8-sig").splitlines())
    assert (change["id"], change["old_verdict"], change["new_verdict"]) == ("ada", "incorrect", "correct")


@pytest.mark.parametrize(
    ("name", "right", "mistake"),
    [
        ("workers", WORKERS, ("/ 10", "/ 9")),
        ("tree-height", HEIGHT, ("max", "min")),
        ("count-matching", COUNT, ("filter", "takeWhile")),
    ],
)  # fmt: skip
def test_a_question_of_format_2(grader, name, right, mistake):
    question = questioner.load(FIXTURES.with_name("format_2") / f"{name}.json")
    assert question.domain.sentences
    assert [grader.grade(question, each).verdict for each in (right, right.replace(*mistake))] == [
        "correct",
        "incorrect",
    ]


def test_a_python_question_of_format_3(grader):
    question = questioner.load(FIXTURES.with_name("format_3") / "largest.json")
    answers = (f"def largest(values):\n    return {each}(values)\n" for each in ("max", "min"))
    assert [grader.grade(question, each).verdict for each in answers] == ["correct", "incorrect"]


def test_the_prompts_of_format_4(grader):
    question = questioner.load(FIXTURES.with_name("format_4") / "fare.json")
    source = "age = int(input())\nassert 1 <= age <= 99\nprint((3 if age {} 16 else 6) + {{'y': 2, 'n': 0}}[input()])\n"
    assert [grader.grade(question, source.format(each)).verdict for each in ("<", "<=")] == ["correct", "incorrect"]


def test_weights_and_counts_of_format_3(grader):
    question = questioner.load(FIXTURES.with_name("format_3") / "marker.json")
    source = """class Marker {
      static int find(String row) { return row.lastIndexOf('S'); }
      static int after(String row) { return row.length(); }
    }"""
    parts = grader.grade(question, source).parts
    assert [(each.name, each.status, each.weight) for each in parts] == [("find", "passed", 3), ("after", "failed", 1)]


def test_the_doubts_and_samples_of_format_5(grader):
    question = questioner.load(FIXTURES.with_name("format_5") / "stars.json")
    source = 'String stars(String name, int n) { return name + "*".repeat(n); }'
    right, wrong = (grader.grade(question, each) for each in (source, source.replace('"*"', '"+"')))
    assert (right.verdict, [each.doubt for each in right.findings]) == ("correct", ["stars-negative"])
    assert wrong.failure.calls == ('stars("Ada", 1)',)


def test_the_dates_decimals_and_strategy_of_format_5(grader):
    question = questioner.load(FIXTURES.with_name("format_5") / "fee.json")
    source = "def fee(rate, due, code): return len(code) + due.day * rate"
    right, wrong = (grader.grade(question, each) for each in (source, source.replace("day", "month")))
    assert (right.verdict, wrong.verdict) == ("correct", "incorrect")
    assert wrong.failure.calls[0].startswith('fee(Decimal("') and 'date.fromisoformat("' in wrong.failure.calls[0]


def test_learned_dates_and_decimals():
    folder = FIXTURES.with_name("format_5")
    question = questioner.load(folder / "fee.json")
    ((_, case),) = learned.read_cases((folder / "fee.learned").read_text(), question)
    assert [value.atom for value in case.steps[0].arguments[:2]] == ["decimal.Decimal", "datetime.date"]
    assert case == question.plan[0]


def test_a_call_that_must_succeed_becomes_a_ruling():
    content = json.loads((FIXTURES.with_name("format_3") / "marker.json").read_text())["question"]
    content["interface"]["operations"][1]["must_succeed"] = True
    question = questioner.Question.model_validate(migration.migrated(content, ""))
    hooks = question.interface.hooks(question.domain, common_has_statics=False)
    assert [each.must_succeed for each in hooks.operations] == [False, True]


@pytest.mark.parametrize("path", sorted(FIXTURES.parent.glob("format_*/*.json")), ids=lambda path: path.stem)
def test_it_keeps_its_hash_and_is_saved_as_it_came(path):
    question, text = questioner.load(path), path.read_text()
    assert (question.hash, question.to_json()) == (json.loads(text)["hash"], text)
    changed = question.model_copy(update={"slug": "other"})
    assert loads(changed.to_json(), "changed") == changed


def test_one_that_an_earlier_release_saved_again_under_its_own_number():
    path = FIXTURES / "larger-of-two.json"
    assert loads(path.read_text().replace('"format":1', '"format":5', 1), "exported") == questioner.load(path)


def test_the_digest_and_hidden_helper_of_format_6(grader):
    question = questioner.load(FIXTURES.with_name("format_6") / "triple.json")
    answers = (f"def triple(n): return {each}" for each in ("twice(n) + n", "thrice(n)"))
    assert (question.python, bool(question.digest)) == ((3, 11), True)
    sources = question.sources
    lines = sources.files[sources.control].split("\n")
    lines.insert(sources.description_line - 1, "# only-inputs: n >= 0")
    rebuilt = grader.rebuild(question, {sources.control: "\n".join(lines)}).report
    assert question.author_tests.tests and rebuilt.ok and "`n >= 0`." in rebuilt.domain
    assert [grader.grade(question, each).verdict for each in answers] == ["correct", "incorrect"]
