"""What is proved equivalent, what is not, and that no run contradicts a proof."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mutators import mutations
from mutators.syntax import Span, edited
from questioner.engine.execution.jvm.runtime import JvmRuntime
from questioner.engine.execution.runtime import CompileError, Environment
from questioner.engine.languages.registry import frontend_for
from questioner.engine.search.symbolic.proofs import Prover
from questioner.model.domain import Domain
from questioner.model.interface import Interface
from questioner.model.languages import Source
from questioner.model.operations import Operation
from questioner.model.plan import Binding, Case, Limits, Member, Request, Step
from questioner.model.values import Value

JAVA, ENVIRONMENT = frontend_for("java"), Environment(17)
RUNTIME = JvmRuntime(ENVIRONMENT)


def compiled(members):
    return RUNTIME.compile([Source("A.java", f"import java.util.*; class A {{ {members} }}")])


@pytest.mark.parametrize(
    ("members", "old", "new", "is_equivalent"),
    [
        ("int f(int a, int b) { return a > b ? a : b; }", ">", ">=", True),
        ("int f(int[] v) { int m = v[0]; for (int x : v) { if (x > m) m = x; } return m; }", "x > m", "x >= m", True),
        (
            "double f(double[] v) { double m = v[0]; for (double x : v) { if (x > m) m = x; } return m; }",
            "x > m",
            "x >= m",
            True,
        ),
        (
            (
                "int f(List<Integer> v) { int m = 0; "
                "for (int i = 0; i < v.size(); i++) { if (v.get(i) > m) m = v.get(i); } return m; }"
            ),
            ") > m",
            ") >= m",
            True,
        ),
        (
            "int f(int[] v) { int s = 0; for (int i = 0; i < v.length; i++) s += v[i]; return s; }",
            "i < v",
            "i != v",
            True,
        ),
        (
            "int f(int n) { return n > 0 ? g(n) : 0; } private int g(int n) { return n < 0 ? 1 : 2; }",
            "n < 0",
            "n <= 0",
            True,
        ),
        ("int top; void f(int n) { if (n > top) top = n; }", "n > top", "n >= top", True),
        (
            (
                "int f(int[] v) { int at = 0; "
                "for (int i = 0; i < v.length; i++) { if (v[i] > v[at]) at = i; } return at; }"
            ),
            "] > v",
            "] >= v",
            False,
        ),
        ("boolean f(int a) { return a + 1 > a; }", "a + 1 > a", "true", False),
        ("int f(int a) { return a / 2; }", "/ 2", ">> 1", False),
        ("int f(int a, int b) { return 0 * (a / b); }", "(a / b)", "a", False),
        ("boolean f(double a, double b) { return a < b; }", "a < b", "!(a >= b)", False),
        ('String f(double a, double b) { return "" + (a > b ? a : b); }', ">", ">=", False),
        ("double f(double a, double b) { return 1 / (a > b ? a : b); }", ">", ">=", False),
        ("int f(int[] a, int[] b) { a[0] = 1; b[0] = 2; return a[0]; }", "return a[0]", "return 1", False),
        ("void f(List<Integer> v) { v.add(1); v.add(2); }", "v.add(1); v.add(2);", "v.add(2); v.add(1);", False),
        ("int n; int f(Runnable r) { n = 1; r.run(); n = 0; return 0; }", "n = 1", "n = 2", False),
        ("int f(int n) { while (n != 0) { n -= 2; } return 0; }", "n -= 2", "n -= 1", False),
        ("int f(int n) { try { return 1 / n; } catch (Exception e) { return 1; } }", "return 1;", "return 2;", False),
    ],
)
def test_proofs(members, old, new, is_equivalent):
    assert Prover(compiled(members), RUNTIME).prove(compiled(members.replace(old, new))).is_proved == is_equivalent


TERMS = st.recursive(
    st.sampled_from(["a", "b", "m", "0", "1", "2"]),
    lambda term: st.builds("({} {} {})".format, term, st.sampled_from(["+", "-", "*", "/", "%", "&", ">>"]), term),
    max_leaves=2,
)
CONDITIONS = st.builds("{} {} {}".format, TERMS, st.sampled_from(["<", "<=", ">", "==", "!="]), TERMS)
STATEMENTS = st.builds("if ({}) {{ m = {}; }}".format, CONDITIONS, TERMS)
BODIES = st.builds(
    "int m = {}; for (int i = 0; i < (a & 3); i++) {{ {} }} {} return m;".format,
    st.sampled_from("ab0"),
    STATEMENTS,
    STATEMENTS,
)
NUMBERS = [-(2**31), -7, -2, -1, 0, 1, 2, 3, 6, 33, 2**31 - 1]
CASES = [Case((Step(0, None, (Value("int", a), Value("int", b))),)) for a, b in product(NUMBERS, repeat=2)]
BINDING = Binding(type="A", operations=(Member(owner="A", name="f", descriptor="(II)I"),))


@pytest.mark.slow
@settings(max_examples=12)
@given(BODIES)
def test_nothing_proved_equivalent_can_be_told_apart_by_running_it(body):
    source = Source("A.java", f"class A {{ static int f(int a, int b) {{ {body} }} }}")
    reference = RUNTIME.compile([source])
    operation = Operation(role="static", shape=reference.facts.classes[0].methods[-1], member=BINDING.operations[0])
    interface = Interface(class_name="A", operations=(operation,), classes=reference.facts.classes)
    hooks = interface.hooks(Domain(), common_has_statics=False)
    trace = RUNTIME.load_reference(reference, BINDING, hooks, Limits()).record(CASES)
    prover, told_apart = Prover(reference, RUNTIME), []
    for mutation in mutations(JAVA.typed_tree(source, ENVIRONMENT), Span(0, len(source.text)))[::3]:
        try:
            mutant = RUNTIME.compile([source._replace(text=edited(source.text, [mutation.edit]))])
        except CompileError:
            continue
        if trace.replay(mutant, BINDING).take(Request(budgets={"PLAIN": Limits().graded})).outcomes.strip("."):
            told_apart.append(mutant)
    assert not any(prover.prove(mutant).is_proved for mutant in told_apart)
