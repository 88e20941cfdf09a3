"""Tells which of a student's files answer which of several questions, by what they declare."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from questioner.model.languages import language_of, platform_of
from questioner.model.question import Question
from questioner.sources.outlines import Outline, outline_of
from questioner.sources.programs import could_be_the_program, declares_nothing, is_named_after

_COMMON_NAMES = frozenset(("main", "toString", "equals", "hashCode", "compareTo"))


class Matching:
    def __init__(self, questions: Sequence[Question], texts: Mapping[str, str]) -> None:
        self._questions = questions
        self._class_names = Counter(each.class_name for each in questions)
        self._outlines = {
            name: outline_of(text, language_of(name) or questions[0].usual_language) for name, text in texts.items()
        }
        self._answered = {name: self._answered_by(name, outline) for name, outline in self._outlines.items()}
        self._programs_missing = sum(declares_nothing(each) and not self.is_answered(each) for each in questions)

    def files_for(self, question: Question) -> list[str]:
        """Its answer and whatever that may use. With no answer, the files that may be a misnamed one."""
        own = [name for name, slugs in self._answered.items() if question.slug in slugs]
        usable = [name for name in self._outlines if _can_answer(name, question)]
        if not own:
            spare = [name for name in usable if not self._answered[name] and not self._is_a_helper(name)]
            return self._programs(spare, question) or self._programs(usable, question) or spare
        return [name for name in usable if name in own or not self._resembles(name, question)]

    def _programs(self, names: Sequence[str], question: Question) -> list[str]:
        """A program may share its file with the answers to other questions."""
        return [name for name in names if self._is_its_program(self._outlines[name], question)]

    def is_answered(self, question: Question) -> bool:
        return any(question.slug in slugs for slugs in self._answered.values())

    def is_unclear(self, question: Question) -> bool:
        """Whether it would be a guess which file is its program, or which question that file is the program of."""
        is_missing = declares_nothing(question) and not self.is_answered(question)
        return is_missing and len(self.files_for(question)) + self._programs_missing > 2

    def _answered_by(self, name: str, outline: Outline) -> set[str]:
        """One file may answer several questions. Where two claim the same declarations, the better fit has it."""
        claims = {each.slug: self._claimed(each, outline) for each in self._questions if _can_answer(name, each)}
        fits = {each.slug: _fit(each, name, outline) for each in self._questions if claims.get(each.slug)}
        best = {claims[slug]: fits[slug] for slug in sorted(fits, key=fits.__getitem__)}
        declared = {
            slug for slug in fits if not any(claims[slug] <= claim and fit > fits[slug] for claim, fit in best.items())
        }
        named = [each for each in self._questions if each.slug in claims and is_named_after(name, each)]
        return declared | {each.slug for each in named if not declared or self._is_its_program(outline, each)}

    def _is_its_program(self, outline: Outline, question: Question) -> bool:
        return declares_nothing(question) and could_be_the_program(outline, question)

    def _claimed(self, question: Question, outline: Outline) -> frozenset[str]:
        is_telling, types = self._class_names[question.class_name] == 1, outline.types - {"Question"}
        classes = {question.class_name} & types if is_telling else set()
        is_anothers = not classes and any(name in self._class_names for name in types)
        if question.kind == "class" and is_telling and is_anothers:
            return frozenset()
        return frozenset(classes | (_method_names(question) - _COMMON_NAMES) & outline.methods)

    def _resembles(self, name: str, question: Question) -> bool:
        """Another question's answer must not be taken for a second answer to this one."""
        outline = self._outlines[name]
        if declares_nothing(question):
            return bool(self._answered[name]) and outline.is_a_program and not self._is_a_helper(name)
        is_alike = question.class_name in outline.top_level or bool(
            _method_names(question) & outline.methods - _COMMON_NAMES
        )
        return bool(self._answered[name]) and is_alike

    def _is_a_helper(self, name: str) -> bool:
        offered, module = self._outlines[name].top_level - {"Question", "main"}, PurePosixPath(name).stem
        answers = (self._outlines[other] for other, slugs in self._answered.items() if slugs)
        return any(module in each.imports or offered & (each.mentioned - each.top_level) for each in answers)


def _can_answer(name: str, question: Question) -> bool:
    language = language_of(name)
    return language is None or platform_of(language) == question.platform


def _method_names(question: Question) -> set[str]:
    return {each.shape.name for each in question.interface.operations if each.shape.name.isidentifier()}


def _fit(question: Question, name: str, outline: Outline) -> tuple[float, int, bool]:
    asked = _method_names(question)
    found = len(asked & outline.methods)
    return found / max(1, len(asked)), found, is_named_after(name, question)
