"""What a description leaves open costs nothing: ties, order, sharing and random state."""

import re
import textwrap

import pytest

from tests.python_support import control
from tests.support import CORRECT, KOTLIN_API, checks, in_class, kinds

LONGEST = """String longest(String[] words) {
  String best = "";
  for (String word : words) { if (word.length() > best.length()) { best = word; } }
  return best;
}"""
LAST = LONGEST.replace(" > ", " >= ")


@pytest.mark.parametrize(
    ("rule", "verdict", "doubts"),
    [
        ("", "correct", ["longest-tie"]),
        ("In a tie, return any of them.", "correct", []),
        ("In a tie, return the first.", "incorrect", []),
        ('So `longest(["ab", "cd"])` returns `"ab"`.', "incorrect", []),
    ],
)
def test_ties(make, grader, rule, verdict, doubts):
    question = make(LONGEST, marks="@Wrap", description=f"Return the longest word. {rule}")
    assert [each.doubt.id for each in question.doubtful] == [*doubts, "longest-empty"]
    assert grader.grade(question, LAST).verdict == verdict
    assert grader.grade(question, LONGEST.replace("best = word;", "return word;")).verdict == "incorrect"


def test_a_tie_with_one_right_answer_counts(make, grader):
    records = """int records(int[] a) {
      int best = Integer.MIN_VALUE, count = 0;
      for (int each : a) { if (each > best) { best = each; count++; } }
      return count;
    }"""
    question = make(records, marks="@Wrap", description="Count the values that beat all before them.")
    assert grader.grade(question, records.replace(" > ", " >= ")).verdict == "incorrect"


def test_a_tie_that_a_library_breaks(make, grader):
    code = "@C\ndef longest(words: list[str]) -> str: return max(words, key=len, default='')"
    python = make(None, files={"question.py": control("Return the longest word.", code)})
    assert "unspecified" in checks(grader.grade(python, "def longest(a): return sorted(['', *a], key=len)[-1]"))
    code = f"{KOTLIN_API}\n/* The longest. */ @{CORRECT} fun f(a: List<String>) = a.maxByOrNull {{ it.length }}"
    kotlin = make(None, files={"Question.kt": code})
    assert checks(grader.grade(kotlin, "fun f(a: List<String>) = a.sortedBy { it.length }.lastOrNull()", "kotlin"))


PLAYER = """class Player {
  private final int goals; private final String name;
  public Player(String name, int goals) { this.name = name; this.goals = goals; }
  public int getGoals() { return goals; } public String getName() { return name; }
}"""
TEAM = """private final List<Player> all = new ArrayList<>();
public void sign(Player player) { all.add(player); }
public int mostGoals() { return all.stream().mapToInt(Player::getGoals).max().orElse(0); }
public Player best() { return all.stream().max(Comparator.comparingInt(Player::getGoals)).orElse(null); }"""
BEST_IS_RIGHT = """@questioner.api.Check private static boolean ok(Question team, Player best) {
  return best == null ? team.mostGoals() == 0 : isAt(best, team.mostGoals());
}
private static boolean isAt(Player player, int goals) { return player.getGoals() == goals; }"""


@pytest.mark.parametrize("check", ["", BEST_IS_RIGHT])
def test_a_tie_among_objects(make, grader, check):
    text = "Write a class `Player` with getters, and `sign`, `mostGoals` and `best`. In a tie, return any one of them."
    question = make(TEAM + check, description=text, files={"Player.java": PLAYER})
    picks = ("reduce((a, b) -> b.getGoals() >= a.getGoals() ? b : a)", "findFirst()")
    answers = (TEAM.replace("max(Comparator.comparingInt(Player::getGoals))", each) for each in picks)
    assert [grader.grade(question, in_class(each) + PLAYER).verdict for each in answers] == ["correct", "incorrect"]


COIN = """private final boolean heads = Math.random() < 0.5;
public boolean isHeads() { return heads; } public boolean isTails() { return !heads; }"""


def test_an_object_with_random_state(attempt_build, grader):
    text = "Write a class that lands on a random side. `isHeads` and `isTails` say which."
    (problem,) = attempt_build(COIN, description=text).report.problems
    assert '@questioner.api.Check("Question")' in problem.message
    check = "@questioner.api.Check static boolean ok(Question it) { return it.isHeads() != it.isTails(); }"
    question = attempt_build(COIN + check, description=text).question
    changes = [
        ("Math.random() < 0.5", "new Random().nextBoolean()"),
        ("Math.random() < 0.5", "true"),
        ("!heads", "heads"),
        ("!heads", "Math.random() < 0.5"),
    ]
    verdicts = [grader.grade(question, in_class(COIN.replace(*each))).verdict for each in changes]
    assert verdicts == ["correct", "incorrect", "incorrect", "incorrect"]


TAGS = """private final List<String> tags = new ArrayList<>();
public void add(String tag) { tags.add(tag); } public List<String> all() { return new ArrayList<>(tags); }"""


@pytest.mark.parametrize(("words", "verdict"), [("them", "correct"), ("a copy of them", "incorrect")])
def test_sharing(make, grader, words, verdict):
    question = make(TAGS, description=f"Write a class in which `add` keeps tags, and `all` returns {words}.")
    assert grader.grade(question, in_class(TAGS.replace("new ArrayList<>(tags)", "tags"))).verdict == verdict


