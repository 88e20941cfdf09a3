"""The files of the banks that one build run looks at, each read once."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from questioner.model.errors import QuestionerError
from questioner.model.files import decoded, read_source, source_text
from questioner.model.languages import SUFFIXES, Platform, platform_of
from questioner.model.results import Remark
from questioner.model.settings import Bank, explain_invalid
from questioner.sources.walking import files_under

SETTINGS_FILE = "questioner.toml"
_ROOT_MARKERS = (SETTINGS_FILE, "settings.gradle.kts", "settings.gradle")
# These only spare the parser files that cannot matter. It has the last word.
_MAY_BE_A_QUESTION = {
    "jvm": re.compile(r"@\s*(?:file\s*:\s*)?(?:\w+\s*\.\s*)*Correct\b"),
    "python": re.compile(r"^(?:@ *(?:\w+\.)*correct\b|(?:\w+\.)*correct\(\s*(?:name|author|version) ?=)", re.MULTILINE),
}
_IN_PACKAGES = (".java", ".kt")
_MAY_NAME_A_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*(?:;|\n)")


class Unreadable(QuestionerError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.problem = Remark(kind="unreadable", message=reason, file=str(path))


class BankFiles:
    def __init__(self) -> None:
        self._texts: dict[Path, str] = {}
        self._banks: dict[Path, Bank] = {}
        self._packages: dict[Path, dict[str, list[Path]]] = {}

    def bank(self, path: Path) -> Bank:
        """The settings in the nearest questioner.toml above a file."""
        return self._bank_in(path.absolute().parent)

    def _bank_in(self, folder: Path) -> Bank:
        if folder not in self._banks:
            if (folder / SETTINGS_FILE).is_file():
                self._banks[folder] = _read_bank(folder / SETTINGS_FILE)
            else:
                parent = Path(os.path.normpath(folder)).parent
                self._banks[folder] = Bank() if parent == folder else self._bank_in(parent)
        return self._banks[folder]

    def text(self, path: Path) -> str:
        """Raises Unreadable."""
        if path not in self._texts:
            encoding = self.bank(path).encoding
            try:
                self._texts[path] = source_text(read_source(path), encoding)
            except OSError as error:
                raise Unreadable(path, f"Cannot read this file: {error.strerror}.") from error
            except QuestionerError as error:
                raise Unreadable(path, str(error)) from error
        return self._texts[path]

    def candidates(self, path: Path) -> Iterator[Path]:
        """The files at or below `path` that may be control classes, and those that cannot be read to tell."""
        if not path.exists():
            raise QuestionerError(f"There is no file or folder named {path}.")
        for file in files_under(path, SUFFIXES) if path.is_dir() else [path]:
            try:
                if file.suffix.lower() in SUFFIXES and _MAY_BE_A_QUESTION[platform_at(file)].search(self.text(file)):
                    yield file
            except Unreadable:
                yield file

    def package(self, name: str, importer: Path, searched: Path) -> dict[str, str]:
        """By path, the files that may be in a package: where its name points, or else anywhere in the bank."""
        folders = Path(os.path.normpath(importer.absolute())).parents
        expected = next((home for folder in folders if (home := folder.joinpath(*name.split("."))).is_dir()), None)
        root = bank_root(importer.parent) or searched
        paths = sorted(path for suffix in _IN_PACKAGES for path in expected.glob(f"[!.]*{suffix}")) if expected else []
        return {str(path): self.text(path) for path in paths or self._index(root).get(name, [])}

    def _index(self, root: Path) -> dict[str, list[Path]]:
        if root not in self._packages:
            index: dict[str, list[Path]] = {}
            for path in files_under(root, _IN_PACKAGES):
                with suppress(Unreadable):  # It is reported where it belongs.
                    for name in set(_MAY_NAME_A_PACKAGE.findall(self.text(path))):
                        index.setdefault(name, []).append(path)
            self._packages[root] = index
        return self._packages[root]


def platform_at(source: Path) -> Platform:
    return platform_of(SUFFIXES[source.suffix.lower()])


def bank_root(folder: Path) -> Path | None:
    here = Path(os.path.normpath(folder.absolute()))
    return next((each for each in (here, *here.parents) if any((each / m).is_file() for m in _ROOT_MARKERS)), None)


def _read_bank(path: Path) -> Bank:
    with reading_settings(path, list(Bank.model_fields)):
        return Bank.model_validate(tomllib.loads(decoded(path.read_bytes(), "cp1252").removeprefix("\ufeff")))


@contextmanager
def reading_settings(path: Path, known: list[str]) -> Iterator[None]:
    """Whatever is wrong with a TOML file becomes a QuestionerError. `known` are the settings that it may have."""
    try:
        yield
    except OSError as error:
        raise QuestionerError(f"Cannot read {path}: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, RecursionError, QuestionerError) as error:
        raise QuestionerError(f"{path} is not valid TOML: {str(error).rstrip('.')}.") from error
    except ValidationError as error:
        raise QuestionerError(f"In {path}: {explain_invalid(error, known)}") from error
