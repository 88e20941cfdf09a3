"""Reads a submission from disk: one file, or a folder of them."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from questioner.banks.walking import files_under
from questioner.files import MAX_FILES, read_source
from questioner.languages import SUFFIXES
from questioner.results import LanguageName


class Handin(NamedTuple):
    language: LanguageName
    files: dict[str, bytes]


def language_of(name: str) -> LanguageName | None:
    """Looks past the .txt that Notepad adds."""
    return SUFFIXES.get(Path(name.lower().removesuffix(".txt")).suffix)


def read_submission(path: Path, default: LanguageName) -> Handin:
    """A file whose name gives no language is taken to be in the `default` one. Raises OSError."""
    if not path.is_dir():
        return Handin(language_of(path.name) or default, {path.name: read_source(path)})
    # A link could make a compile error quote a file that the student may not see.
    sources = (file for file in files_under(path, [*SUFFIXES, ".txt"]) if language_of(file.name))
    files = list(islice((file for file in sources if not file.is_symlink()), 2 * MAX_FILES + 1))
    language, names = sources_among([str(file.relative_to(path)) for file in files], default)
    return Handin(language, {name: read_source(path / name) for name in names})


def sources_among(names: Sequence[str], default: LanguageName) -> tuple[LanguageName, list[str]]:
    """The language that most of the files are in, and those files."""
    counts = Counter(map(language_of, names))
    language = max((default, *SUFFIXES.values()), key=lambda name: counts[name])
    return language, [name for name in names if language_of(name) == language]
