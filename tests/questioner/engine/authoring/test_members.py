"""Students write what the description names or shows, and what that needs."""

import pytest

from tests.support import CORRECT, KOTLIN_API, in_class, mostly_slow

PLANT = """private int height;
public Question(String name) { this(name, 0); }
public Question(String name, int height) { this.height = height; }
public void water() { height++; }
public int height() { return height; }
public boolean isTall() { return height > 3; }
public static void main(String[] args) { System.out.println(new Question("fern").height()); }"""
LEAST = """private int cm;
public Question(String name) {} public void water() { cm++; } public int height() { return cm; }"""
DESCRIPTION = "Write a class `Question`. Its constructor takes a name. `water()` adds 1 to what `height()` returns."


@pytest.fixture(scope="module")
def plant(make):
    return make(PLANT, description=DESCRIPTION)


@pytest.mark.parametrize(
    ("members", "verdict"),
    [
        (LEAST, "correct"),
        (PLANT, "correct"),
        (LEAST + 'public static void main(String[] a) { System.out.println("mine"); }', "correct"),
        (LEAST + "public int getCm() { return cm; }", "correct"),
        (LEAST + "public void setCm(int n) { cm = n; }", "design_error"),
        (LEAST.replace("water", "pour"), "design_error"),
        (LEAST.replace("cm++", "cm += 2"), "incorrect"),
    ],
)
def test_a_class(plant, grader, members, verdict):
    assert grader.grade(plant, in_class(members)).verdict == verdict


def test_a_getter_is_refused_where_the_description_hides_the_state(make, grader):
    question = make(LEAST, description=f"{DESCRIPTION} Expose nothing else.")
    result = grader.grade(question, in_class(LEAST + "public int getCm() { return cm; }"))
    assert (result.verdict, "does not ask for this getter" in result.message) == ("design_error", True)


def test_a_member_that_is_named_in_passing_excuses_no_other(make, grader):
    question = make(LEAST, description="Write a class for a plant. `height` starts at 0.")
    assert grader.grade(question, in_class(LEAST.replace("cm++", "cm += 2"))).verdict == "incorrect"


def test_where_nothing_is_named_all_but_the_helpers_stand(make, grader):
    members = "public static int sq(int n) { return n * n; } public static int f(int n) { return sq(n) + 1; }"
    question = make(members, description="One more than the square.")
    answers = ("public static int f(int n) { return n * n + 1; }", "public static int sq(int n) { return n * n; }")
    assert [grader.grade(question, in_class(each, "Mine")).verdict for each in answers] == ["correct", "design_error"]


def test_a_programs_classes_are_its_own_business(make, grader):
    main = "public static void main(String[] a) {{ int n = new Scanner(System.in).nextInt(); System.out.println({}); }}"
    box = "class Box { final int side; Box(int side) { this.side = side; } int area() { return side * side; } }"
    text = "Write a program that reads a side and prints its square. You may want to write a class Box."
    question = make(main.format("new Box(n).area()"), description=text, files={"Box.java": box})
    assert grader.grade(question, in_class(main.format("n * n"), "Main")).verdict == "correct"


def test_a_parameter_may_have_a_wider_type(make, grader):
    question = make("int f(ArrayList<Integer> a) { return a.size(); }", marks="@Wrap")
    answers = (f"int f({each}<Integer> a) {{ return a.size(); }}" for each in ("List", "LinkedList"))
    assert [grader.grade(question, each).verdict for each in answers] == ["correct", "design_error"]


def test_a_given_class_that_needs_what_students_write(make, grader):
    plug = "class Plug { public int getAmps() { return 13; } }"
    files = {"Appliance.java": "public abstract class Appliance { public abstract Plug plug(); }", "Plug.java": plug}
    members, header = "public Plug plug() { return new Plug(); }", "public class Question extends Appliance"
    text = "You are given the abstract class `Appliance`. Write a class `Plug`, and a class `Question` with a `plug`."
    question = make(members, header=header, description=text, files=files)
    assert grader.grade(question, f"{header} {{ {members} }} {plug}").verdict == "correct"


