"""Misbehaving submissions get their verdict, and harm no other."""

import pytest

RIGHT = "int larger(int a, int b) { return Math.max(a, b); }"
RUNAWAYS = {
    "while (a == a) { }": "lines",
    "while (a == a) { try { while (b == b) { } } catch (Throwable t) { } }": "lines",
    "try { while (a == a) { } } finally { return Math.max(a, b); } }\nint unused(int a) {": "lines",
    'while (a == a) { System.out.println("again"); }': "output",
    "larger(a, b);": "depth",
    "try { larger(a, b); } catch (StackOverflowError e) { larger(a, b); }": "depth",
    "long[] giant = new long[Integer.MAX_VALUE - 8];": "memory",
    "int[][] giant = new int[100_000][100_000];": "memory",
    'String s = "ab"; while (a == a) { s += s; }': "memory",
}


def misbehaving(statements):
    return f"int larger(int a, int b) {{ {statements}\n return a; }}"


@pytest.mark.parametrize(("statements", "rule"), RUNAWAYS.items())
def test_a_runaway_is_stopped(grader, sample, statements, rule):
    result = grader.grade(sample("larger_of_two"), misbehaving(statements))
    assert (result.verdict, result.rule, result.score) == ("limit_exceeded", rule, 0)
    assert grader.grade(sample("larger_of_two"), RIGHT).verdict == "correct"


def test_exit_is_refused_by_name_and_line(grader, sample):
    result = grader.grade(sample("larger_of_two"), misbehaving("\nSystem.exit(0);"))
    assert (result.verdict, result.line) == ("forbidden", 2)
    assert "System.exit" in result.message
