"""The manual's rules, in the real sandbox."""

import pytest

from questioner import QuestionerError
from questioner.homework import matching
from questioner.homework.outcomes import CONFIG_FAILURE

PASS, FAIL = {"cmd": ["true"]}, {"cmd": ["sh", "-c", "echo the-secret; exit 1"]}


def statuses(result):
    return {each.name: each.status for category in result.categories for each in (category, *category.tests)}


def prints(text, **fields):
    return {"output": [{"fd": 1, "compare": {"raw": text}, "sensitivity": "exact", **fields}]}


def test_category_dependencies(run_categories):
    result = run_categories({
        "early": {"dependancies": ["good"], "tests": {"a": PASS}}, "good": {}, "bad": {"tests": {"b": FAIL}},
        "runs": {"dependancies": ["good"]}, "blocked": {"dependancies": ["good", "bad"], "tests": {"c": PASS}},
        "chained": {"dependancies": ["blocked"]}, "typo": {"dependancies": ["god"]},
    })  # fmt: skip
    assert statuses(result) == dict(
        early="skipped",
        good="passed",
        bad="failed",
        b="failed",
        runs="passed",
        blocked="skipped",
        chained="skipped",
        typo="skipped",
    )
    reasons = {category.name: category.reason for category in result.for_students().categories}
    assert reasons["early"] == reasons["typo"] == CONFIG_FAILURE
    assert "bad" in reasons["blocked"]


def test_dependencies_do_not_cross_suites_or_categories(run_categories):
    result = run_categories(
        '{"homework": "h", "suites": {"s": {"a": {"tests": {"t": {"cmd": ["true"]}}}, '
        '"b": {"tests": {"u": {"cmd": ["true"], "dependancies": ["t"]}}}}, "z": {"c": {"dependancies": ["a"]}}}}'
    )
    assert statuses(result) == dict(a="passed", t="passed", b="failed", u="skipped", c="skipped")


def test_test_dependencies_and_sequential(run_categories):
    result = run_categories(
        {
            "x": {
                "tests": {
                    "a": {**PASS, "dependancies": ["b"]},
                    "b": FAIL,
                    "c": {**PASS, "dependancies": ["b"]},
                    "d": PASS,
                }
            },
            "y": {"sequential": True, "tests": {"e": PASS, "f": FAIL, "g": PASS, "h": PASS}},
        }
    )
    assert [test.status[0] for category in result.categories for test in category.tests] == list("sfsppfss")
    assert result.categories[0].tests[0].reason == CONFIG_FAILURE
    assert [test.test_number for test in result.categories[1].tests] == [5, 6, 7, 8]


def test_specific_runs_only_what_cannot_be_suppressed(run_categories):
    kept = {**PASS, "suppressible": False}
    config = {
        "build": {"tests": {"noisy": FAIL, "needed": kept}},
        "unrelated": {"tests": {"other": kept}},
        "main": {
            "dependancies": ["build"],
            "sequential": True,
            "tests": {"first": kept, "second": FAIL, "third": PASS, "fourth": kept},
        },
    }
    assert statuses(run_categories(config, specific="third")) == dict.fromkeys(
        ["build", "needed", "main", "first", "third"], "passed"
    )
    assert statuses(run_categories(config, specific="main"))["second"] == "failed"
    assert statuses(run_categories(config, specific="suite"))["main"] == "skipped"
    with pytest.raises(QuestionerError, match="Did you mean third"):
        run_categories(config, specific="thrid")


def test_visibility(run_categories):
    staff = run_categories(
        {
            name: {"visibility": name, "tests": {f"{name}-bad": FAIL, f"{name}-good": PASS}}
            for name in ("public", "private", "grouped")
        }
    )
    public, private, grouped = staff.for_students().categories
    assert staff.summary().count("the-secret\n") == 3
    assert "the-secret" in public.model_dump_json()
    assert [(test.status, test.reason, test.log) for test in private.tests] == [
        ("failed", None, None),
        ("passed", None, None),
    ]
    assert (grouped.status, grouped.tests, grouped.earned, staff.score) == ("failed", (), 0, 0.3333)


