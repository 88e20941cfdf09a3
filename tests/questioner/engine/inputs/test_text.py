"""Texts hold the characters on which ways of classing them differ, where the question admits those."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from questioner.engine.inputs import regular_expressions
from questioner.engine.inputs.character_classes import admitted_whitespace, classes_of
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.text import matching

WORDS = 'int words(@NotNull String text) { return text.isBlank() ? 0 : text.strip().split("%s").length; }'
LETTERS = "long letters(String text) { return text.chars().filter(Character::isLetterOrDigit).count(); }"


@pytest.fixture(scope="module")
def counting(make):
    return make(LETTERS, marks="@Wrap")


def test_whitespace_is_more_than_the_space(grader, make):
    question = make(WORDS % r"\\s+" + " // mutate-disable", marks="@Wrap")
    for pattern, verdict in ((" +", "incorrect"), (r"[ \\t]+", "incorrect"), (r"\\p{Space}+", "correct")):
        assert grader.grade(question, WORDS.replace("@NotNull", "") % pattern).verdict == verdict


def test_a_solution_that_knows_only_the_space_holds_nobody_to_tabs(grader, make):
    question = make(WORDS % " +" + " // mutate-disable", marks="@Wrap")
    assert grader.grade(question, WORDS.replace("@NotNull", "") % r"\\s+").verdict == "correct"


@pytest.mark.parametrize(
    ("pattern", "verdict"), [(r"\\W", "incorrect"), ("[^A-z0-9]", "incorrect"), (r"[\\W_]", "correct")]
)
def test_near_misses_of_a_class_are_tried(grader, counting, pattern, verdict):
    source = f'long letters(String text) {{ return text.replaceAll("{pattern}", "").length(); }}'
    assert grader.grade(counting, source).verdict == verdict


@pytest.mark.parametrize(
    ("pattern", "description", "admitted"),
    [
        (r"\s+", "Count the words.", "\t\n"),
        (r"\S", "Any whitespace separates words.", "\t\n"),
        (r"\s+", "Words are separated by spaces.", ""),
        (r"\s+", "Words are separated by spaces or tabs.", "\t"),
        (" +", "Any whitespace separates words.", ""),
        ("[^a-z]", "Ignore white space and punctuation.", "\t\n"),
        ("[^a-z]", "Count the letters.", ""),
    ],
)
def test_tabs_and_newlines_appear_unless_description_and_solution_disagree(pattern, description, admitted):
    assert admitted_whitespace(classes_of([], [pattern]), pattern, description) == admitted


@pytest.mark.parametrize("pattern", [r"\d{2}:\d{2}", r"(?:ab|c)+[x-z]?", r"^[^a-y]{1,3}\.\w*$", r"(?i)a|(b|\s)"])
@given(seed=st.integers())
def test_a_drawn_text_matches_its_pattern(pattern, seed):
    assert re.fullmatch(pattern, matching(regular_expressions.parsed(pattern), Draw(Random(seed), Constants())))


@given(st.text(r"ab[]()\|{}*+?^-,19dpsw", max_size=64))
def test_any_pattern_gives_a_short_text_or_none(text):
    pattern = regular_expressions.parsed(text)
    assert pattern is None or len(matching(pattern, Draw(Random(0), Constants()))) <= 200


@pytest.mark.parametrize("pattern", ["(((a{40}){40}){40}){40}!", "((((){999}){999}){999}){999}"])
def test_nested_repeats_are_cut_short(pattern):
    assert len(matching(regular_expressions.parsed(pattern), Draw(Random(0), Constants()))) <= 200
