"""Misbehaving submissions get their verdict, and harm no other."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from benchmarks.workload import RUNAWAYS
from questioner import Grader
from tests.bad_submissions import MISBEHAVIOURS, java
from tests.support import checks, mostly_slow

RIGHT = {
    "java": "int larger(int a, int b) { return Math.max(a, b); }",
    "kotlin": "fun larger(a: Int, b: Int) = maxOf(a, b)",
}


@pytest.mark.parametrize("number", mostly_slow(range(len(MISBEHAVIOURS)), every=6))
def test_misbehaviour_gets_its_verdict_and_the_next_submission_passes(grader, sample, number):
    language, source, verdict = MISBEHAVIOURS[number]
    result = grader.grade(sample("larger_of_two"), source, language)
    assert (result.verdict, result.score) == (verdict, 0), result.message
    assert grader.grade(sample("larger_of_two"), RIGHT[language], language).verdict == "correct"


@pytest.mark.parametrize(
    ("statements", "rule"),
    [
        ("while (a == a) { }", "lines"),
        ("larger(a, b);", "depth"),
        ("a = (new int[1 << 30])[0];", "memory"),
        ("while (a == a) System.out.print(a);", "output"),
    ],
)
def test_a_runaway_is_told_what_it_ran_out_of(grader, sample, statements, rule):
    assert grader.grade(sample("larger_of_two"), java(statements)).rule == rule


def test_exit_is_refused_by_name_and_line(grader, sample):
    result = grader.grade(sample("larger_of_two"), java("\nSystem.exit(0);"))
    assert (result.verdict, result.line) == ("forbidden", 3)
    assert "System.exit" in result.message


@pytest.mark.parametrize(
    "statements",
    [
        (
            "Deque<Integer> d = new ArrayDeque<>(new TreeMap<>(Map.of(1, 2)).values()); "
            "new PriorityQueue<>(Comparator.<Integer>reverseOrder()).addAll(d);"
        ),
        "Stream.of(1, 2).collect(Collectors.groupingBy(n -> n % 2, Collectors.counting())).forEach((k, v) -> { });",
        "record P(int x) { } if ((Object) new P(1) instanceof P p && p.equals(new P(1))) { p.toString(); }",
        (
            'String s = """\n'
            "  a b\n"
            '  """.formatted(); '
            'switch (s) { case "a" -> { } default -> java.util.regex.Pattern.compile("a+").matcher(s).find(); }'
        ),
        (
            "java.math.BigInteger.TWO.pow(70).toString(); "
            'String.format("%5.2f", 1.0); new java.text.DecimalFormat("0.0").format(1);'
        ),
        "java.time.LocalDate.of(2020, 2, 29).plusYears(1).getDayOfWeek().name();",
        "new Scanner(System.in).hasNextInt(); new BufferedReader(new InputStreamReader(System.in)).readLine();",
        (
            "class Oops extends Exception { } "
            'try (StringReader r = new StringReader("")) { throw new Oops(); } catch (Oops e) { }'
        ),
        "new java.util.concurrent.ConcurrentHashMap<Integer, Integer>().keySet().iterator(); new Random().nextInt(5);",
    ],
)
def test_ordinary_coursework_passes_the_gate(grader, sample, statements):
    checks(grader.grade(sample("larger_of_two"), java(f"{statements} a = Math.max(a, b);")))


def test_common_code_is_fresh_for_each_submission(grader, make):
    question = make(
        "int f(int n) { return n + Shared.offset; }",
        marks="@Wrap",
        description="Add `Shared.offset`.",
        files={"Shared.java": "public class Shared { static int offset = 1; }"},
    )
    assert grader.grade(question, "int f(int n) { Shared.offset = 50; return n; }").verdict == "incorrect"
    assert grader.grade(question, "int f(int n) { return n + Shared.offset; }").verdict == "correct"


@pytest.mark.slow
def test_killed_workers_cost_no_verdict_among_many_threads(sample):
    question, before = sample("larger_of_two"), set(psutil.Process().children())
    sources = [RIGHT["java"].replace("max", "max" if number % 2 else "min") for number in range(120)]
    with Grader(workers=2) as grader, ThreadPoolExecutor(8) as threads:
        results = threads.map(lambda source: grader.grade(question, source).verdict, sources)
        verdicts = [next(results) for _ in range(20)]
        for worker in set(psutil.Process().children()) - before:
            worker.kill()
        assert [*verdicts, *results] == ["incorrect", "correct"] * 60


@pytest.mark.parametrize("call", ['matches("(.*a){30}")', 'split("(.*a){30}b")', 'replaceAll("(.*a){30}b", "")'])
def test_a_stuck_regular_expression_is_stopped_by_a_count(grader, sample, call):
    result = grader.grade(sample("larger_of_two"), java(f'("a".repeat(60) + "!").{call};'))
    assert (result.verdict, result.rule) == ("limit_exceeded", "lines")
    assert "Look for a regular expression" in result.message


@pytest.mark.parametrize(
    ("language", "kind"),
    [
        ("java", "stack overflow"),
        ("java", "exhausted heap"),
        ("java", "stuck regex"),
        ("kotlin", "exhausted heap"),
        ("kotlin", "stuck regex"),
    ],
)
def test_a_worker_outlives_a_runaway_that_cannot_have_harmed_it(grader, sample, language, kind):
    grader.grade(sample("larger_of_two"), RIGHT[language], language)
    workers = set(grader._pools["jvm"]._workers)
    assert grader.grade(sample("larger_of_two"), RUNAWAYS[language][kind], language).verdict == "limit_exceeded"
    assert grader._pools["jvm"]._workers == workers
