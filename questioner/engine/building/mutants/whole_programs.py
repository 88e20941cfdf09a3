"""Mutants of a program of several files that is no question, for auditing a homework's tests."""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import PurePath

from mutators import mutations
from mutators.syntax import Span, SyntaxTree, edited
from questioner.engine.building.mutants.remedies import diff
from questioner.engine.execution.runtime import CompileError, Environment, Program
from questioner.engine.languages.registry import frontend_for, runtime_for
from questioner.model.jobs import MutatedFile, MutatedFiles, MutateJob, ProveJob
from questioner.model.languages import SUFFIXES, LanguageName, Source


def mutate(job: MutateJob) -> MutatedFiles:
    if len(_languages_of(job.files)) != 1:
        return MutatedFiles(problem="it must have source files in Java or in Kotlin, and not in both.")
    try:
        program = _WholeProgram(job.files, job.release)
    except CompileError as error:
        return MutatedFiles(problem=f"it does not compile with the standard library alone: {error}")
    mutants = sorted(islice(program.mutants(), job.most), key=lambda mutant: (mutant.file, mutant.line))
    return MutatedFiles(mutants=tuple(mutants))


def prove(job: ProveJob) -> bool:
    from questioner.engine.search.symbolic.proofs import Prover  # Z3 is slow to load.

    program = _WholeProgram(job.files, job.release)
    mutant = program.compiled({job.mutant.file: job.mutant.text})
    return Prover(program.original, program.runtime).prove(mutant).is_proved


def _languages_of(files: Mapping[str, str]) -> set[LanguageName]:
    return {SUFFIXES[PurePath(name).suffix.lower()] for name in files}


class _WholeProgram:
    def __init__(self, files: Mapping[str, str], release: int) -> None:
        """Raises CompileError."""
        (language,) = _languages_of(files)
        self._files = files
        self._frontend = frontend_for(language)
        self.runtime = runtime_for(language, Environment(release))
        self.original = self.compiled({})

    def compiled(self, changes: Mapping[str, str]) -> Program:
        return self.runtime.compile(list(self._sources(changes).values()))

    def mutants(self) -> Iterator[MutatedFile]:
        """Those that compile and differ as bytecode, in an order that favours no part of the program."""
        trees = {name: self._typed_tree(name) for name in self._files}
        found = [(name, each) for name, tree in trees.items() for each in mutations(tree, Span(0, len(tree.text)))]
        fingerprints = {self.original.fingerprint}
        for name, mutation in sorted(found, key=lambda pair: hashlib.sha256(repr(pair).encode()).digest()):
            if mutation.suppressed:
                continue
            text = edited(self._files[name], [mutation.edit])
            try:
                fingerprint = self.compiled({name: text}).fingerprint
            except CompileError:
                continue
            if fingerprint not in fingerprints:
                fingerprints.add(fingerprint)
                change = diff(trees[name], mutation.edit)
                yield MutatedFile(file=name, line=mutation.line, mutator=mutation.mutator, diff=change, text=text)

    def _sources(self, changes: Mapping[str, str]) -> dict[str, Source]:
        files = {**self._files, **changes}
        return {name: Source(f"{number}{PurePath(name).name}", files[name]) for number, name in enumerate(files)}

    def _typed_tree(self, name: str) -> SyntaxTree:
        others = self._sources({})
        source = others.pop(name)
        return self._frontend.typed_tree(source, Environment(self.runtime.environment.release, (), (*others.values(),)))
