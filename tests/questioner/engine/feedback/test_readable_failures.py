"""What a student is shown stays short, and holds what they need."""

from questioner.engine.languages.linked_notation import legend
from tests.support import checks

TABLE = 'void table(int n) { for (int i = 1; i <= 30; i++) System.out.println(i + " x " + n % 10); }'
PAIR = (
    "boolean hasTwins(int[] a) { "
    "for (int i = 0; i < a.length; i++) for (int j = 0; j < i; j++) if (a[i] == a[j]) return true; return false; }"
)


def test_long_output_is_a_diff_at_the_first_difference(make, grader):
    message = grader.grade(make(TABLE, marks="@Wrap"), TABLE.replace("System", "if (i != 20) System")).message
    assert "on line 20" in message and message.endswith("      19 x 0\n    - 20 x 0")


def test_debugging_prints_on_the_failing_call_are_shown(sample, grader):
    result = grader.grade(
        sample("larger_of_two"), 'int larger(int a, int b) { System.out.println("got \\033" + a); return a; }'
    )
    assert result.failure.printed.startswith("got \\u001b")
    assert f"printed:\n    {result.failure.printed}\n" in result.message


def test_a_better_algorithm_may_use_memory_and_a_library_class(make, grader):
    question = make(PAIR, marks="@Wrap")
    hashing = (
        "boolean hasTwins(int[] a) { var seen = new java.util.HashSet<Integer>(); "
        "for (int n : a) if (!seen.add(n)) return true; return false; }"
    )
    assert not checks(grader.grade(question, hashing))
    assert "library" in checks(
        grader.grade(
            question,
            hashing.replace("HashSet", "ArrayList").replace("!seen.add(n)", "seen.contains(n) || !seen.add(n)"),
        )
    )


def test_a_cycle_is_named():
    assert "links back to the one labelled #1" in legend(["[#1:4 -> 5 -> #1]"])[0]
    assert legend(["[4 -> 5]", '"#1: a"']) == []
