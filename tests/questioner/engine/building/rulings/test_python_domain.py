"""Questions as a hurried author writes them: no right answer fails on an input that nobody meant."""

import pytest

from tests.support import mostly_slow

FEE = "@C\ndef fee(minutes: int) -> int: return minutes // 20 * 3"
SHARE = "@C\ndef share(a: int, b: int) -> int: return a * 3 + b"


def script(body):
    return "@C\ndef main() -> None:\n    " + body.replace("\n", "\n    ")


@pytest.mark.parametrize(
    ("description", "code", "sentence"),
    mostly_slow(
        [
            ("Parking costs 3 for each 20 minutes.", FEE, "`minutes` is not negative."),
            (
                "Add up a list of prices.",
                "@C\ndef f(prices: list[float]) -> float: return sum(prices)",
                "Each `prices[i]` is not negative.",
            ),
            (
                "Total the cost of an order.",
                "@C\ndef f(order: list[tuple[str, int]]) -> int:\n    return sum(cost for _, cost in order)",
                "Each `order[i][1]` is not negative.",
            ),
            (
                "All counts in the stock are at least 1.",
                "@C\ndef f(stock: dict[str, int]) -> int: return sum(stock.values())",
                "`stock[key] >= 1`.",
            ),
            (
                "Make a badge of a surname.",
                "@C\ndef f(surname: str) -> str: return surname[:2] + '!'",
                "`surname` is not empty.",
            ),
            ("Mix two amounts of paint. Both are positive, and no more than 50.", SHARE, "`b` is positive."),
            (
                "Each judge gives a score from 0 to 10. Add them.",
                "@C\ndef f(scores: list[int]) -> int: return sum(scores)",
                "`0 <= scores[i] <= 10`.",
            ),
            (
                "Count the cells of a grid that are above 2.",
                "@C\ndef f(grid: list[list[int]]) -> int: return sum(x > 2 for row in grid for x in row)",
                "Each `grid[i]` is not empty.",
            ),
            (
                'Turn a length such as "3:07" into seconds, written like "187 s".',
                "@C\ndef f(t: str) -> str:\n    m, s = t.split(':')\n    return f'{int(m) * 60 + int(s)} s'",
                '`t` is written like `"3:07"`.',
            ),
            (
                "Ask for a pace (between 150 and 900), and print its minutes.",
                script("print(int(input('Pace: ')) // 60)"),
                "A number on line 1 is from 150 to 900.",
            ),
            (
                "Read prices until -1 is typed, and print their sum.",
                script("total = 0\nwhile (price := int(input())) != -1:\n    total += price\nprint(total)"),
                "A number on any line is at least 0 or `-1`.",
            ),
            (
                "Colour costs 35, and black costs 8.",
                script("print(35 if input('Colour (y/n)? ') == 'y' else 8)"),
                "A word on line 1 is `y` or `n`.",
            ),
            (
                "Add up the numbers. We will not give you any negative ones.",
                "@C\ndef f(v: list[int]) -> int: return sum(v)",
                "Each `v[i]` is not negative.",
            ),
            (
                "The runners stand slowest to fastest. Pick the third.",
                "@C\ndef f(v: list[int]) -> list[int]: return v[2:3]",
                "`v` is sorted, smallest first.",
            ),
            (
                "People give one to five stars. Double them.",
                "@C\ndef f(stars: int) -> int: return 2 * stars",
                "`1 <= stars <= 5`.",
            ),
            (
                "Say whether a mark out of 20 passes.",
                "@C\ndef f(mark: int) -> bool: return mark >= 8",
                "`0 <= mark <= 20`.",
            ),
            (
                "Add up the letters' places.",
                "@C\ndef f(s: str) -> int: return sum(ord(c) - 97 for c in s)",
                "`s` has only lowercase letters.",
            ),
            ("Say whether it fits.", "@C\ndef f(s: str, n: int) -> bool: return len(s) <= n", "`n` is not negative."),
            (
                "Print a length, whose minutes go from 0 to 59.",
                script("t = int(input())\nprint(t // 60, t % 60)"),
                "A number on line 1 is at least 0.",
            ),
            (
                "Two players each say hot or cold.",
                script("a = input()\nb = input()\nprint(a == b, (a, b) == ('hot', 'cold'))"),
                "A word on line 2 is `hot` or `cold`.",
            ),
            (
                "A field is a grid of 0s and 1s. Add it up.",
                "@C\ndef f(g: list[list[int]]) -> int: return sum(map(sum, g))",
                "Each `g[i][j]` is `0` or `1`.",
            ),
            (
                "Count the time since midnight, given the hour.",
                "@C\ndef f(hour: int, minute: int) -> int: return hour * 60 + minute",
                "`0 <= minute <= 59`.",
            ),
            ("Clamp it.", "@C\ndef f(x: int, lo: int, hi: int) -> int: return max(lo, min(hi, x))", "`lo <= hi`."),
        ],
        every=8,
    ),
)
def test_what_nobody_meant_is_left_out(attempt, description, code, sentence):
    assert sentence in attempt(description, code).report.domain