@pytest.mark.parametrize(
    ("cmd", "fields", "reason"),
    [
        ("exit 3", {"exit": 3}, None),
        ("exit 3", {}, "exited with 3"),
        ("exit 137", {"exit": 137}, None),
        ("kill -9 $$", {"exit": 137}, "signal 9"),
        ([], {}, "empty"),
        (["nothing-by-this-name"], {"exit": 1}, "Cannot run"),
        (["pwd"], prints("/\n"), None),
        (["pwd"], {"cwd": "/scratch", **prints("/scratch\n")}, None),
        (["true"], {"cwd": "/repo/none"}, "Cannot enter"),
        (["echo", "$HOME", "@a", "test://b"], prints("$HOME @a test://b\n"), None),
        (["cat"], prints(""), None),
        ("cat <&42 >&67", {"input": [{"fd": 42, "raw": "é"}], **prints("é", fd=67)}, None),
        ("cat <&3 >&3", {"input": [{"fd": 3, "raw": "x"}], **prints("x", fd=3)}, None),
        ("echo -n oops >&2", prints("oops", fd="stderr"), None),
        ("true", {"output": [{"fd": 5}]}, None),
        ("touch /scratch/a", {"output": [{"file_path": "a"}]}, None),
        ("true", {"output": [{"file_path": "a"}]}, "did not produce"),
        ("echo 1 >/scratch/@a", {"output": [{"file_path": "@a", "compare": {"raw": "2"}}]}, "should contain"),
    ],
)
def test_commands_exits_and_descriptors(run_test, cmd, fields, reason):
    outcome = run_test(cmd, **fields)
    assert reason in outcome.reason if reason else outcome.reason is None


@pytest.mark.parametrize(
    ("source", "kind"),
    [({"file_path": "in"}, "-f"), ({"file_path": "in", "enforce_pipe": True}, "-p"), ({"raw": "x"}, "-p")],
)
def test_a_real_file_or_a_pipe(run_test, repo, source, kind):
    (repo / "in").write_text("x")
    assert run_test(f"test {kind} /dev/stdin && cat", input=[{"fd": "stdin", **source}], **prints("x")).reason is None


@pytest.mark.parametrize(
    ("sensitivity", "compare", "output", "passes"),
    [
        ("loose", {"raw": "Sum:  7\n"}, "the SUM:\n71", True),
        ("loose", {"raw": "1 2"}, "12", True),
        ("loose", {"raw": "12"}, "1 2", False),
        ("loose", {"raw": "a.c"}, "abc", False),
        ("strict", {"raw": "Sum 7"}, "the Sum 71", True),
        ("strict", {"raw": "Sum 7"}, "sum 7", False),
        ("strict", {"raw": "Sum 7"}, "Sum  7", False),
        ("exact", {"raw": "7"}, "71", False),
        ("loose", {"regex": "[a-z]+"}, "1 a 2", True),
        ("loose", {"regex": "^[a-z]+$"}, "ABC", False),
        ("loose", {"regex": "^{s}$"}, "{s}", True),
        ("loose", {"regex": "^a{e<=1}$"}, "b", False),
        ("loose", {"regex": "^[[:alpha:]]$"}, "z", False),
        ("exact", {"regex": "7"}, "71", False),
    ],
)
def test_searches(run_test, sensitivity, compare, output, passes):
    outcome = run_test(["echo", "-n", output], output=[{"fd": 1, "compare": compare, "sensitivity": sensitivity}])
    assert (outcome.status == "passed") == passes


def test_a_search_that_never_ends_is_stopped(run_test, monkeypatch):
    monkeypatch.setattr(matching, "CPU_SECONDS", 0.1)
    outcome = run_test(["echo", "ab" * 40 + "!"], output=[{"fd": 1, "compare": {"regex": r"^(\w+\s?)+\1$"}}])
    assert "took too long" in outcome.reason


