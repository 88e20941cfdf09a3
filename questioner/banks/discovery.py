"""Finds the questions under some paths, and the files that belong to each."""

import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from questioner.banks.reading import BankFiles, Unreadable, bank_root, platform_at
from questioner.model import learned
from questioner.model.audits import ACCEPTED_SUFFIX
from questioner.model.errors import QuestionerError
from questioner.model.jobs import Survey
from questioner.model.languages import SUFFIXES, suffixes_of
from questioner.model.results import Remark
from questioner.sources.walking import files_under

MAX_FILES = 1000
_OTHER_SUFFIXES = (".hbs", learned.SUFFIX, ACCEPTED_SUFFIX)
QUESTION_SUFFIXES = (*SUFFIXES, *_OTHER_SUFFIXES)

Surveyor = Callable[[Path, BankFiles], Survey | None]


@dataclass
class QuestionSource:
    path: Path
    """Of the control class."""
    slug: str
    bank_files: BankFiles = field(repr=False)
    searched: Path
    rivals: tuple[str, ...] = ()
    others: Collection[Path] = field(default=(), repr=False)
    """The control classes around it, and their folders."""
    problem: Remark | None = None

    def files(self) -> dict[str, str]:
        """Raises Unreadable."""
        suffixes = (*suffixes_of(platform_at(self.path)), *_OTHER_SUFFIXES)
        below = files_under(self.path.parent, suffixes, skipping=self.others)
        own = list(islice((path for path in below if path not in self.others), MAX_FILES + 1))
        if len(own) > MAX_FILES:
            raise Unreadable(self.path, f"Its folder holds over {MAX_FILES} source files. Give it a folder of its own.")
        return {str(path): self.bank_files.text(path) for path in (self.path, *own, *self._tests_elsewhere())}

    def _tests_elsewhere(self) -> list[Path]:
        """Where Maven and Gradle keep a package's tests, or where pytest's users keep a module's."""
        folder = Path(os.path.normpath(self.path.parent.absolute()))
        if platform_at(self.path) != "python":
            source_root = next((each for each in (folder, *folder.parents) if each.match("src/main/*")), None)
            if source_root is None:
                return []
            homes = (each / folder.relative_to(source_root) for each in sorted(source_root.parents[1].glob("test/*")))
            return [path for home in homes for path in sorted(home.glob(f"[!.]*{self.path.suffix}"))]
        if (root := bank_root(folder)) is None or root == folder:
            return []
        return [path for path in [root / "tests" / f"test_{folder.name.replace('-', '_')}.py"] if path.is_file()]

    def package(self, name: str) -> dict[str, str]:
        return self.bank_files.package(name, self.path, self.searched)


def find_questions(paths: Sequence[Path], survey: Surveyor) -> list[QuestionSource]:
    bank_files = BankFiles()
    found: dict[Path, QuestionSource] = {}
    for path in paths:
        if not (here := _find(path, bank_files, survey)):
            raise QuestionerError(
                f"There is no question in {path}: no class there has @Correct, and no Python has @correct."
            )
        for each in here:
            found.setdefault(each.path.resolve(), each)
    _fail_namesakes(list(found.values()))
    return list(found.values())


def _find(path: Path, bank_files: BankFiles, survey: Surveyor) -> list[QuestionSource]:
    folder = path.parent if path.is_file() else path
    surveys: dict[Path, Survey] = {}
    unreadable = []
    # A file's neighbours are surveyed too, since what is theirs is not its own.
    for candidate in bank_files.candidates(folder):
        try:
            if surveyed := survey(candidate, bank_files):
                surveys[candidate] = surveyed
        except Unreadable as error:
            unreadable.append(QuestionSource(candidate, str(candidate), bank_files, folder, problem=error.problem))
    others = {*surveys, *(control.parent for control in surveys)}
    names: dict[Path, list[str]] = {}
    for control, surveyed in surveys.items():
        names.setdefault(control.parent, []).append(surveyed.class_name)
    questions = []
    for control, each in surveys.items():
        rivals = tuple(name for name in names[control.parent] if name != each.class_name)
        questions.append(QuestionSource(control, each.slug, bank_files, folder, rivals, others))
    # An unreadable file inside a question is reported as that question's problem.
    questions += [each for each in unreadable if others.isdisjoint(each.path.parents)]
    return [each for each in questions if folder is path or each.path == path]


def _fail_namesakes(questions: Sequence[QuestionSource]) -> None:
    """Slugs that differ only in case would share a file on macOS."""
    by_slug: dict[str, list[QuestionSource]] = {}
    for each in questions:
        by_slug.setdefault(each.slug.casefold(), []).append(each)
    for namesakes in (group for group in by_slug.values() if len(group) > 1):
        for each in namesakes:
            other = next(other for other in namesakes if other is not each)
            message = f"{other.path} has the slug {other.slug} too. Give one of them another `name` or `path`."
            each.problem = Remark(kind="duplicate", message=message, file=str(each.path))
