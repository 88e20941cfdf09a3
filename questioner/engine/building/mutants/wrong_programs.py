"""The wrong programs that a plan must expose: mutants of each language's reference, and the author's own."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mutators import CATALOGUE, Mutation, mutations, unknown_suppressions
from mutators.syntax import Span, SyntaxTree, edited
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.authoring.tracks import reason_of
from questioner.engine.building.draft import Draft, compiled
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import CompileError, Program
from questioner.engine.languages.submission import Unparsable, WrongShape, is_special
from questioner.model.interface import Interface
from questioner.model.languages import Source
from questioner.model.plan import Binding
from questioner.model.question import Mutant, MutantStatus
from questioner.model.results import Remark


@dataclass(eq=False)
class WrongProgram:
    file: SourceFile
    runnable: Runnable
    mutation: Mutation | None = None
    tree: SyntaxTree | None = None
    """Of the reference that the mutation changes."""
    original: Program | None = None
    """That reference, compiled."""
    is_binding: bool = True
    """Whether its survival fails the build."""
    proof: str | None = None
    """Why it is equivalent to the reference."""
    obstacle: str = ""
    """Why there is no proof."""
    is_refuted: bool = False
    """The solver found no short input that exposes it."""
    evidence: str | None = None
    """Why it is likely to be equivalent."""
    doubt: str = ""
    """Why that cannot be said."""
    excuse: str | None = None
    """Which inputs that do not count expose it."""
    calls_survived: int = 0
    effort: float = 0
    """What its calls have spent, counted in whole budgets."""
    killed_at: int | None = None
    fails_author_tests: bool = False

    @property
    def is_sought(self) -> bool:
        return self.proof is None and not (self.mutation and self.mutation.suppressed)

    @property
    def status(self) -> MutantStatus:
        if self.mutation and self.mutation.suppressed:
            return "suppressed"
        if self.proof is not None:
            return "equivalent"
        if self.killed_at or self.fails_author_tests:
            return "killed"
        if self.excuse:
            return "listed"
        if self.evidence:
            return "likely_equivalent"
        return "survived" if self.is_binding else "listed"

    def record(self) -> Iterator[Mutant]:
        if mutation := self.mutation:
            (start, end), replacement = mutation.edit
            yield Mutant(
                language=self.file.language.name,
                mutator=mutation.mutator,
                line=mutation.line,
                start=start,
                end=end,
                replacement=replacement,
                status=self.status,
                killed_at=self.killed_at,
                proof=self.proof or (None if self.status == "killed" else self.excuse or self.evidence),
            )


class Mutants(NamedTuple):
    programs: list[WrongProgram]
    notes: list[Remark]


def mutants_of(draft: Draft) -> Mutants:
    """Of each language's reference."""
    mutants = Mutants([], [])
    for name, track in draft.question.tracks.items():
        file = draft.authored.solutions_in(name)[0]
        reference = compiled(draft.authored, file, track.reference, draft.programs.runtime)
        tree = file.language.typed_tree(Source(file.name, track.reference), draft.programs.runtime.environment)
        possible = _possible_mutations(draft, file, tree)
        mutants.notes.extend(_notes_on(possible, draft, file, tree))
        mutants.programs.extend(_distinct_programs(_sample(draft, possible), draft, file, tree, reference))
    return mutants


def _possible_mutations(draft: Draft, file: SourceFile, tree: SyntaxTree) -> list[Mutation]:
    question = draft.question
    found = _waiving_dead_code(mutations(tree, _answer(tree)), file)
    free = [node.span for node in tree.find("method") if _is_up_to_students(node.name, question.interface)]
    found = [each for each in found if not any(span.holds(each.edit.span) for span in free)]
    return [each for each in found if file.language.name == question.language or not CATALOGUE[each.mutator].extra]


def _notes_on(possible: list[Mutation], draft: Draft, file: SourceFile, tree: SyntaxTree) -> Iterator[Remark]:
    for line, unknown in unknown_suppressions(tree):
        message = f"`mutate-disable-{unknown}` has no effect: there is no such mutation type."
        yield file.remark("suppression", message, line=line)
    count = sum(not CATALOGUE[each.mutator].extra and not each.suppressed for each in possible)
    if count > (most := _most_mutants(draft)):
        message = f"Only {most} of {count} possible mutants are tried. Raise maxMutationCount to try more."
        yield draft.remark("mutants", message)


