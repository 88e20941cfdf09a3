"""Endless distinct submissions to the sample questions: right ones, wrong ones, broken ones and runaways."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from questioner import Builder, Question
from questioner.model.languages import LanguageName, terms_of
from tests.bad_submissions import java, kotlin
from tests.questions.loading import read_entries

SAMPLES = Path(__file__).parent.parent / "sample_questions"
_RIGHT, _BROKEN, _RUNAWAYS = 0.55, 0.05, 0.03
# These mutants mostly loop for ever, and runaways have a share of their own.
_LOOPING = ("increment-decrement", "negate-while", "remove-statement", "add-continue", "wrong-variable")
_CONSTANTS = {"java": "private static final int {} = 0;", "kotlin": "private const val {} = 0", "python": "{} = 0"}


class Handin(NamedTuple):
    question: Question
    source: str
    language: LanguageName


RUNAWAYS: dict[LanguageName, dict[str, str]] = {
    "java": {
        "endless loop": java("while (a == a) { }"),
        "endless recursion": java("larger(a, b);"),
        "endless output": java('while (a == a) { System.out.println("again"); }'),
        "growing list": java("List<int[]> all = new ArrayList<>(); while (a == a) { all.add(new int[100_000]); }"),
        "stack overflow": java("List<Object> self = new ArrayList<>(); self.add(self); self.hashCode();"),
        "exhausted heap": java('"ab".repeat(1_000_000_000);'),
        "stuck regex": java('("a".repeat(60) + "!").matches("(.*a){30}");'),
    },
    "kotlin": {
        "endless loop": kotlin("while (a == a) { }"),
        "endless recursion": kotlin("larger(a, b)"),
        "exhausted heap": kotlin('"ab".repeat(1_000_000_000)'),
        "stuck regex": kotlin('("a".repeat(60) + "!").matches(Regex("(.*a){30}"))'),
    },
    "python": {
        "endless loop": "def largest(values):\n    while True: pass",
        "endless recursion": "def largest(values):\n    return largest(values)",
        "exhausted heap": "def largest(values):\n    return len([0] * 10 ** 10)",
        "stuck regex": "import re\ndef largest(values):\n    return re.match('(a+)+$', 'a' * 60 + '!')",
    },
}


def sample_questions(scratch: Path) -> list[Question]:
    """The samples have one Python question, so the tests' exercises are added."""
    for entry in read_entries("python/exercises"):
        (scratch / "corpus" / entry.name).mkdir(parents=True)
        (scratch / "corpus" / entry.name / "question.py").write_text(entry.files["question.py"])
    with Builder(2) as builder:
        questions = [build.question for build in builder.build_all(builder.find([SAMPLES]))]
        return questions + [build.question for build in builder.build_all(builder.find([scratch / "corpus"]))]


def runaway(
    questions: Sequence[Question], language: LanguageName, kind: str, number: int = 0, *, are_alike: bool = False
) -> Handin:
    slug = "largest" if language == "python" else "larger-of-two"
    question, source = next(each for each in questions if each.slug == slug), RUNAWAYS[language][kind]
    source = source if are_alike else _with_a_constant(source, language, number)
    return Handin(question, f"{source}\n{terms_of(language).comment} runaway {number}\n", language)


def is_runaway(handin: Handin) -> bool:
    return re.search(r" runaway \d+\n$", handin.source) is not None


def handins(
    questions: Sequence[Question],
    language: LanguageName,
    seed: int = 0,
    runaways: float = _RUNAWAYS,
    *,
    are_alike: bool = False,
) -> Iterator[Handin]:
    """With `are_alike`, many differ only in their comments and the names of their parameters."""
    random = Random(seed)
    posed = [question for question in questions if language in question.tracks]
    posed = [question for question in posed if question.kind != "snippet"]  # It has no place for a constant.
    for number in count(seed * 10**7):
        if random.random() < runaways:
            yield runaway(questions, language, random.choice(list(RUNAWAYS[language])), number, are_alike=are_alike)
            continue
        question = random.choice(posed)
        track, luck = question.tracks[language], random.random()
        source = random.choice(track.solutions)
        if luck < _BROKEN:
            source = source.replace(")", "", 1)
        elif luck > _BROKEN + _RIGHT:
            killed = [each for each in question.mutants if each.language == language and each.status == "killed"]
            mutant = random.choice([each for each in killed if each.mutator not in _LOOPING])
            source = track.reference[: mutant.start] + mutant.replacement + track.reference[mutant.end :]
        source = _renamed(source, question, number)
        source = source if are_alike else _with_a_constant(source, language, number)
        yield Handin(question, f"{source}\n{terms_of(language).comment} {number}\n", language)


def _with_a_constant(source: str, language: LanguageName, number: int) -> str:
    """It makes a program of its own, whose runs no other submission shares."""
    constant = _CONSTANTS[language].format(f"UNUSED_{number}")
    if language == "java" and re.search(r"\b(class|record|enum) ", source):
        return f"{source.rpartition('}')[0]}{constant} }}"
    return f"{source}\n{constant}"


def _renamed(source: str, question: Question, number: int) -> str:
    """Its parameters get names of their own, so that no two submissions have the same tokens."""
    names = {name for operation in question.interface.operations for name in operation.parameter_names}
    names -= set(re.findall(r"\.(\w+)", source))
    if not names:
        return source
    return re.sub(rf"""(?<![.\w"'])({"|".join(sorted(names))})\b(?![("'])""", rf"\g<1>{number}", source)
