"""One table holds the JVM and Python to the same answers, whichever of them a runtime settles without the judge."""

import re
import textwrap
from typing import NamedTuple

import pytest

from tests.python_support import MARK, control


class Code(NamedTuple):
    java: str
    python: str


class Row(NamedTuple):
    description: str
    signature: Code
    solution: Code
    answers: dict[Code, str | None]
    """What each answer is told, or None if it is right."""
    hook: Code = Code("", "")
    is_lenient: bool = False


WRONG_VALUE, WRONG_TEXT = "returned the wrong value", "printed the wrong text"
READER = "var in = new Scanner(System.in); "


def with_a_menu(menu, prompt, sign):
    return Code(
        f'{READER}for (int i = 0; i < 2; i++) {{ System.out.print("{menu}\\n{prompt}"); '
        f"System.out.println({sign}in.nextInt()); }}",
        f'for i in range(2):\n    print("{menu}")\n    print({sign}int(input("{prompt}")))',
    )


def throwing(java, python):
    return Code(f"if (n < 0) throw new {java}; return n;", f"if n < 0: raise {python}\nreturn n")


TABLE = {
    "rounding": Row(
        "Return a tenth of `n`, and `n` plus that.",
        Code("double[] f(short n)", "def f(n: Annotated[int, Ge(-999), Le(999)]) -> list[float]"),
        Code("return new double[] {n * 0.1, n * 1.1};", "return [n * 0.1, n * 1.1]"),
        {
            Code("return new double[] {n / 10.0, n + n / 10.0};", "return [n / 10, n + n / 10]"): None,
            Code("return new double[] {n * 0.10000001, n * 1.1};", "return [n * 0.10000001, n * 1.1]"): None,
            Code("return new double[] {n * 0.100001, n * 1.1};", "return [n * 0.100001, n * 1.1]"): WRONG_VALUE,
            Code("return new double[] {n * 1.1, n * 0.1};", "return [n * 1.1, n * 0.1]"): WRONG_VALUE,
            Code("return new double[] {n * 0.1};", "return [n * 0.1]"): WRONG_VALUE,
        },
    ),
    "any order": Row(
        "Return `n`, `n` again and its half, in any order.",
        Code("List<Double> f(int n)", "def f(n: int) -> list[float]"),
        Code("return List.of(n * 1.0, n * 1.0, n * 0.5);", "return [n * 1.0, n * 1.0, n * 0.5]"),
        {
            Code("return List.of(n * 0.5, n * 1.0, n * 1.0);", "return [n * 0.5, n * 1.0, n * 1.0]"): None,
            Code("return List.of(n * 0.1 * 5, n * 1.0, n * 1.0);", "return [n * 0.1 * 5, n * 1.0, n * 1.0]"): None,
            Code("return List.of(n * 0.5, n * 0.5, n * 1.0);", "return [n * 0.5, n * 0.5, n * 1.0]"): WRONG_VALUE,
        },
    ),
    "maps": Row(
        "Map `a` to `n`, and `b` to 1.",
        Code("Map<String, Integer> f(int n)", "def f(n: int) -> dict[str, int]"),
        Code('return new TreeMap<>(Map.of("a", n, "b", 1));', 'return {"a": n, "b": 1}'),
        {
            Code('return new TreeMap<>(Map.of("a", n, "b", 1)).descendingMap();', 'return {"b": 1, "a": n}'): None,
            Code('return Map.of("a", 1, "b", n);', 'return {"a": 1, "b": n}'): WRONG_VALUE,
            Code('return Map.of("a", n);', 'return {"a": n}'): WRONG_VALUE,
        },
    ),
    "arguments": Row(
        "Return the length of `items`.",
        Code("int f(@NotNull List<Integer> items)", "def f(items: list[int]) -> int"),
        Code("return items.size();", "return len(items)"),
        {
            Code("items.add(0, 1); items.remove(0); return items.size();", "items += []\nreturn len(items)"): None,
            Code(
                "items.add(1); return items.size() - 1;", "items += [1]\nreturn len(items) - 1"
            ): "changed the argument",
            Code("items.add(1); return items.size();", "items += [1]\nreturn len(items)"): WRONG_VALUE,
        },
    ),
    "exceptions": Row(
        'Return `n`. If it is negative, throw an ArithmeticException or raise a ValueError that says "below zero".',
        Code("int f(int n)", "def f(n: int) -> int"),
        throwing('ArithmeticException("below zero" + n)', 'ValueError("below zero" + str(n))'),
        {
            throwing('ArithmeticException("It is below zero")', 'ValueError("It is below zero")'): None,
            throwing('ArithmeticException("negative")', 'ValueError("negative")'): "with the wrong message",
            throwing('IllegalStateException("below zero")', 'KeyError("below zero")'): "the wrong exception",
            Code("return n;", "return n"): "should have",
        },
    ),
    "printed text": Row(
        "Print `n`, and then `Done`.",
        Code("void f(int n)", "def f(n: int) -> None"),
        Code('System.out.println(n + "\\nDone");', 'print(f"{n}\\nDone")'),
        {
            Code('System.out.print(n + " \\r\\nDone");', 'print(f"{n} \\r\\nDone", end="")'): None,
            Code('System.out.println(n + "\\ndone");', 'print(f"{n}\\ndone")'): WRONG_TEXT,
            Code('System.out.println(n + "\\fDone");', 'print(f"{n}\\fDone")'): WRONG_TEXT,
            Code('System.out.println("Done\\n" + n);', 'print(f"Done\\n{n}")'): WRONG_TEXT,
        },
    ),
    "lenient dialogue": Row(
        "Twice, show a menu, read a whole number and print it with the other sign.",
        Code("void f()", "def f() -> None"),
        with_a_menu("== Signs ==", "Number: ", "-"),
        {
            with_a_menu("==  SIGNS ==", "Which? ", "-"): None,
            with_a_menu("Welcome to the sign changer", "Number: ", "-"): None,
            with_a_menu("Welcome to the sign changer", "Number: ", "+"): WRONG_TEXT,
            with_a_menu("== Signs ==", "Number: ", "+"): WRONG_TEXT,
        },
        is_lenient=True,
    ),
    "random answers": Row(
        "Return a random digit.",
        Code("int f()", "def f() -> int"),
        Code("return new Random().nextInt(10);", "import random\nreturn random.randrange(10)"),
        {
            Code("return (int) (Math.random() * 10);", "import random\nreturn int(random.random() * 10)"): None,
            Code("return new Random().nextInt(9);", "import random\nreturn random.randrange(9)"): "9 different answers",
            Code("return new Random().nextInt(11);", "import random\nreturn random.randrange(11)"): "own check",
            Code("return 4;", "return 4"): "the same answer every time",
            Code(
                "return Math.max(0, new Random().nextInt(20) - 10);",
                "import random\nreturn max(0, random.randrange(20) - 10)",
            ): "which should come about 10% of the time",
        },
        hook=Code(
            "@questioner.api.Check static boolean isDigit(int n) { return 0 <= n && n <= 9; }",
            "@check\ndef is_digit(n: int) -> bool:\n    return 0 <= n <= 9",
        ),
    ),
}


