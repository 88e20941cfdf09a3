"""A result depends on the question and the submission alone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questioner import Grader


def larger(statements="", members=""):
    return (
        "import java.util.*; import java.util.stream.*;\n"
        f"int larger(int a, int b) {{ {statements}\n"
        "return Math.max(a, b); }\n"
        f"{members}"
    )


def telling(expression, members=""):
    """Its feedback shows the value."""
    return larger(f'if (a == a) throw new RuntimeException("" + {expression});', members)


DOUBLINGS = (
    'static final String S0 = "0123456789abcdef"' + "".join(f", S{n + 1} = S{n} + S{n}" for n in range(13)) + ";"
)
HASHES = (
    "List.of(new Object().hashCode(), new Box().hashCode(), hashCode(), new int[1], new int[2][2][1], "
    '"ab".toCharArray(), getClass().hashCode(), Suit.A.hashCode(), java.time.Month.MAY.hashCode(), '
    "((Runnable) () -> { }).hashCode(), new HashSet<>(List.of(Suit.values())))"
)
SUBMISSIONS = [
    larger(),
    larger("a++;"),
    larger("String s = S13;", DOUBLINGS),
    larger("", f"int {'x' * 66_000};"),
    larger("", "class Helper { static final int ONE = 1; }"),
    larger("a += Helper.ONE;"),
    larger("", "class Loop extends Loop implements Comparable<Loop> { } class String { }"),
    larger("int x = ; }}"),
    larger("while (a > 3) { }"),
    larger("System.out.print(a); System.out.close(); System.in.hashCode();"),
    larger("a += calls++ / 100;", "static int calls;"),
    larger("a += new Random().nextInt(50) / 49;"),
    telling(HASHES, "static class Box { } enum Suit { A, B, C, D, E, F }"),
    telling(
        'List.of(Set.of(1, 2, 3, 4, 5, 6), Map.of("a", 1, "b", 2, "c", 3), '
        "Stream.of(1, 2, 3, 4).collect(Collectors.toUnmodifiableSet()))"
    ),
]


@pytest.fixture(scope="module")
def alone(sample):
    """What each submission gets from a worker of its own."""
    question = sample("larger_of_two")

    def grade(source):
        with Grader() as grader:
            return grader.grade(question, source)

    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(grade, SUBMISSIONS))


@pytest.mark.slow
@settings(max_examples=8)
@given(st.lists(st.integers(0, len(SUBMISSIONS) - 1), max_size=8), st.permutations(range(len(SUBMISSIONS))))
def test_any_order_on_one_worker_gives_what_each_gets_alone(grader, sample, alone, first, then):
    for index in [*first, *then]:
        assert grader.grade(sample("larger_of_two"), SUBMISSIONS[index]) == alone[index]


@pytest.mark.slow
def test_the_submissions_do_what_they_are_there_for(alone):
    assert [result.verdict for result in alone[:6]] == [
        "correct",
        "incorrect",
        "compile_error",
        "compile_error",
        "correct",
        "compile_error",
    ]
    assert "[I@" in alone[-2].message


def test_objects_still_get_hash_codes_of_their_own(grader, sample):
    check = "Set<Box> boxes = new HashSet<>(List.of(new Box(), new Box())); if (boxes.size() == 1) return 0;"
    box = "static class Box { public boolean equals(Object other) { return true; } }"
    assert grader.grade(sample("larger_of_two"), larger(check, box)).verdict == "correct"


def test_an_answer_that_relies_on_the_order_of_map_of_fails(grader, sample):
    source = (
        "int larger(int a, int b) { "
        'return java.util.Map.of("most", Math.max(a, b), "least", Math.min(a, b)).values().iterator().next(); }'
    )
    assert grader.grade(sample("larger_of_two"), source).verdict == "incorrect"


def test_a_message_does_not_name_our_class_loader(grader, sample):
    result = grader.grade(sample("larger_of_two"), larger('Box box = (Box) (Object) "text";', "static class Box { }"))
    assert result.failure.actual.endswith("cannot be cast to class Question$Box")