@pytest.mark.parametrize(
    ("description", "code", "wrong"),
    mostly_slow(
        [
            (
                "Return the larger of two numbers.",
                "@C\ndef f(first: int, seconds: int) -> int: return max(first, seconds)",
                "def f(a, b): return max(a, b, 0)",
            ),
            ("Minutes may be negative.", FEE, "def fee(m): return int(m / 20) * 3"),
            (
                "Give the fee for some minutes, or -1.",
                "@C\ndef f(minutes: int) -> int: return -1 if minutes < 0 else minutes * 2",
                "def f(m): return m * 2",
            ),
            (
                "Add up the positive numbers.",
                "@C\ndef f(numbers: list[int]) -> int: return sum(n for n in numbers if n > 0)",
                "def f(n): return sum(n)",
            ),
            (
                "Years 1 to 100 are century 1, and years 101 to 200 are century 2.",
                "@C\ndef f(year: int) -> int: return (year + 99) // 100",
                "def f(y): return 1 + (y > 100)",
            ),
            (
                "Say whether a code is good. It is acceptable when:\\n- every character is a digit",
                "@C\ndef f(code: str) -> bool: return code.isdigit()",
                "def f(code): return code != ''",
            ),
            (
                "Return the most common name, or None if there are no votes.",
                "@C\ndef f(names: list[str]) -> str | None: return max(sorted(names), key=names.count, default=None)",
                "def f(n): return max(sorted(n), key=n.count, default='')",
            ),
            (
                "A strong word has at least 8 characters. Say whether it is strong.",
                "@C\ndef f(word: str) -> bool: return len(word) >= 8",
                "def f(word): return True",
            ),
            (
                "A PIN has only digits. Say whether it is one.",
                "@C\ndef f(pin: str) -> bool: return pin.isdigit()",
                "def f(pin): return pin != ''",
            ),
            (
                "Teen ages are from 13 to 19. Count the teenagers.",
                "@C\ndef f(ages: list[int]) -> int: return sum(13 <= a <= 19 for a in ages)",
                "def f(ages): return sum(a >= 13 for a in ages)",
            ),
            (
                "Write `f`, which wraps an angle into the range 0 to 359.",
                "@C\ndef f(angle: int) -> int: return angle % 360",
                "def f(angle): return angle",
            ),
            (
                "Deposits are positive and withdrawals are negative. Add up the amounts.",
                "@C\ndef f(amounts: list[int]) -> int: return sum(amounts)",
                "def f(a): return sum(map(abs, a))",
            ),
            (
                'A row such as "k3 p2 k12" has knits and purls. Count the purls. It may be empty.',
                "@C\ndef f(row: str) -> int: return sum(int(g[1:]) * (g[0] == 'p') for g in row.split())",
                "def f(row): return max([0] + [int(g[1:]) for g in row.split() if g[0] == 'p'])",
            ),
            (
                "Take each -1 out of the list itself (do not make a new one), and return the length.",
                "@C\ndef f(v: list[int]) -> int:\n    v[:] = [x for x in v if x != -1]\n    return len(v)",
                "def f(v): return len(v) - v.count(-1)",
            ),
            (
                "Keep a level between 0 and 100.",
                "@C\ndef f(level: int) -> int: return min(100, max(0, level))",
                "def f(level): return max(0, level)",
            ),
            (
                "Count the marks between 10 and 20.",
                "@C\ndef f(marks: list[int]) -> int: return sum(mark in range(10, 21) for mark in marks)",
                "def f(marks): return len(marks)",
            ),
            (
                "Ask for a month (1 to 12) and a total, and add them.",
                "def ask(what): return int(input(what))\n" + script("print(ask('Month') + ask('Total'))"),
                "print(int(input()) + min(12, int(input())))",
            ),
            (
                "Ask for guests (1 to 20). Otherwise print No.",
                script("guests = int(input('Guests: '))\nprint(guests * 2 if 1 <= guests <= 20 else 'No')"),
                "print(int(input()) * 2)",
            ),
            (
                "Say how far apart they are. Your answer is never negative.",
                "@C\ndef f(a: int, b: int) -> int: return abs(a - b)",
                "def f(a, b): return abs(abs(a) - abs(b))",
            ),
            (
                "Return the positive ones.",
                "@C\ndef f(v: list[int]) -> list[int]: return [x for x in v if x > 0]",
                "def f(v): return [x for x in v if x]",
            ),
            (
                "Count the positive ones.",
                "@C\ndef f(v: list[int]) -> int: return len([x for x in v if x > 0])",
                "def f(v): return len([x for x in v if x])",
            ),
            (
                "It gives back the non-empty pieces.",
                "@C\ndef f(s: str) -> list[str]: return [x for x in s.split(',') if x]",
                "def f(s): return [x for x in s.split(',') if x] if s else ['']",
            ),
            (
                "Ask until a number from 1 to 9 is typed.",
                script("n = int(input())\nwhile n < 1 or n > 9:\n    n = int(input())\nprint(n)"),
                "n = int(input())\nwhile n == 0 or n > 9:\n    n = int(input())\nprint(n)",
            ),
            (
                "Write a class `Q` with `add(title)`. `titles()` returns a sorted list.",
                (
                    "@C\n"
                    "class Q:\n"
                    "    def __init__(self): self._v = []\n"
                    "    def add(self, title: str) -> None: self._v.append(title)\n"
                    "    def titles(self) -> list[str]: return sorted(self._v)"
                ),
                (
                    "class Q:\n"
                    "    def __init__(self): self._v = []\n"
                    "    def add(self, title): self._v.append(''.join(sorted(title)))\n"
                    "    def titles(self): return sorted(self._v)"
                ),
            ),
            (
                "Numbers below 2 are not prime.",
                "@C\ndef f(n: int) -> bool: return n > 1 and all(n % d for d in range(2, min(n, 9)))",
                "def f(n): return n not in (0, 1) and all(n % d for d in range(2, min(n, 9)))",
            ),
            (
                "Say if the amount is positive and at most 50.",
                "@C\ndef f(amount: int) -> bool: return amount in range(1, 51)",
                "def f(a): return a != 0 and a <= 50",
            ),
            (
                "Give a cell of a grid.",
                "@C\ndef f(g: list[list[int]], row: int, col: int) -> int: return g[row][col]",
                "def f(g, row, col): return g[row][min(col, len(g) - 1)]",
            ),
            (
                'It is given a valid date as DD/MM/YYYY, such as "05/03/2021". Give the month.',
                "@C\ndef f(s: str) -> int: return int(s.split('/')[1])",
                "def f(s): return int(s[:2])",
            ),
            (
                "Give a cell of a grid of 0s and 1s.",
                "@C\ndef f(g: list[list[int]], row: int, col: int) -> int: return g[row][col]",
                "def f(g, row, col): return g[row or -1][col]",
            ),
            (
                "Add them. Sums in the range 10..19 count as 20.",
                "@C\ndef f(a: int, b: int) -> int: return 20 if 10 <= a + b <= 19 else a + b",
                "def f(a, b): return 20 if 10 <= a + b <= 19 else abs(a) + b",
            ),
            (
                "Count the letters (we won't count the last one).",
                "@C\ndef f(s: str) -> int: return len(s[:-1])",
                "def f(s): return len(s)",
            ),
        ],
        every=8,
    ),
)
def test_what_the_question_deals_with_stays_in(attempt, grader, description, code, wrong):
    assert grader.grade(attempt(description, code).question, wrong).verdict == "incorrect"


