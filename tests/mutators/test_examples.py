"""Every mutator's own examples, run on the real compilers."""

import re
from pathlib import Path

import pytest

import mutators
from mutators import CATALOGUE
from mutators.mutating import edits
from mutators.syntax import Span, edited
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.registry import frontend_for, runtime_for
from questioner.model.languages import Source

ENVIRONMENT = Environment(17)
VARIABLES = {
    "java": "int i, int n, double x, boolean b, boolean c, String s, String t, int[] a, java.util.List<Integer> list",
    "python": "i, n, x, b, c, s, t, a",
    "kotlin": "x: Double, b: Boolean, c: Boolean, s: String, t: String, a: IntArray, list: List<Int>",
}
FORMS = {
    "java": [
        "class A {{ void m({variables}) {{ Object o = {code}; }} }}",
        "class A {{ void m({variables}) {{ {code} }} }}",
        "class A {{ {code} }}",
    ],
    "kotlin": ["fun m({variables}) {{ var i = 0; var n = 0\n{code}\n}}"],
    "python": ["def m({variables}):\n    {code}\n", "def m({variables}):\n    o = {code}\n"],
}
EXAMPLES = [
    pytest.param(mutator.name, language, code, mutants, id=f"{mutator.name}-{language}-{code}")
    for mutator in CATALOGUE.values()
    for language, examples in mutator.examples.items()
    for code, mutants in examples.items()
]


def placed(language, code):
    """The text before and after the code, in the first form that parses."""
    for form in FORMS[language.name]:
        before, after = form.format(variables=VARIABLES[language.name], code="\0").split("\0")
        tree = language.parse(before + code + after, ENVIRONMENT)
        if not tree.faults and not list(tree.find("docstring")):
            return before, after
    raise AssertionError(f"{code} does not parse")


@pytest.mark.parametrize(("name", "language_name", "code", "expected"), EXAMPLES)
def test_example_yields_exactly_its_mutants_and_they_compile(name, language_name, code, expected):
    language = frontend_for(language_name)
    code = code.replace("\n", "\n    ") if language_name == "python" else code
    before, after = placed(language, code)
    text, file = before + code + after, "A" + language.suffix
    tree = language.typed_tree(Source(file, text), ENVIRONMENT)
    region = Span(len(before), len(before) + len(code))
    mutants = [edited(text, [edit]) for mutator, edit in edits(tree, region) if mutator == name]
    assert sorted(mutant[len(before) : -len(after)].split() for mutant in mutants) == sorted(map(str.split, expected))
    runtime = runtime_for(language_name, ENVIRONMENT)
    assert all(runtime.compile([Source(file, mutant)]).facts.classes for mutant in mutants)


def test_all_of_upstreams_types_are_there_for_java():
    upstream = [mutator for mutator in CATALOGUE.values() if not mutator.extra or mutator.name == "negate-while"]
    assert len(upstream) == 37
    assert all(any(mutator.examples["java"].values()) for mutator in upstream)


def test_no_mutator_is_written_twice():
    modules = Path(mutators.__file__).parent.glob("*.py")
    assert sum(len(re.findall(r"(?m)^@mutator\(", each.read_text())) for each in modules) == len(CATALOGUE)