def kotlin(description, code):
    return {"Question.kt": f"{KOTLIN_API}\n/* {description} */\n@{CORRECT}\n{code}"}


SCALE = """class Scale(val factor: Int) {
  companion object { const val UNIT = 1L }
  val double: Int get() = 2 * factor
  fun of(length: Int): Long = widened(length) * factor
  fun widened(length: Int): Long = length * UNIT
}"""


def test_what_is_public_only_because_that_is_kotlins_default(make, grader):
    question = make(None, files=kotlin("Write a class `Scale`, with `of` and a property `double`.", SCALE))
    least = "class Scale(val by: Int) { val double = by + by; fun of(n: Int): Long = 1L * n * by }"
    extended = "class Scale(val by: Int) { val double = by + by }\nfun Scale.of(n: Int): Long = 1L * n * by"
    assert [grader.grade(question, each, "kotlin").verdict for each in (least, extended)] == ["correct", "correct"]
    missing, wrong = (
        grader.grade(question, least.replace(*it), "kotlin") for it in [("double", "d"), ("by + by", "by")]
    )
    assert "The property double is missing.\nExpected: val double: Int" in missing.message
    assert "    a.double\n" in wrong.message


def test_a_kotlin_extension_of_a_given_class(make, grader):
    files = kotlin("Write an extension `area` for the given class `Box`.", "fun Box.area(): Int = wide * high")
    question = make(None, files={**files, "Box.kt": "data class Box(val wide: Int, val high: Int)"})
    answers = ["fun Box.area() = high * wide", "fun Box.area() = high + wide", "fun area(it: Box) = it.high * it.wide"]
    results = [grader.grade(question, each, "kotlin") for each in answers]
    assert [each.verdict for each in results] == ["correct", "incorrect", "design_error"]
    assert ").area()" in results[1].message


def test_beside_signatures_a_helper_is_not_asked_for_by_its_words(make, grader):
    members = LEAST.replace("return cm;", "return heightInCm();") + "public int heightInCm() { return cm; }"
    text = "Write `Question(String name)`. `public void water()` adds 1 to its height in cm, `public int height()`."
    assert grader.grade(make(members, description=text), in_class(LEAST)).verdict == "correct"


CARD = "public class Card { private int left = 5; public int take(int n) { return left -= n; } }"
TILL = "public int sell() { return new Card().take(2); }"


@pytest.mark.parametrize(
    "words",
    [
        "Complete the method `public int take(int n)` of `Card`.",
        "Create a class `Card` (its file is provided) with `take`.",
    ],
)
def test_a_class_beside_the_solution_that_students_complete(make, grader, words):
    question = make(TILL, description=f"{words} Then write `sell`.", files={"Card.java": CARD})
    assert (
        grader.grade(question, {"Q.java": in_class(TILL), "Card.java": CARD.replace("-=", "+=")}).verdict == "incorrect"
    )


def test_the_solutions_hidden_helpers_count_toward_its_ceilings(make, grader):
    body = " ".join(f"if (n == {each}) {{ return {each * 7 % 11}; }}" for each in range(20)) + " return 0;"
    files = {"Table.java": f"class Table {{ static int at(int n) {{ {body} }} }}"}
    question = make("int f(int n) { return Table.at(n); }", marks="@Wrap", files=files)
    assert grader.grade(question, f"int f(int n) {{ {body} }}").verdict == "correct"


def test_a_result_may_have_any_type_that_a_caller_can_use_as_the_asked_one(make, grader):
    solution = 'boolean f(int n) { return n > 2; } List<String> g(int n) { return List.of("" + n); }'
    question = make(solution, marks="@Wrap")
    changes = [
        ("boolean", "Boolean"),
        ("List<String>", "List"),
        ("List<String>", "List<Object>"),
        ("boolean", "Object"),
    ]
    verdicts = [grader.grade(question, solution.replace(*each)).verdict for each in changes]
    assert verdicts == ["correct", "correct", "design_error", "design_error"]


