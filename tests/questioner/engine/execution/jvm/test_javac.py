import pytest
from hypothesis import given
from hypothesis import strategies as st

from jvm_bridge.hosted import jvm
from jvm_bridge.hosted.javac import javac
from mutators.syntax import Edit, Span, edited
from questioner.engine.execution.jvm.runtime import JvmRuntime
from questioner.engine.execution.runtime import CompileError, Environment
from questioner.engine.languages.java import syntax
from questioner.model.languages import Source

ENVIRONMENT = Environment(17)


def compile_(text, **options):
    return JvmRuntime(ENVIRONMENT).compile([Source("A.java", text)], **options)


@pytest.mark.parametrize("first", ["class Secret { static int x = 1; }", "class Secret { static int x = y; }"])
def test_no_class_leaks_from_one_compilation_into_the_next(first):
    syntax.typed_tree(Source("A.java", first), ENVIRONMENT)
    javac(17, (), for_authors=False).compile([("A.java", first)], ())
    with pytest.raises(CompileError, match="cannot find symbol"):
        compile_("class A { int x = Secret.x; }")


@pytest.mark.parametrize(
    "text",
    [
        "class A { record Pair(int left, int right) { } }",
        "class A { java.util.function.Supplier<B> f() { return () -> new B(); } class B { } }",
    ],
)
def test_nested_classes_are_forgotten_too(text):
    for margin in range(3):
        assert len(compile_(" " * margin + text).facts.classes) == 2


def test_a_class_named_like_the_jdks_does_not_replace_it_afterwards():
    compile_("class String { }")
    assert compile_('class A { int n = "a".length(); String s = "b"; }').facts.classes[0].name == "A"


def test_only_authors_see_the_annotations_and_nobody_sees_the_runtime():
    text = "@edu.illinois.cs.cs125.questioner.lib.Wrap class A { }"
    assert compile_(text, for_authors=True).facts.classes
    with pytest.raises(CompileError):
        compile_(text)
    with pytest.raises(CompileError):
        compile_("class A { questioner.runtime.meter.Meter m; }", for_authors=True)


def test_the_release_bounds_the_library_on_any_jdk():
    with pytest.raises(CompileError, match="getFirst"):
        compile_("class A { Object o = java.util.List.of(1).getFirst(); }")


def test_offsets_index_python_strings_past_astral_characters():
    tree = syntax.parse('class A { String s = "😀😀"; /* 😀 */ int count = 1 + 2; }', ENVIRONMENT)
    assert [node.text for node in tree.find("binary")] == ["1 + 2"]
    assert [tree.text_of(span) for span in tree.comments] == ["/* 😀 */"]


@given(st.text("ab\n", max_size=20), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=4))
def test_edits_never_move_a_line(text, bounds):
    edits = [Edit(Span(*sorted(min(bound, len(text)) for bound in pair)), "x") for pair in bounds]
    assert edited(text, edits).count("\n") == text.count("\n")


@pytest.mark.slow
def test_the_kotlin_compiler_keeps_nothing_of_what_it_has_compiled():
    def live_megabytes_after(compilations):
        for _ in range(compilations):
            JvmRuntime(ENVIRONMENT).compile(
                [Source("A.kt", "class A(val n: Int) { override fun toString() = n.toString() }")]
            )
        jvm.collect_down_to(0)
        return jvm.heap_bytes() >> 20

    before = live_megabytes_after(3)
    assert live_megabytes_after(30) - before < 5