def in_java(row, code):
    return f"{row.signature.java} {{ {code.java} }}"


def in_python(row, code):
    return f"{row.signature.python}:\n{textwrap.indent(code.python, '    ')}\n"


def told(result, expected):
    """As the table has it, if that is so."""
    if result.verdict == "correct":
        return None
    return expected if expected and expected in result.message and result.verdict == "incorrect" else result.message


@pytest.mark.parametrize("name", TABLE)
def test_on_the_jvm(make, grader, name):
    row = TABLE[name]
    settings = "lenientOutput = true" if row.is_lenient else ""
    members = f"{in_java(row, row.solution)}\n{row.hook.java}"
    question = make(members, marks="@Wrap", description=row.description, settings=settings)
    results = {code: grader.grade(question, in_java(row, code).replace("@NotNull ", "")) for code in row.answers}
    assert {code: told(results[code], expected) for code, expected in row.answers.items()} == row.answers


@pytest.mark.parametrize("name", TABLE)
def test_in_python(make, grader, name):
    row = TABLE[name]
    mark = MARK.replace(")", ", lenient_output=True)") if row.is_lenient else MARK
    source = control(f"{row.description} ", f"{mark}\n{in_python(row, row.solution)}\n{row.hook.python}")
    question = make(None, files={"question.py": source})
    unhinted = row._replace(signature=Code("", re.sub(r":.*\)(?= ->)", ")", row.signature.python)))
    results = {code: grader.grade(question, in_python(unhinted, code)) for code in row.answers}
    assert {code: told(results[code], expected) for code, expected in row.answers.items()} == row.answers


def test_the_judge_sees_all_of_a_value_that_is_deeply_nested(make, grader):
    deep = """Object f(byte n) {{
      Object all = List.of({});
      for (int i = 0; i < 300; i++) all = List.of(0.5, all);
      return List.of(n, all);
    }}"""
    question = make(deep.format("n * 0.1"), marks="@Wrap")
    verdicts = [grader.grade(question, deep.format(last)).verdict for last in ("n / 10.0", "n * 0.11")]
    assert verdicts == ["correct", "incorrect"]


def test_a_given_class_with_equals_is_judged_by_it(make, grader):
    ratio = """public class Ratio {
      final long top, bottom;
      public Ratio(long top, long bottom) { this.top = top; this.bottom = bottom; }
      public boolean equals(Object o) { return o instanceof Ratio r && top * r.bottom == r.top * bottom; }
    }"""
    halves = "List<Ratio> f(int n) {{ return List.of(new Ratio(n, 2), new Ratio({})); }}"
    question = make(halves.format("1, 2"), marks="@Wrap", files={"Ratio.java": ratio})
    verdicts = [grader.grade(question, halves.format(second)).verdict for second in ("2, 4", "1, 3")]
    assert verdicts == ["correct", "incorrect"]
