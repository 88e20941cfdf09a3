"""Results count, wording counts as far as the description shows it, and a slip in it costs little."""

import re
import textwrap

import pytest

from questioner.engine.comparison.wording import differ_only_in_form
from tests.python_support import control
from tests.support import in_class

JAVA = """public static void main(String[] args) {{
  System.out.println({prompt}); int n = new Scanner(System.in).nextInt(); System.out.println({result});
}}"""
PYTHON = "def main():\n    n = int(input({prompt}))\n    print({result})\n"
HALF = {"prompt": '"Your number?"', "result": '"Half: " + str(n / 2.0)'}
PARITY = {"prompt": '"Your number?"', "result": '"It is " + ("even" if n % 2 == 0 else "odd")'}
SILENT, SHOWN = "Read a number, and print its half.", "Print its half.\n\n```\nYour number? 5\nHalf: 2.5\n```"


def in_java(parts):
    result = re.sub(r'("[^"]*") if n % 2 == 0 else', r"n % 2 == 0 ? \1 :", parts["result"].replace("str(", "("))
    return JAVA.format(prompt=parts["prompt"], result=result)


@pytest.fixture(params=["java", "python"])
def scores(request, make, grader):
    def of(description, solution, *changes):
        answers = [solution | each for each in changes]
        if request.param == "java":
            question = make(in_java(solution), description=description)
            return [grader.grade(question, in_class(in_java(each))).score for each in answers]
        question = make(None, files={"question.py": control(description, "@C\n" + PYTHON.format(**solution))})
        return [grader.grade(question, PYTHON.format(**each) + "main()").score for each in answers]

    return of


def test_what_is_not_shown_is_free(scores):
    changes = {"prompt": '"Type one: "'}, {"result": '"The half is " + str(n / 2.0)'}, {"result": "n * 0.5"}
    assert scores(SILENT, HALF, *changes) == [1, 1, 1]


def test_a_slip_in_what_is_shown_costs_a_tenth(scores):
    changes = (
        {"prompt": '"your number"'},
        {"result": '"Half:" + str(n / 2.0)'},
        {"result": '"half: " + str(n / 2.0) + "."'},
    )
    assert scores(SHOWN, HALF, *changes) == [0.9, 0.9, 0.9]


@pytest.mark.parametrize("description", [SILENT, SHOWN])
def test_a_wrong_result_stays_wrong_however_it_is_wrapped(scores, description):
    results = [
        '"Half: " + str(n / 4.0)',
        '"Half: 2.5"',
        '"Half: " + str(n / 2.0) + " or " + str(n)',
        '"Half: -" + str(n / 2.0)',
    ]
    assert max(scores(description, HALF, *({"result": each} for each in results))) < 0.65


def test_words_that_tell_the_result_are_no_label(scores):
    results = ['"It is even"', '"It is even or odd"', PARITY["result"].replace('"odd"', '"even."')]
    assert max(scores("Print `even` or `odd`.", PARITY, *({"result": each} for each in results))) < 0.65


def test_printed_numbers_may_differ_by_rounding_error(scores):
    tip = HALF | {"result": '"Tip: " + str(n * 0.15)'}
    changes = {"result": '"Tip: " + str(n * 15.0 / 100)'}, {"result": '"Tip: " + str(n * 0.16)'}
    assert [each == 1 for each in scores("For 20, print `Tip: 3.0`.", tip, *changes)] == [True, False]


def test_strict_output_demands_every_character(make, grader):
    question = make("@Configure(strictOutput = true) " + in_java(HALF), description=SILENT)
    assert grader.grade(question, in_class(in_java(HALF | {"prompt": '"Your number"'}))).score == 0


def test_a_slip_is_one_however_the_literals_are_cut(scores):
    solution = PARITY | {"result": '"It is " + ("even." if n % 2 == 0 else "not even.")'}
    whole = '("It is even" if n % 2 == 0 else "It is {}even")'
    changes = ({"result": whole.format(each)} for each in ("not ", ""))
    slip, wrong = scores("Print `It is even.` or `It is not even.`", solution, *changes)
    assert slip == 0.9 > 0.65 > wrong


