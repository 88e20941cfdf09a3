"""A notebook is graded as the code in its cells."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from questioner.course.assignments import QuestionAssignment, Ungradable
from questioner.course.handins.collecting import collect_path
from questioner.sources.notebooks import python_in
from tests.questioner.course.regrading.support import LARGEST, write

WRONG = LARGEST.replace("max", "min")


def notebook(*cells, **metadata):
    return nbformat.writes(
        new_notebook(cells=[new_markdown_cell("# Lab"), *map(new_code_cell, cells)], metadata=metadata)
    )


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        (
            {"lab.ipynb": notebook("%matplotlib inline\n!pip install numpy", WRONG, "%%time\n" + LARGEST, "largest?")},
            "correct",
        ),
        ({"lab.ipynb": notebook("%%bash\necho $HOME", LARGEST, "largest(input())")}, "correct"),
        ({"lab.ipynb": notebook(WRONG)}, "incorrect"),
        ({"lab.ipynb": notebook(WRONG), "lab.py": LARGEST}, "correct"),
        (
            {"lab.ipynb": notebook("from tools import best\ndef largest(v): return best(v)"), "tools.py": "best = max"},
            "correct",
        ),
        ({"lab.ipynb": "{", "lab.py": LARGEST}, "correct"),
        ({"lab.ipynb": notebook(LARGEST)[:50]}, "error"),
        ({"lab.ipynb": notebook(LARGEST, kernelspec=dict(name="ir", display_name="R", language="R"))}, "error"),
    ],
)
def test_hand_ins(largest, grader, tmp_path, files, verdict):
    assignment = QuestionAssignment(largest)
    try:
        result = assignment.mark(collect_path(write(tmp_path, files), assignment), grader)
    except Ungradable as refusal:
        result = refusal.result
    assert result["verdict"] == verdict, result["message"]


@pytest.fixture
def largest(sample):
    return sample("largest")


def test_what_only_looks_like_a_magic_stays():
    code = 'text = """\n%s\n!important\n"""\nrest = (7\n  % 2)\nsame = 1 \\\n  != 2'
    assert python_in(notebook(code), "lab") == f"{code}\n"
