"""A question under construction: compiled, and ready to be given a plan."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from questioner.engine.authoring.description.answers import offer_of_any_answer
from questioner.engine.authoring.description.examples import Example, read_examples
from questioner.engine.authoring.problems import Unbuildable, problem
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.registry import authoring_for
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.authoring.stated_domain import read_domain
from questioner.engine.authoring.tracks import read_rules, read_tracks, solutions_in
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import CompileError, Program, Runtime
from questioner.engine.grading.loaded_question import LoadedQuestion
from questioner.engine.grading.wording import Transcript
from questioner.engine.languages.submission import Unparsable, WrongShape
from questioner.engine.programs import Programs
from questioner.engine.search.space import SearchSpace
from questioner.model.domain import Constraint
from questioner.model.languages import Source, Terms
from questioner.model.observations import Observation
from questioner.model.plan import Step
from questioner.model.question import Question
from questioner.model.results import Remark
from questioner.model.settings import Bank

_MOST_COMPILE_ERRORS = 5


@dataclass
class BuildContext:
    authored: QuestionFiles
    loaded: LoadedQuestion
    progress: Callable[[str], None]
    examples: Sequence[Example] = ()
    """Those in the description."""
    unclear_promises: Sequence[str] = ()
    doubtful_constraints: Mapping[int, Sequence[Constraint]] = field(default_factory=dict)
    """By operation. The description may mean them, and the solution will tell."""
    offer_of_any_answer: str | None = None
    """A sentence of the description which says that several answers are right."""
    left_out: Sequence[str] = ()
    """Sentences about the inputs that the solution cannot handle."""
    problems: list[Remark] = field(default_factory=list)
    """Those that fail the build without stopping it, so that the author sees them all at once."""

    @property
    def question(self) -> Question:
        return self.loaded.question

    @property
    def programs(self) -> Programs:
        return self.loaded.programs

    @property
    def space(self) -> SearchSpace:
        return self.loaded.space

    @property
    def control(self) -> SourceFile:
        return self.authored.control

    @property
    def terms(self) -> Terms:
        return self.question.terms

    def revise(self, **changes: Any) -> None:
        self.loaded = self.loaded.revised(self.question.model_copy(update=changes))

    def note(self, kind: str, message: str, line: int | None = None) -> None:
        self.authored.notes.append(Remark(kind=kind, message=message, file=self.control.path, line=line))

    def line_of(self, quotation: str) -> int | None:
        """The line of the description that has the most of these words."""
        if (span := self.control.description_span) is None:
            return None
        words, lines = set(re.findall(r"\w+", quotation)), self.control.tree.text.split("\n")
        return max(
            self.control.tree.lines_of(span), key=lambda line: len(words & set(re.findall(r"\w+", lines[line - 1])))
        )

    def transcript(self, steps: Sequence[Step], seen: Sequence[Observation]) -> Transcript:
        return Transcript(self.question, self.control.language.notation, steps, seen)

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
            pairs += zip(solutions_in(self.authored, name), self.programs.solutions(name), strict=True)
        return pairs


def start_build(authored: QuestionFiles, bank: Bank, runtime: Runtime, progress: Callable[[str], None]) -> BuildContext:
    file, environment = authored.control, runtime.environment
    _require_common_code(authored, runtime)
    control = compiled(authored, file, authored.source(file).text, runtime, for_authors=True)
    reference = compiled(authored, file, authored.cleaned(file).text, runtime)
    rules = read_rules(authored, bank)
    design = authoring_for(file.path).read_design(authored, control, reference, runtime)
    examples = read_examples(file.text_with_examples, design.interface)
    domain, unclear, doubtful = read_domain(file.description, design, examples)
    cite, tags = file.annotations.get("Cite"), file.annotations.get("Tags")
    question = Question(
        slug=authored.slug,
        kind=authored.kind,
        class_name=authored.class_name,
        language=file.language.name,
        release=environment.release,
        settings=authored.settings,
        bank=bank,
        rules=rules,
        tags=tags.values if tags else (),
        citation=cite and " ".join(map(str, cite.arguments.values())),
        control=authored.source(file),
        common=environment.common,
        tracks=read_tracks(authored, rules),
        interface=design.interface,
        domain=domain,
    )
    context = BuildContext(
        authored, LoadedQuestion(SearchSpace(Programs(question, runtime, control))), progress, examples
    )
    context.offer_of_any_answer, context.unclear_promises = offer_of_any_answer(file.description), unclear
    context.doubtful_constraints = doubtful
    for name in question.tracks:
        for solution, text in zip(solutions_in(authored, name), question.tracks[name].solutions, strict=True):
            _require_gradable(context, solution, text)
    return context


def compiled(
    authored: QuestionFiles, file: SourceFile, text: str, runtime: Runtime, *, for_authors: bool = False
) -> Program:
    """`text` is some form of the file that keeps its line numbers."""
    try:
        return runtime.compile([Source(file.name, text)], for_authors=for_authors)
    except CompileError as error:
        raise _compile_problems(error, [file, *authored.common]) from None


def _require_common_code(authored: QuestionFiles, runtime: Runtime) -> None:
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


def _require_gradable(context: BuildContext, file: SourceFile, text: str) -> None:
    """Runs the checks that come before any code does: the build will not run what grading would refuse."""
    try:
        program = context.programs.prepare(file.language.name, text).program
    except (CompileError, Unparsable) as error:
        compiled(context.authored, file, context.authored.cleaned(file).text, context.programs.runtime)
        raise file.problem("compile", f"This does not compile in the form that students hand in: {error}") from None
    except WrongShape as error:
        raise file.problem(
            "solution", f"This solution does not have the {file.terms.control}'s design. {error}"
        ) from None
    if use := context.programs.refusal(program.facts.references, file.language.name):
        raise file.problem(
            "solution",
            f"This solution uses {'.'.join(filter(None, [use.owner, use.name]))}, which graded code may not. "
            "Graded code may compute and print, but not use files, threads, reflection, the clock or the system.",
        )
