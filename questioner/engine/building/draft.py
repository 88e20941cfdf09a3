"""A question under construction: compiled, and ready to be given a plan."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from questioner.engine.authoring.problems import Unbuildable, problem
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.authoring.tracks import read_rules, read_tracks
from questioner.engine.building.sample_outcome import Outcome
from questioner.engine.description.examples import Example, read_examples
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import CompileError, Program, Runtime
from questioner.engine.feedback.transcript import Transcript
from questioner.engine.languages.submission import Unparsable, WrongShape
from questioner.engine.languages.wording import WHAT_IS_ALLOWED
from questioner.engine.loaded_question import LoadedQuestion, OfAQuestion
from questioner.engine.programs import Programs
from questioner.engine.search.space import SearchSpace
from questioner.model.domain import Constraint, Domain, Ruling
from questioner.model.languages import Source, Terms
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.plan import Case, Step
from questioner.model.question import Question
from questioner.model.results import Remark
from questioner.model.settings import Bank

_MOST_COMPILE_ERRORS = 5


@dataclass(frozen=True)
class Draft(OfAQuestion):
    """Each stage of a build takes one, and returns the next."""

    authored: QuestionFiles[SourceFile]
    loaded: LoadedQuestion
    examples: Sequence[Example]
    """Those in the description."""
    declared: Mapping[int, Sequence[Constraint]]
    """By operation, the constraints of annotations or hints."""
    progress: Callable[[str], None]
    """Tells the author what the time is going on."""
    sample_runs: Sequence[Outcome] = ()
    """The description's sample runs and sample code, as far as the solution agrees with them."""
    tested_cases: Sequence[Case] = ()
    """The calls that the author's own tests make."""
    accepted: Sequence[Ruling] = ()
    """One for each answer of someone else's that the author has accepted."""
    killed_by_tests: int = 0
    """How many mutants those tests kill."""
    notes: tuple[Remark, ...] = ()
    problems: tuple[Remark, ...] = ()
    """Those that fail the build without stopping it, so that the author sees them all at once."""

    @property
    def control(self) -> SourceFile:
        return self.authored.control

    @property
    def terms(self) -> Terms:
        return self.question.terms

    @property
    def shown_cases(self) -> list[Case]:
        """Of every kind of example, and of the author's tests."""
        calls = (Case((each.step,)) for each in self.examples)
        return [*calls, *(each.case for each in self.sample_runs), *self.tested_cases]

    @property
    def shown_steps(self) -> list[Step]:
        return [step for case in self.shown_cases for step in case.steps]

    def having(self, **changes: Any) -> "Draft":
        """With some fields of its question changed."""
        return replace(self, loaded=self.loaded.revised(self.question.model_copy(update=changes)))

    def with_operations(self, operations: Iterable[Operation]) -> "Draft":
        interface = self.question.interface.model_copy(update={"operations": tuple(operations)})
        return self if interface == self.question.interface else self.having(interface=interface)

    def under(self, rulings: Iterable[Ruling]) -> "Draft":
        """An author's filter is not applied to an operation on which it has been overruled."""
        domain = Domain(rulings=tuple(rulings))
        unfiltered = {
            each.scope.operation for each in domain.rulings if (each.kind, each.standing) == ("filtered", "in")
        }
        return self.having(domain=domain).with_operations(
            each.with_domain(filter=None) if index in unfiltered else each
            for index, each in enumerate(self.question.interface.operations)
        )

    def noting(self, *notes: Remark) -> "Draft":
        return replace(self, notes=(*self.notes, *notes))

    def failing(self, *problems: Remark) -> "Draft":
        return replace(self, problems=(*self.problems, *problems))

    def remark(self, kind: str, message: str, line: int | None = None) -> Remark:
        return self.control.remark(kind, message, line=line)

    @property
    def description_line(self) -> int:
        span = self.control.description_span
        return self.control.tree.line_of(span.start if span else 0)

    def line_of(self, quotation: str) -> int | None:
        """The line of the description that has the most of these words."""
        if (span := self.control.description_span) is None:
            return None
        words, lines = set(re.findall(r"\w+", quotation)), self.control.tree.text.split("\n")
        return max(
            self.control.tree.lines_of(span), key=lambda line: len(words & set(re.findall(r"\w+", lines[line - 1])))
        )

    def line_of_display(self, texts: Sequence[str]) -> int | None:
        """Where the most of these lines follow each other in the description."""
        if (span := self.control.description_span) is None:
            return None
        source = self.control.tree.text.split("\n")
        filled = [line for line in self.control.tree.lines_of(span) if source[line - 1].strip(" *")]

        def matches(at: int) -> int:
            return sum(text.strip() in source[line - 1] for text, line in zip(texts, filled[at:], strict=False))

        return filled[max(range(len(filled)), key=matches)]

    def transcript(self, steps: Sequence[Step], seen: Sequence[Observation]) -> Transcript:
        return Transcript(self.question, self.control.language.notation, steps, seen)

    @property
    def unwritten_branches(self) -> int:
        """The outcomes of those that a compiler added, as Kotlin's does to skip `for (i in 1..n)`."""
        lines = self.space.oracle.reference.branch_lines
        return sum(0b11 << 2 * site for site, line in enumerate(lines) if line not in self.programs.condition_lines)

    def untaken_branches(self, covered: int) -> list[tuple[int, int]]:
        """The line of each of the solution's branch sites that has an untaken outcome, and how many it has."""
        untaken = []
        for site, line in enumerate(self.space.oracle.reference.branch_lines):
            outcomes_taken = (covered >> 2 * site & 0b11).bit_count()
            if line in self.programs.condition_lines and outcomes_taken < 2:
                untaken.append((line, 2 - outcomes_taken))
        return untaken

    def solutions(self) -> list[tuple[SourceFile, Runnable]]:
        """Of every language, the clean reference first."""
        languages = sorted(self.question.tracks, key=lambda name: name != self.question.language)
        pairs: list[tuple[SourceFile, Runnable]] = []
        for name in languages:
            pairs += zip(self.authored.solutions_in(name), self.programs.solutions(name), strict=True)
        return pairs