def test_a_reply_that_alone_exposes_an_example_stays_in(attempt, grader):
    example = "\n@incorrect\ndef unsigned() -> None:\n    print(2 * abs(int(input('Price: '))))"
    question = attempt("Double a price.", script("print(2 * int(input('Price: ')))") + example).question
    assert grader.grade(question, "print(abs(2 * int(input())))").verdict == "incorrect"


def test_an_argument_that_alone_exposes_what_an_example_prints_stays_in(attempt, grader):
    code = "@C\ndef f(price: int) -> None: print(2 * price)\n@incorrect\ndef unsigned(price): print(2 * abs(price))"
    assert grader.grade(attempt("Double a price.", code).question, "def f(p): print(abs(2 * p))").verdict == "incorrect"


def test_a_failure_shows_the_reply_that_was_really_typed(attempt, grader):
    built = attempt("Ask for a pace (between 150 and 900).", script("print(int(input('Pace: ')) // 60)"))
    assert grader.grade(built.question, "p = int(input())\nassert 150 <= p <= 900\nprint(p // 60)").verdict == "correct"
    failure = grader.grade(built.question, "print(round(int(input()) / 60))").failure
    assert 150 <= int(failure.stdin) <= 900 and f"{int(failure.stdin) // 60}" in failure.expected


