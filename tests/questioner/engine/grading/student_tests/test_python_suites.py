"""Students' tests, for pytest or unittest."""

import pytest

from tests.python_support import control
from tests.questions.loading import read_entry
from tests.support import ROOT

THOROUGH = (ROOT / "sample_submissions" / "largest" / "tests.py").read_text()
WITH_UNITTEST = """
import unittest
class Tests(unittest.TestCase):
    def setUp(self): self.rows = [[9, 1, 2], [1, 9, 2], [1, 2, 9], [-4]]
    def test_rows(self):
        for row in self.rows:
            with self.subTest(row): self.assertEqual(largest(row), max(row))
unittest.main()
"""
WITH_PARAMETERS = """
import pytest, answer
def largest(values): return 0
@pytest.mark.parametrize("row", [[9, 1, 2], [1, 9, 2], [1, 2, 9], [-4]])
def test_row(row): assert answer.largest(row) == pytest.approx(max(row))
"""


@pytest.mark.parametrize("source", [THOROUGH, WITH_UNITTEST, WITH_PARAMETERS], ids=["plain", "unittest", "parameters"])
def test_thorough_tests_catch_everything(largest, grader, source):
    result = grader.grade_tests(largest, source)
    assert result.verdict == "correct" and result.tests.caught == result.tests.total > 5, result.message


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("def test_one(): assert largest([1]) == 1", "incorrect", "They miss"),
        ("def test_one():\n    assert largest([1, 2]) == 1", "incorrect", "test_one fails on a right solution"),
        ("def check(): pass", "design_error", "No test was found"),
        ("def test_loop():\n    while True: pass", "limit_exceeded", "test_loop ran for too long"),
        ("import inspect\ndef test_it(): assert 'best' in inspect.getsource(largest)", "forbidden", "inspect"),
        ("def test_it(): getattr(largest, '__co' + 'de__')", "incorrect", "AttributeError"),
        (
            "import math\ndef test_it():\n    math.runs = getattr(math, 'runs', 0) + 1\n    assert math.runs < 3",
            "incorrect",
            "catch 0 of",
        ),
    ],
)
def test_other_tests(largest, grader, source, verdict, words):
    result = grader.grade_tests(largest, source)
    assert result.verdict == verdict and words in result.message, result.message


def test_tests_of_a_class(make, grader):
    question = make(None, files=read_entry("python/classes/account.txt").files)
    source = """
from bank import *
import pytest
def test_it():
    account = Account(5)
    account.deposit(2)
    account.withdraw(7)
    assert account.balance == Account().balance == 0
    with pytest.raises(Overdrawn, match="not enough money"):
        account.withdraw(1)
"""
    assert grader.grade_tests(question, source).verdict == "correct"


@pytest.mark.parametrize(
    "body",
    [
        "monkeypatch.setattr('builtins.input', lambda prompt: '5')\n    main()\n    out = capsys.readouterr().out",
        "monkeypatch.setattr(sys, 'stdin', io.StringIO('5'))\n    main()\n    out = capsys.readouterr().out[3:]",
        "with patch('builtins.input', side_effect=['5']), patch('builtins.print') as printed:\n        main()\n"
        "    out = printed.call_args.args[0] + '\\n'",
    ],
    ids=["input", "stdin", "mock"],
)
def test_tests_of_a_program(make, grader, body):
    code = "@C\ndef main():\n    print(2 * int(input('n? ')))"
    question = make(None, files={"question.py": control("Read a number, and print twice that.", code)})
    header = "import io, sys\nfrom unittest.mock import patch\nfrom answer import main\n"
    source = f"{header}def test_it(monkeypatch, capsys):\n    {body}\n    assert out == '10\\n'"
    result = grader.grade_tests(question, source)
    assert result.verdict == "correct", result.message


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (
            "import pytest\n@pytest.fixture(autouse=True)\ndef f():\n    while True: pass\ndef test_it(): pass",
            "limit_exceeded",
        ),
        ("import pytest\n@pytest.mark.parametrize('n', range(6000))\ndef test_it(n): pass", "limit_exceeded"),
        ("def test_it():\n    while True: print('again')", "limit_exceeded"),
        ("def test_it(): test_it()", "limit_exceeded"),
        ("def test_it(request): request.config.rootpath.joinpath('tmp', 'notes').write_text('x')", "incorrect"),
        ("import pytest\ndef test_it(): pytest.exit('enough')", "incorrect"),
    ],
)
def test_misbehaving_tests_are_contained(largest, grader, source, verdict):
    result = grader.grade_tests(largest, source)
    assert (result.verdict, result.score) == (verdict, 0), result.message
    assert grader.grade_tests(largest, THOROUGH).verdict == "correct"


def test_a_mutant_that_replies_as_another_did_is_judged_on_its_later_replies(largest, grader):
    opening = "def test_it():\n    for _ in range(3): largest([1])\n"
    assert grader.grade_tests(largest, opening + "    pass").tests.caught < 3
    ending = "    for row in [9, 1, 2], [1, 9, 2], [1, 2, 9], [-4]: assert largest(row) == max(row)"
    assert grader.grade_tests(largest, opening + ending).verdict == "correct"


def test_tests_that_never_say_the_same_twice_are_still_graded(largest, grader):
    source = """
import random
def test_it():
    largest([getattr(random, "System" + "Random")().randrange(10**9)])
    for row in [9, 1, 2], [1, 9, 2], [1, 2, 9], [-4]: assert largest(row) == max(row)
"""
    assert grader.grade_tests(largest, source).verdict == "correct"


def test_tests_of_a_class_that_keeps_a_file(make, grader):
    question = make(None, files=read_entry("python/files/kept_by_an_object.txt").files)
    source = "def test_it():\n    diary = Diary('a.txt')\n    diary.add('a')\n    assert diary.count() == 1"
    assert "Your tests accept the solution" in grader.grade_tests(question, source).message