def _distinct_programs(
    chosen: list[Mutation], draft: Draft, file: SourceFile, tree: SyntaxTree, reference: Program
) -> list[WrongProgram]:
    """Those that compile, and that differ from each other as bytecode."""
    question, runtime, name = draft.question, draft.programs.runtime, file.language.name
    text, binding = (
        question.tracks[name].reference,
        file.language.bind(question.interface, question.kind, reference.facts),
    )
    distinct: dict[object, WrongProgram] = {}
    for number, mutation in enumerate(chosen, 1):
        draft.progress(f"compiling mutant {number} of {len(chosen)}")
        try:
            program = runtime.compile_variant(reference, [Source(file.name, edited(text, [mutation.edit]))])
        except CompileError:
            continue
        is_same = program.fingerprint == reference.fingerprint
        wrong = WrongProgram(file, Runnable(program, binding), mutation, tree, reference)
        wrong.is_binding = name == question.language and not CATALOGUE[mutation.mutator].extra
        wrong.proof = "It compiles to the same bytecode." if is_same else None
        # A mutant, such as one whose return type is inferred, may no longer have the members that the plan calls.
        if is_same or _still_binds(file, draft, program, binding):
            distinct.setdefault(mutation if is_same else program.fingerprint, wrong)
    return sorted(distinct.values(), key=lambda wrong: wrong.mutation.edit if wrong.mutation else ())


def _is_up_to_students(method: str, interface: Interface) -> bool:
    """Any other formula for a hash is right too, and Python's special methods are often there for debugging."""
    results = [each.comparison.result for each in interface.operations if each.shape.name == method]
    return "HASH" in results or (not results and is_special(method))


def _still_binds(file: SourceFile, draft: Draft, program: Program, binding: Binding) -> bool:
    try:
        return file.language.bind(draft.question.interface, draft.question.kind, program.facts) == binding
    except WrongShape:
        return False


def wrong_answers_of(draft: Draft) -> Iterator[WrongProgram]:
    """The author's files that are meant to fail a test. One that cannot even run is reported when it is graded."""
    programs, authored = draft.programs, draft.authored
    for file in authored.variants:
        if file.language.name in draft.question.tracks and reason_of(file) in ("test", "timeout"):
            try:
                runnable = programs.prepare(file.language.name, authored.cleaned(file).handed_in(authored.kind))
            except (CompileError, Unparsable, WrongShape):
                continue
            if not programs.refusal(runnable.program.facts.references, file.language.name):
                yield WrongProgram(file, runnable)


def _answer(tree: SyntaxTree) -> Span:
    """The part that students write."""
    marks = [span for span in tree.comments if any(w in tree.text_of(span) for w in ("TEMPLATE_START", "TEMPLATE_END"))]
    return Span(marks[0].end, marks[-1].start) if marks else Span(0, len(tree.text))


def _waiving_dead_code(found: list[Mutation], file: SourceFile) -> list[Mutation]:
    dead = {file.tree.line_of(comment.start) for comment in file.comment_lines("dead code")}
    return [mutation._replace(suppressed=True) if mutation.line in dead else mutation for mutation in found]


def _sample(draft: Draft, found: list[Mutation]) -> list[Mutation]:
    """At most maxMutationCount of upstream's types, and as many of ours. Waived ones come first, to win ties."""
    settings, most = draft.question.settings, _most_mutants(draft)

    def rank(mutation: Mutation) -> bytes:
        return hashlib.sha256(repr((settings.seed, mutation.edit)).encode()).digest()

    chosen = [mutation for mutation in found if mutation.suppressed][:most]
    for extra in (False, True):
        kind = [each for each in found if CATALOGUE[each.mutator].extra == extra and not each.suppressed]
        chosen += sorted(sorted(kind, key=rank)[:most], key=lambda mutation: mutation.edit)
    return chosen


def _most_mutants(draft: Draft) -> int:
    own = draft.question.settings.max_mutation_count
    return own if own >= 0 else draft.question.bank.max_mutation_count