@pytest.mark.parametrize(
    ("body", "wrong"),
    [
        (
            (
                "jumps = sorted({int(x) for x in input().split()})\n"
                "print(jumps[0])\n"
                "if len(jumps) > 2:\n"
                "    print(jumps[2])"
            ),
            "print(min(map(int, input().split())))",
        ),
        (
            (
                "total = 0\n"
                "while (line := input()) != 'quit':\n"
                "    if line.startswith('add '):\n"
                "        total += int(line[4:])\n"
                "print(total)"
            ),
            "while input() != 'quit': pass\nprint(0)",
        ),
        (
            "points = 0\nwhile points < 7:\n    points += input() == 'A'\n    print(points)",
            "p = 0\nwhile p < 6:\n    p += input() == 'A'\n    print(p)",
        ),
        ("while input().lower() != 'yes':\n    print('Again')", "while input() != 'yes':\n    print('Again')"),
    ],
)
def test_typed_input_reaches_all_of_a_program(attempt, grader, body, wrong):
    assert grader.grade(attempt("Capitals do not matter.", script(body)).question, wrong).verdict == "incorrect"


def test_a_tie_in_rounding_is_not_tested(attempt, grader):
    code = "@C\ndef f(fare: int, people: int) -> str: return f'{fare * 1.1 / people:.2f}'"
    question = attempt("Share a fare and a tip of 10% among some people.", code).question
    answers = ("(fare + fare / 10) / people", "fare * 11 / (10 * people)", "fare * 110 // people / 100")
    verdicts = [grader.grade(question, f"def f(fare, people): return '%.2f' % ({each})").verdict for each in answers]
    assert verdicts == ["correct", "correct", "incorrect"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "item",
    [
        "from dataclasses import dataclass\n@dataclass\nclass Item:\n    name: str\n    price: int\n",
        (
            "class Item:\n"
            "    def __init__(self, name: str, price: int) -> None:\n"
            "        self.name = name\n"
            "        self.price = price\n"
        ),
    ],
)
def test_the_fields_of_a_given_object_are_quantities_too(attempt, grader, item):
    code = item + "@C\ndef dearest(items: list[Item]) -> int: return max((each.price for each in items), default=0)"
    question = attempt("Each `Item` has a name and a price. Return the highest price, or 0.", code).question
    answers = ("max([0] + [each.price for each in items])", "max([1] + [each.price for each in items]) if items else 0")
    verdicts = [grader.grade(question, f"def dearest(items): return {each}").verdict for each in answers]
    assert verdicts == ["correct", "incorrect"]


def test_stars_in_a_quoted_example_are_no_markup(attempt):
    assert attempt(
        '**Hide** it: f("abcd") gives "****".', "@C\ndef f(text: str) -> str: return '*' * len(text)"
    ).report.ok