@pytest.mark.parametrize("ending", ["exit 1", "kill -9 $$"])
def test_an_output_that_passes_is_preserved_however_the_command_ends(run_categories, ending):
    result = run_categories({"c": {"tests": {
        "make": {"cmd": ["sh", "-c", f"printf made; {ending}"], **prints("made", preserve="kept")},
        "use": {"cmd": ["cat", "/artifact/kept"], **prints("made")},
    }}})  # fmt: skip
    assert statuses(result) == dict(c="failed", make="failed", use="passed")


def test_artifacts_and_path_prefixes(run_categories, write_config, repo):
    (write_config({}) / "tests" / "expected").write_text("made")
    (repo / "own").write_text("made")
    result = run_categories(
        {
            "c": {
                "tests": {
                    "make": {
                        "cmd": [
                            "sh",
                            "-c",
                            "printf '#!/bin/sh\\nprintf made' >/scratch/p; chmod +x /scratch/p; printf made",
                        ],
                        "output": [{"file_path": "p", "preserve": "program"}, {"fd": 1, "preserve": "text"}],
                    },
                    "run": {
                        "cmd": ["program"],
                        "output": [
                            {"fd": 1, "compare": {"file_path": path}} for path in ("@text", "test://expected", "own")
                        ],
                    },
                    "fresh": {"cmd": ["ls", "-A", "/scratch"], **prints("")},
                    "wrong": {"cmd": ["echo"], **prints("no", preserve="lost")},
                    "unkept": {"cmd": ["cat"], "input": [{"fd": 0, "file_path": "@lost"}]},
                }
            }
        }
    )
    assert [test.status[0] for test in result.categories[0].tests] == list("pppff")
    assert result.score == 0.6


@pytest.mark.parametrize(("path", "is_staff_fault"), [("test://none", True), ("none", False)])
def test_whose_fault_a_missing_file_is(run_categories, path, is_staff_fault):
    result = run_categories({"c": {"tests": {"t": {"cmd": ["cat"], "input": [{"fd": 0, "file_path": path}]}}}})
    assert result.score == (None if is_staff_fault else 0)
    assert (CONFIG_FAILURE in result.for_students().summary()) == is_staff_fault


def test_a_built_question_grades_a_file(run_categories, write_config, repo, sample, grader):
    sample("larger_of_two").save(write_config({}) / "larger.json")
    config = {"c": {"tests": {"t": {"question": {"built": "larger.json", "file": "L.java"}, "points": 4}}}}
    (repo / "L.java").write_text("int larger(int a, int b) { return Math.max(a, b); }")
    assert run_categories(config, grader=grader).categories[0].earned == 4
    (repo / "L.java").write_text("int larger(int a, int b) { return a; }")
    assert 0 < run_categories(config, grader=grader).score < 1


PASSED, FAILED, SKIPPED = (
    f'<testcase name="t">{each}</testcase>' for each in ("", '<failure message="no"/>', "<skipped/>")
)


@pytest.mark.parametrize(
    ("cases", "options", "earned"),
    [
        (7 * PASSED + FAILED, {}, 8.75),
        (8 * PASSED, {}, 10),
        (PASSED + SKIPPED, {}, 5),
        (PASSED + SKIPPED, dict(tests=1), 10),
        (PASSED + FAILED, dict(tests=1), 5),
        (2 * PASSED, dict(tests=8), 2.5),
        ("", {}, 0),
        ("<testcase", {}, 0),
    ],
)
def test_a_junit_report_earns_points_test_by_test(run_test, cases, options, earned):
    command = f"echo '<testsuites><testsuite>{cases}</testsuite></testsuites>' > /scratch/out.xml; exit 1"
    outcome = run_test(command, points=10, report=dict(file_path="/scratch/out.xml", **options))
    assert (outcome.earned, outcome.status) == (earned, "passed" if earned == 10 else "failed")
