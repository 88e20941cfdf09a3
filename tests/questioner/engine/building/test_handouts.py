"""What a handout shows is run against the solution, tested on every answer, and used to make further inputs."""

import pytest

from questioner.engine.description.displays import displays_in
from tests.python_support import control
from tests.support import in_class, kinds, mostly_slow


def program(body, start="Scanner in = new Scanner(System.in);"):
    return f"public static void main(String[] args) throws Exception {{ {start} {body} }}"


DOUBLING = program('System.out.print("Number? "); System.out.println("Twice: " + 2 * Integer.valueOf(in.nextLine()));')
FORMS = {
    "fenced": "Double it.\n\n```\nNumber? 4\nTwice: {}\n```",
    "bold": "Double it.\n\nNumber? **4**\nTwice: {}\n",
    "html": "Double it.\n<pre>\nNumber? <b>4</b>\nTwice: {}\n</pre>",
    "element": "Double it.\n<sample-output>\n\nNumber?\n**4**\nTwice: {}\n\n</sample-output>",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sample_run_that_the_solution_contradicts_fails_the_build(attempt_build, form):
    (problem,) = attempt_build(DOUBLING, description=FORMS[form].format(9)).report.problems
    assert problem.kind == "example_mismatch"
    assert "shows `Twice: 9`, where the solution gives `Twice: 8`" in problem.message


def test_a_sample_run_is_always_tested(make):
    question = make(DOUBLING, description=FORMS["bold"].replace("4", "4711").format(9422))
    (shown,) = (question.plan[at].steps[0].stdin.items for at in question.examples)
    assert [line.text for line in shown] == ["4711"]


def test_in_python(attempt_build):
    code = '@C\ndef main():\n    print("Twice:", 2 * int(input("Number? ")))'
    reports = [
        attempt_build(None, files={"question.py": control(FORMS["fenced"].format(each), code)}).report
        for each in (8, 9)
    ]
    assert [kinds(each.problems) for each in reports] == [[], ["example_mismatch"]]


GAUGE = """private int level;
public void raise() { if (level < 3) { level++; } }
public int level() { return level; }
public boolean isFull() { return level == 3; }"""
USE = """Write a class `Question` with `raise`, `level` and `isFull`.

```java
Question gauge = new Question();
while (!gauge.isFull()) {{
  gauge.raise();
}}
System.out.println("At " + gauge.level());{}
```
{}"""


@pytest.mark.parametrize(
    ("comment", "output", "problems"),
    [
        ("", "Output:\n```\nAt 3\n```", []),
        ("", "Output:\n```output\nAt 4\n```", ["example_mismatch"]),
        ("\ngauge.level(); // returns 3", "", []),
        ("\ngauge.level(); // 2", "", ["example_mismatch"]),
    ],
)
def test_sample_code(attempt_build, comment, output, problems):
    assert kinds(attempt_build(GAUGE, description=USE.format(comment, output)).report.problems) == problems


def test_an_example_that_cannot_be_run_is_named(attempt_build):
    report = attempt_build(GAUGE, description=USE.format("\nThread.sleep(gauge.level());", "")).report
    assert report.ok
    assert any("not run, because it uses `Thread.sleep(gauge.level())`" in each.message for each in report.notes)


def test_a_later_part_may_change_what_an_earlier_one_showed(attempt_build):
    parts = f"# Part 1\n{FORMS['fenced'].format(4)}\n\n# Part 2\n{FORMS['fenced'].format(8)}"
    report = attempt_build(DOUBLING, description=parts).report
    assert report.ok
    assert "example" in kinds(report.notes)


def test_a_handout_that_contradicts_itself_leaves_the_wording_free(make, grader):
    question = make(DOUBLING, description=FORMS["bold"].format(8) + "\nNumber? **5**\nTwice 10\n")
    answers = (DOUBLING.replace("Twice: ", "Twice "), DOUBLING.replace("2 *", "3 *"))
    assert [grader.grade(question, in_class(each)).verdict for each in answers] == ["correct", "incorrect"]


LIFT = program(
    'int floor = 0; for (String line = in.nextLine(); !line.equals("stop"); line = in.nextLine()) {'
    '  String[] words = line.split(" "); int n = Integer.valueOf(words[1]);'
    '  floor += words[0].equals("up") ? n : words[0].equals("down") ? -n : 0; System.out.println(floor); }'
)


def test_a_command_loop_gets_its_commands(make, grader):
    question = make(LIFT, description="A program reads `up 3` or `down 2` until `stop`, and prints the floor.")
    assert grader.grade(question, in_class(LIFT.replace("-n", "n"))).verdict == "incorrect"


COUNTING = program(
    "String name = in.nextLine(); int sum = 0;"
    "try (Scanner file = new Scanner(java.nio.file.Paths.get(name))) {\n"
    "  while (file.hasNextLine()) { sum += Integer.valueOf(file.nextLine()); }\n System.out.println(sum);\n"
    '} catch (Exception e) {\n System.out.println("Oops");\n }'
)


@pytest.mark.parametrize(
    ("rule", "verdict"), [("", "correct"), ("Print `Oops` if the file does not exist.", "incorrect")]
)
def test_a_file_whose_name_is_typed(make, grader, rule, verdict):
    question = make(
        COUNTING, description=f"A program reads the name of a file of numbers, and prints their sum. {rule}"
    )
    answers = (COUNTING.replace("sum +=", "sum ="), COUNTING.replace('System.out.println("Oops");', "throw e;"))
    assert [grader.grade(question, in_class(each)).verdict for each in answers] == ["incorrect", verdict]


def test_a_scanner_reads_what_is_typed(make, grader):
    adder = """private final Scanner in;
    public Question(Scanner in) { this.in = in; }
    public int next() { return 1 + Integer.parseInt(in.nextLine()); }"""
    question = make(adder, description="Write a class that takes a `Scanner`. `next` reads a number, and adds 1.")
    assert grader.grade(question, in_class(adder)).verdict == "correct"
    assert (
        "new Question(new Scanner(System.in))" in grader.grade(question, in_class(adder.replace("1 +", "2 +"))).message
    )


def test_at_least_one_value_is_typed(make, grader):
    largest = program(
        "int most = 0; for (int n = in.nextInt(); n != -1; n = in.nextInt()) { most = Math.max(most, n); }"
        "System.out.println(most);"
    )
    text = "A program prints the largest of some counts, which end at -1. Assume that at least one count is typed."
    answer = largest.replace("int most = 0;", "int most = in.nextInt();")
    assert grader.grade(make(largest, description=text), in_class(answer)).verdict == "correct"


def test_a_program_may_always_print_the_same(make, grader):
    poem = program('System.out.println("Once upon a time");', start="")
    question = make(poem, description="Write a program that prints `Once upon a time`.")
    answers = (poem, poem.replace("Once", "Twice"), program("", start=""))
    assert [grader.grade(question, in_class(each)).score == 1 for each in answers] == [True, False, False]


def test_a_count_is_run_up_to_its_limit(make, grader):
    clock = """private int ticks, minutes;
    public void tick() { if (++ticks == 90) { ticks = 0; minutes++; } }
    public int minutes() { return minutes; }"""
    question = make(clock, description="Write a class with `tick` and `minutes`. 90 ticks make a minute.")
    assert grader.grade(question, in_class(clock.replace("90", "91"))).verdict == "incorrect"


@pytest.mark.parametrize(("rule", "verdict"), [("", "correct"), ("It ignores any other word.", "incorrect")])
def test_a_word_that_is_no_command(make, grader, rule, verdict):
    counter = program(
        'int n = 0; while (true) { String word = in.nextLine(); if (word.equals("stop")) { break; }'
        '  if (word.equals("up")) { n++; } else if (word.equals("down")) { n--; } } System.out.println(n);'
    )
    question = make(counter, description=f"A program counts `up` and `down` until `stop`, and prints the count. {rule}")
    assert grader.grade(question, in_class(counter.replace('if (word.equals("down"))', ""))).verdict == verdict


def test_a_method_may_be_called_print(attempt_build):
    members = GAUGE + "public void print() { System.out.println(level); }"
    text = USE.format("\ngauge.print();", "Output:\n```output\nAt 3\n3\n```") + "\nIt has a `print` too."
    assert attempt_build(members, description=text).report.ok


def test_a_program_that_reads_nothing_contradicts_a_run_in_which_something_is_typed(attempt_build):
    report = attempt_build(
        program('System.out.println("Hello");', start=""), description=FORMS["element"].format(8)
    ).report
    assert kinds(report.problems) == ["example_mismatch"]


@pytest.mark.parametrize("margin", mostly_slow(["", " * "], every=2))
def test_a_drawing_keeps_its_stars_and_spaces(make, margin):
    text = (
        "Write `stairs`, which draws them.\nThe call `stairs(3)` prints:\n```output\n    *\n  * *\n* * *\n```\nDo\tit."
    )
    stairs = (
        'void stairs(int n) { for (int i = 1; i <= n; i++) System.out.println("  ".repeat(n - i) + "* ".repeat(i)); }'
    )
    comment = "".join(f"\n{margin}{line}" for line in text.split("\n"))
    assert text in make(stairs, marks="@Wrap", description=f"{comment}\n").prompt("java")


def test_an_input_that_is_shown_with_no_call_around_it(make, grader):
    code = """int f(String s) {
      if (s.length() != 11 || s.chars().filter(Character::isDigit).count() != 8) { return -1; }
      if (s.charAt(2) != s.charAt(5) || s.charAt(5) != s.charAt(8) || Character.isLetterOrDigit(s.charAt(2))) {
        return -1;
      }
      return s.charAt(0) + s.charAt(10);
    }"""
    question = make(code, marks="@Wrap", description="A key is written `12:34:56:78`. Return `-1` for other text.")
    assert [[each.text for each in sample.values] for sample in question.samples] == [["12:34:56:78"]]
    assert grader.grade(question, code.replace("charAt(10)", "charAt(9)")).verdict == "incorrect"


def test_a_failure_is_shown_on_a_sample_run_rather_than_on_blank_lines(make, grader):
    greeting = program('String name = in.nextLine(), job = in.nextLine(); System.out.println(name + " the " + job);')
    question = make(greeting, description="Greet.\n<pre>\n<b>Bob</b>\n<b>builder</b>\nBob the builder\n</pre>")
    assert '"Bob\\nbuilder\\n"' in grader.grade(question, in_class(greeting.replace("+ job", "+ name"))).message


def test_stars_that_are_escaped_beside_bold_text():
    (run,) = displays_in("<sample-output>\nSize: **2**\n\\*\\*\n</sample-output>")
    assert run.lines == [("Size: ", "2"), ("**", None)]


def test_a_drawing_that_the_solution_contradicts(attempt_build):
    bars = 'void bars(int[] all) { for (int n : all) System.out.println("*".repeat(Math.min(n, 1))); }'
    text = "Write `bars`.\n```java\nbars(new int[] {1, 3});\n```\n```output\n*\n***\n```"
    assert kinds(attempt_build(bars, marks="@Wrap", description=text).report.problems) == ["example_mismatch"]


@pytest.mark.parametrize(("shown", "problems"), [("Level\n0", []), ("0\nLevel\n0", ["example_mismatch"])])
def test_a_sample_may_misquote_itself_but_not_the_solution(attempt_build, shown, problems):
    code = 'Question a = new Question();\nSystem.out.println("The level");\nSystem.out.println(a.level());'
    text = f"Write `Question`, with `raise`, `level` and `isFull`.\n```java\n{code}\n```\n```output\n{shown}\n```"
    assert kinds(attempt_build(GAUGE, description=text).report.problems) == problems


def test_a_sample_that_never_ends_with_this_solution(attempt_build):
    text = USE.format("", "```output\n1\n2\n3\nAt 3\n```").replace(
        "raise();", "raise(); System.out.println(gauge.level());"
    )
    report = attempt_build(GAUGE.replace("level == 3", "level == 4"), description=text).report
    assert kinds(report.problems) == ["example_mismatch"]


@pytest.mark.slow
def test_a_sample_run_may_leave_out_the_prompt_that_gets_an_empty_reply(make):
    names = program(
        'int n = 0; while (true) { System.out.print("Name: "); if (in.nextLine().isEmpty()) { break; } n++; }'
        'System.out.print("Times? "); System.out.println(n * Integer.valueOf(in.nextLine()));'
    )
    question = make(names, description="Count.\n<pre>\nName: <b>Bo</b>\n\nTimes? <b>7</b>\n7\n</pre>")
    (shown,) = (question.plan[at].steps[0].stdin.items for at in question.examples)
    assert [line.text for line in shown] == ["Bo", "", "7"]


def test_a_promise_about_a_typed_number(make, grader):
    counting = program("for (int i = Integer.valueOf(in.nextLine()); i <= 20; i++) { System.out.println(i); }")
    question = make(counting, description="Count up to 20. You can assume that the user gives a number less than 20.")
    answers = (counting.replace("i <= 20", each) for each in ("i != 21", "i < 20"))
    assert [grader.grade(question, in_class(each)).verdict for each in answers] == ["correct", "incorrect"]


@pytest.mark.slow
def test_commands_that_a_helper_carries_out(make, grader):
    members = (
        program('for (String it = in.nextLine(); !it.equals("stop"); it = in.nextLine()) {\n obey(it, in); }')
        + """
    private static void obey(String command, Scanner in) {
      switch (command) {
        case "echo" -> System.out.println(in.nextLine());
        case "twice" -> System.out.println(2 * Integer.valueOf(in.nextLine()));
        default -> System.out.println("What?");
      }
    }"""
    )
    question = make(members, description="A program obeys `echo` and `twice`, which read a line, until `stop`.")
    answers = (members.replace("What?", "Pardon?"), members.replace("2 *", "3 *"))
    assert [grader.grade(question, in_class(each)).verdict for each in answers] == ["correct", "incorrect"]


@pytest.mark.slow
def test_records_are_like_those_of_the_sample_run(make, grader):
    oldest = program(
        'String name = ""; int most = -1; for (String it = in.nextLine(); !it.isEmpty(); it = in.nextLine()) {\n'
        'String[] parts = it.split(","); int age = Integer.valueOf(parts[1]);\n'
        "if (age > most) { most = age; name = parts[0]; } } System.out.println(name);"
    )
    text = "Name the oldest. Assume that at least one is typed.\n<pre>\n<b>bo,2</b>\n<b>al,5</b>\n\nal\n</pre>"
    strict = oldest.replace("parts[1]", "parts[parts.length - 1]").replace(
        "(name)", "(name.charAt(0) + name.substring(1))"
    )
    answers = (strict, oldest.replace("age > most", "age > 0"))
    assert [grader.grade(make(oldest, description=text), in_class(each)).verdict for each in answers] == [
        "correct",
        "incorrect",
    ]


def test_the_indentation_of_a_drawing(attempt_build):
    stairs = 'void stairs(int n) { for (int i = 1; i <= n; i++) System.out.println("*".repeat(i)); }'
    text = "Write `stairs`. The call `stairs(2)` prints:\n```output\n *\n**\n```"
    (problem,) = attempt_build(stairs, marks="@Wrap", description=text).report.problems
    assert "shows `\u00b7*`, where the solution gives `*`" in problem.message


def test_a_sample_run_of_an_object_that_reads(make):
    echo = """private final Scanner in;
    public Question(Scanner in) { this.in = in; }
    public void start() { System.out.print("Word? "); System.out.println(in.nextLine() + "!"); }"""
    text = "Write a class that takes a `Scanner`, with `start`.\n<pre>\nWord? <b>xylophone</b>\nxylophone!\n</pre>"
    question = make(echo, description=text)
    assert [question.plan[at].steps[-1].stdin.items[0].text for at in question.examples] == ["xylophone"]
