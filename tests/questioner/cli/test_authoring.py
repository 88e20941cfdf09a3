"""The commands that help an author along."""

import json
import os
import signal
import subprocess
import zipfile

import pytest

from questioner.banks.scaffolding import scaffold
from questioner.cli.authoring import KINDS
from tests.support import command, mostly_slow, run, write_question


@pytest.mark.parametrize("language", ["java", pytest.param("kotlin", marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", mostly_slow(KINDS, every=3))
def test_a_new_question_builds(builder, tmp_path, kind, language):
    scaffold(tmp_path / "my question", kind, language, "me@example.edu")
    question = builder.build(tmp_path)
    assert (question.slug, question.language) == ("my-question", language)
    assert kind not in KINDS[:3] or question.kind == kind
    assert any(mutant.status == "killed" for mutant in question.mutants)


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "Question.java").write_text("mine")
    assert run("new", tmp_path).returncode == 2
    assert (tmp_path / "Question.java").read_text() == "mine"


def test_classpath_holds_the_annotations(tmp_path):
    ours, jakarta = run("classpath", tmp_path).stdout.strip().split(os.pathsep)
    assert zipfile.Path(ours, "edu/illinois/cs/cs125/questioner/lib/Correct.class").exists()
    assert zipfile.Path(jakarta, "jakarta/validation/constraints/Min.class").exists()


def test_watch_builds_again_after_a_save(tmp_path):
    folder = write_question(tmp_path / "q", "int f(int n) { return n; }")
    arguments = command("build", folder, "--watch", "--json", "--out", tmp_path / "out")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watching:
        try:
            assert json.loads(watching.stdout.readline())["ok"]
            write_question(folder, "int f(int n) { return m; }")
            assert not json.loads(watching.stdout.readline())["ok"]
        finally:
            watching.send_signal(signal.SIGINT)
    assert watching.returncode == 130