def start_build(
    authored: QuestionFiles[SourceFile], bank: Bank, runtime: Runtime, progress: Callable[[str], None]
) -> Draft:
    file, environment = authored.control, runtime.environment
    _require_common_code(authored, runtime)
    control = compiled(authored, file, authored.control_source.text, runtime, for_authors=True)
    reference = compiled(authored, file, authored.cleaned(file).text, runtime)
    rules = read_rules(authored, bank)
    design = authored.read_design(control, reference, runtime)
    examples = read_examples(file.text_with_examples, design.interface)
    cite, tags = file.annotations.get("Cite"), file.annotations.get("Tags")
    question = Question(
        slug=authored.slug,
        kind=authored.kind,
        class_name=authored.class_name,
        language=file.language.name,
        release=environment.release,
        python=sys.version_info[:2] if file.language.name == "python" else None,
        settings=authored.settings,
        bank=bank,
        rules=rules,
        tags=tags.values if tags else (),
        citation=cite and " ".join(map(str, cite.arguments.values())),
        control=authored.control_source,
        common=environment.common,
        tracks=read_tracks(authored, rules),
        interface=design.interface,
    )
    loaded = LoadedQuestion(SearchSpace(Programs(question, runtime, control)))
    draft = Draft(authored, loaded, examples, design.declared, progress)
    for name in question.tracks:
        for solution, text in zip(authored.solutions_in(name), question.tracks[name].solutions, strict=True):
            _require_gradable(draft, solution, text)
    return draft


def compiled(
    authored: QuestionFiles[SourceFile], file: SourceFile, text: str, runtime: Runtime, *, for_authors: bool = False
) -> Program:
    """`text` is some form of the file that keeps its line numbers."""
    try:
        return runtime.compile([Source(file.name, text)], for_authors=for_authors)
    except CompileError as error:
        raise _compile_problems(error, [file, *authored.common]) from None


def _require_common_code(authored: QuestionFiles[SourceFile], runtime: Runtime) -> None:
    try:
        _ = runtime.common
    except CompileError as error:
        raise _compile_problems(error, authored.common) from None


def _compile_problems(error: CompileError, files: Sequence[SourceFile]) -> Unbuildable:
    problems = []
    for fault in error.faults[:_MOST_COMPILE_ERRORS]:
        file = next((file for file in files if file.name == fault.file), files[0])
        message = f"This does not compile: {fault.message or 'it is too intricate for the compiler.'}"
        if file.language.name != "python" and any(node.line == fault.line for node in file.tree.root.all("imports")):
            message += (
                "\nThe import is neither the JDK's, Questioner's nor a package of this bank. If it comes from a "
                'library, name that in the bank\'s questioner.toml: libraries = ["group:artifact:version"]'
            )
            return problem("import", message, file.path, fault.line)
        problems.append(Remark(kind="compile", message=message, file=file.path, line=fault.line or None))
    return Unbuildable(*problems)


def _require_gradable(draft: Draft, file: SourceFile, text: str) -> None:
    """Runs the checks that come before any code does: the build will not run what grading would refuse."""
    try:
        program = draft.programs.prepare(file.language.name, text).program
    except (CompileError, Unparsable) as error:
        compiled(draft.authored, file, draft.authored.cleaned(file).text, draft.programs.runtime)
        raise file.problem("compile", f"This does not compile in the form that students hand in: {error}") from None
    except WrongShape as error:
        raise file.problem(
            "solution", f"This solution does not have the {file.terms.control}'s design. {error}"
        ) from None
    if use := draft.programs.refusal(program.facts.references, file.language.name):
        api = ".".join(filter(None, [use.owner, use.name]))
        raise file.problem("solution", f"This solution uses {api}, which graded code may not. {WHAT_IS_ALLOWED}")