def test_wording_in_a_class_beside_the_solution(make, grader):
    helper = 'class Report { static String of(int n) { return "Half of it: " + n / 2.0; } }'
    text = "A program halves a number.\n\n```\nYour number? 5\nHalf of it: 2.5\n```"
    question = make(in_java(HALF | {"result": "Report.of(n)"}), description=text, files={"Report.java": helper})
    assert grader.grade(question, in_class(in_java(HALF))).score == 0.9


@pytest.mark.parametrize(
    ("expected", "actual", "is_a_slip"),
    [
        ("Bag (3 kg)", "bag(3kg).\n", True),
        ("Bag: a b", "Bag: ab", False),
        ("Bag (3.5)", "Bag (3 5)", False),
        ("X..\n.O.", "..X\n.O.", False),
        ("**\n*", "*\n**", False),
    ],
)
def test_the_form_of_an_objects_text(expected, actual, is_a_slip):
    assert differ_only_in_form(expected, actual) == is_a_slip


def test_a_prompt_costs_nothing_where_the_description_shows_none(make, grader):
    def program(first, second):
        return f"a = int(input({first}))\nb = int(input({second}))\nprint(a * b)\n"

    text = "Multiply two numbers.\n\n<pre>\n<b>3</b>\nTimes? <b>4</b>\n12\n</pre>"
    solution = "@C\ndef main():\n" + textwrap.indent(program("", '"Times? "'), "    ")
    question = make(None, files={"question.py": control(text, solution)})
    prompts = [('"Number: "', '"Times? "'), ('"Number: "', '"By? "'), ("", "")]
    assert [grader.grade(question, program(*each)).score for each in prompts] == [1, 0.9, 0.9]


def test_a_wrong_result_is_shown_though_a_slip_comes_long_before_it(make, grader):
    solution = """public static void main(String[] args) {
      Scanner in = new Scanner(System.in); int sum = 0;
      for (int i = 0; i < 5; i++) { System.out.println("Next number:"); sum += in.nextInt(); }
      System.out.println("Sum: " + sum);
    }"""
    question = make(solution, description="Ask `Next number:` five times, and print `Sum: 12` or the like.")
    answer = solution.replace("Next number:", "next number").replace("sum = 0", "sum = 1")
    assert grader.grade(question, in_class(answer)).message.count("    Sum: ") == 2


def test_lines_for_debugging_are_a_slip(scores):
    results = [r'str(n) + "\nHalf: " + str(n / 2.0)', r'"n=" + str(n) + "\nHalf: " + str(n / 2.0) + "\ndone"']
    wrong = [r'str(n / 2.0) + "\nHalf: " + str(n)', r'"Half: " + str(n) + "\nHalf: " + str(n / 2.0)']
    found = scores(SHOWN, HALF, *({"result": each} for each in (*results, *wrong)))
    assert found[:2] == [0.9, 0.9] and max(found[2:]) < 0.3


def test_an_extra_line_that_could_be_a_result_is_no_slip(make, grader):
    def counting(last, line, before=""):
        return f"void count(int n) {{ {before} for (int i = 1; i <= {last}; i++) {{ System.out.println({line}); }} }}"

    question = make(counting("n", "i"), marks="@Wrap", description="Print from 1 to `n`, as in\n\n```\n1\n2\n```")
    titled = counting("n", "i", 'System.out.println("Up to " + n);')
    wrong = counting("n + 1", "i"), counting("Math.max(n, 1)", '"Number " + i')
    assert grader.grade(question, titled).score == 0.9
    assert all(grader.grade(question, each).score < 0.9 for each in wrong)


def test_a_label_that_is_not_shown_is_free_though_the_result_never_changes(make, grader):
    solution = 'public static void main(String[] args) { System.out.println("Seconds: " + 60 * 60 * 24); }'
    question = make(solution, description="Write a program that prints how many seconds a day has.")
    answers = solution.replace("Seconds:", "A day has"), solution.replace("24", "12")
    assert [grader.grade(question, in_class(each)).score for each in answers] == [1, 0]