def test_types_that_only_look_alike_are_explained(make, grader):
    solution = "<T> boolean f(T a, T b) { return Objects.equals(a, b); }"
    result = grader.grade(make(solution, marks="@Wrap"), solution.replace("<T>", "<T extends Comparable<T>>"))
    assert "Check the bounds of your type parameters" in result.message


def asked(question):
    return {each.name for each in question.interface.operations}


@pytest.mark.parametrize(
    ("code", "names"),
    mostly_slow(
        [
            (
                "data class Q(val side: Int) { fun area() = side.squared() }\nfun Int.squared() = this * this",
                {"Q", "area"},
            ),
            (
                "data class Q(val x: Int) { fun next() = copy(x = x + 1) }",
                {"Q", "next", "getX"},
            ),
            (
                "class Q { private val all = mutableSetOf<Int>()\n fun put(n: Int) { all += n }\n"
                " fun isEmpty() = all.isEmpty()\n fun lacks(n: Int) = all.intersect(setOf(n)).isEmpty() }",
                {"Q", "put", "isEmpty", "lacks"},
            ),
            (
                "object Q { fun on(n: Int): Int { require(n > 0); return n + 3 }\n fun ends() = on(1) * on(8) }",
                {"on", "ends"},
            ),
            (
                "class Q(val a: Int, val b: Int) { fun isSquare() = a == b }",
                {"Q", "isSquare"},
            ),
            (
                "object Q { fun count(n: Int): Int = if (n < 1 || n > 20) 0 else n.rest() + 1\n"
                " fun Int.rest(): Int = count(this - 1) }",
                {"count"},
            ),
        ],
        every=6,
    ),
    ids=[
        "what comes with data",
        "a component that changes",
        "a library's namesake",
        "one that checks its arguments",
        "an echo",
        "an extension in a cycle",
    ],
)
def test_what_stands_where_a_kotlin_description_names_nothing(make, code, names):
    assert asked(make(None, files=kotlin("Do it with `a`. Throw for bad input.", code))) == names


def test_a_to_string_that_is_not_asked_for_need_not_run(attempt_build):
    spare = (
        """public String toString() {\n return padded() + "cm";\n}\nprivate String padded() {\n return "0" + cm;\n}"""
    )
    build = attempt_build(f"{LEAST}\n{spare}", description=DESCRIPTION)
    assert (build.report.problems, asked(build.question)) == ((), {"Question", "water", "height"})


@pytest.mark.parametrize(
    ("words", "verdict"), mostly_slow([("", "correct"), ("Use `sum(a, at)`.", "design_error")], every=2)
)
def test_a_recursive_overload_is_a_helper_unless_it_is_shown(make, grader, words, verdict):
    members = """int sum(int[] a) { return sum(a, 0); }
    int sum(int[] a, int at) { return at < 0 || at >= a.length ? 0 : a[at] + sum(a, at + 1); }"""
    question = make(members, marks="@Wrap", description=f"Write a method `sum` that adds up an array. {words}")
    assert (
        grader.grade(question, "int sum(int[] a) { int s = 0; for (int n : a) s += n; return s; }").verdict == verdict
    )


def test_a_kotlin_function_that_returns_something_by_accident(make, grader):
    members = "private int sum; public void add(int n) { sum += n; } public int total() { return sum; }"
    question = make(members, description="Write a class with `add` and `total`.")
    answer = """class Question {{ private val all = ArrayList<Int>()
    fun add(n: Int){} = all.add(n)
    fun total() = all.sum() }}"""
    verdicts = [grader.grade(question, answer.format(each), "kotlin").verdict for each in ("", ": Boolean")]
    assert verdicts == ["correct", "design_error"]


def test_one_who_adds_to_a_given_class_is_told_why_that_is_missing(make, grader):
    box = "public class Box { public int side() { return 3; } }"
    files, text = {"Box.java": box}, "You are given a class `Box`. Write `f`."
    question = make("public static int f(Box box, int n) { return box.side() * n; }", description=text, files=files)
    answer = {
        "Q.java": in_class("public static int f(Box box, int n) { return box.two(); }"),
        "Box.java": box.replace("side", "two"),
    }
    assert "The question supplies Box, so your own version of it is not used." in grader.grade(question, answer).message
