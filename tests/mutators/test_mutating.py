import pytest

from mutators import mutations, unknown_suppressions
from mutators.syntax import Span, edited
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.java.syntax import typed_tree
from questioner.model.languages import Source


def tree_of(body):
    return typed_tree(Source("A.java", f"class A {{ int f(int n) {{\n{body}\n}} }}"), Environment(17))


def mutations_of(body):
    tree = tree_of(body)
    return mutations(tree, Span(0, len(tree.text)))


def waived(body):
    return {mutation.mutator for mutation in mutations_of(body) if mutation.suppressed}


def test_no_two_mutants_are_the_same_text():
    tree = tree_of("if (n == 1) { return n + 1; }\nreturn 0;")
    texts = [edited(tree.text, [mutation.edit]) for mutation in mutations(tree, Span(0, len(tree.text)))]
    assert len(texts) == len({tree.text, *texts}) - 1


@pytest.mark.parametrize(
    "body",
    [
        "return n > 5 ? n : 5; // mutate-disable-conditional-boundary",
        "// mutate-disable-conditional-boundary\n// ties do not matter\nreturn n > 5 ? n : 5;",
        "return n > 5 ? n : 5; // see https://example.edu mutate-disable-conditional-boundary",
    ],
)
def test_a_named_waiver_covers_that_type_only(body):
    assert waived(body) == {"conditional-boundary"}


@pytest.mark.parametrize(
    "body",
    [
        "// mutate-disable-conditional-boundary\n\nreturn n > 5 ? n : 5;",
        "int m = n; // mutate-disable-conditional-boundary\nreturn m > 5 ? m : 5;",
        'return n > "// mutate-disable".length() ? n : 5;',
    ],
)
def test_a_waiver_elsewhere_covers_nothing(body):
    assert waived(body) == set()


def test_a_bare_waiver_also_covers_removing_what_encloses_its_line():
    assert {"remove-if", "remove-method", "remove-statement"} <= waived(
        "if (n > 0) {\nn++; // mutate-disable\n}\nreturn n;"
    )


def test_messages_are_not_mutated():
    found = mutations_of('assert n > 0 : "bad " + 7;\nthrow new IllegalStateException("no " + (n + 7));')
    assert not [each for each in found if "literal" in each.mutator and each.edit.replacement != "1"]


def test_a_misspelt_waiver_is_found():
    assert unknown_suppressions(tree_of("return n; // mutate-disable-boundry")) == [(2, "boundry")]