BAG = """private final List<Integer> items = new ArrayList<>(); private int shared;
public void add(int item) { items.add(item); }
public Iterator<Integer> iterator() {
  return new Iterator<Integer>() {
    int at;
    public boolean hasNext() { return at < items.size(); }
    public Integer next() { return items.get(at++); }
    public void remove() { items.remove(--at); }
  };
}"""
ITERABLE = "public class Question implements Iterable<Integer>"


def test_iterators(make, grader):
    text = "Write a class with `add` and an `iterator`, which may give the items in any order, and can `remove` them."
    question = make(BAG, header=ITERABLE, description=text)

    def result(*change):
        return grader.grade(question, f"import java.util.*; {ITERABLE} {{ {BAG.replace(*change)} }}")

    assert result("items.add(item)", "items.add(0, item)").verdict == "correct"
    assert "calls remove()" in result("items.remove(--at)", "items.remove(at - 1)").message
    one_cursor = BAG.replace("int at;", "{ at = 0; }").replace("shared", "at")
    assert "with a second loop inside" in result(BAG, one_cursor).message


@pytest.mark.parametrize("is_own_iterator", [False, True])
def test_two_python_iterators(make, grader, is_own_iterator):
    start = (
        "class Bag:\n    def __init__(self): self._all = []\n    def add(self, n: int) -> None: self._all.append(n)\n"
    )
    sound = start + "    def __iter__(self) -> Iterator[int]: return iter(self._all)\n"
    shared = start + (
        "    def __iter__(self) -> Iterator[int]:\n        self._rest = iter(self._all)\n"
        "        return iter(lambda: next(self._rest, None), None)\n"
    )
    text = "Write a class `Bag` with `add`, that one can iterate over."
    question = make(None, files={"question.py": control(text, "@C\n" + (shared if is_own_iterator else sound))})
    verdicts = [grader.grade(question, "from typing import *\n" + each).verdict for each in (sound, shared)]
    assert verdicts == ["correct", "correct" if is_own_iterator else "incorrect"]


def test_a_choice_that_is_no_tie_needs_a_check(attempt_build):
    report = attempt_build(
        'String f() { return "a"; }', marks="@Wrap", description="Return a text of your choice."
    ).report
    assert kinds(report.problems) == ["several_answers"]


def test_an_order_that_is_free_only_in_part_needs_a_check(attempt_build):
    solution = """int[] zerosFirst(int[] values) {
      int[] result = new int[values.length];
      int end = result.length;
      for (int value : values) if (value != 0) result[--end] = value;
      return result;
    }"""
    text = "Return the values with the zeros at the start. The order of the non-zero values does not matter."
    problems = attempt_build(solution, marks="@Wrap", description=text).report.problems
    assert kinds(problems) == ["several_answers"] and "only rearranges" in problems[0].message


PYTHON_COIN = """import random
@C
class Coin:
    def __init__(self): self.heads = random.random() < 0.5
    def is_tails(self) -> bool: return not self.heads
"""


@pytest.mark.slow
def test_a_python_object_with_random_state(attempt_build, grader):
    def built(check):
        text = "Write a class `Coin` that lands on a random side. The attribute `heads` and `is_tails()` say which."
        return attempt_build(None, files={"question.py": control(text, PYTHON_COIN + check)})

    (problem,) = built("").report.problems
    skeleton = textwrap.dedent(re.search(r" +from questioner.*?return ", problem.message, re.DOTALL)[0])
    question = built(f"{skeleton} self.heads != self.is_tails()").question
    changes = [
        ("random.random() < 0.5", "random.choice([False, True])"),
        ("random.random() < 0.5", "True"),
        ("not self.heads", "self.heads"),
        ("not self.heads", "random.random() < 0.5"),
    ]
    verdicts = [grader.grade(question, PYTHON_COIN.replace("@C", "").replace(*each)).verdict for each in changes]
    assert verdicts == ["correct", "incorrect", "incorrect", "incorrect"]
    (problem,) = built(f"{skeleton} self._side").report.problems
    assert "only the attributes that students write" in problem.message


SHELF = """class Book:
    def __init__(self, pages: int): self._pages = pages
    def pages(self) -> int: return self._pages
@C
class Shelf:
    def __init__(self): self._books = []
    def add(self, book: Book) -> None: self._books.append(book)
    def most(self) -> int: return max((each.pages() for each in self._books), default=0)
    def thick(self, least: int) -> Book | None: return next((it for it in self._books if it.pages() >= least), None)
"""
THICK_IS_RIGHT = """from functools import wraps
from questioner.api import check
def passing_on(function): return wraps(function)(lambda *values: function(*values))
@check
@passing_on
def is_thick(self, least, result):
    return result.pages() >= least if result else least <= 0 or self.most() < least
"""


@pytest.mark.slow
def test_a_python_check_takes_objects_that_students_write(make, grader):
    text = "Write a class `Book` with `pages`, and a class `Shelf` with `add`, `most` and `thick`, for any such book."
    question = make(None, files={"question.py": control(text, SHELF + THICK_IS_RIGHT)})
    changes = [("it in self._books", "it in self._books[::-1]"), (">= least", "> least"), (">= least", "<= least")]
    verdicts = [grader.grade(question, SHELF.replace("@C", "").replace(*each)).verdict for each in changes]
    assert verdicts == ["correct", "incorrect", "incorrect"]
