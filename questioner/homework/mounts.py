"""What /repo, /test and /artifact hold for one submission. Expected output is left out of the last two."""

import os
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from questioner.homework.loading import Homework
from questioner.homework.locations import ARTIFACT, REPO, TEST, Location
from questioner.homework.sandbox.safe_reading import FileContent, FileId, file_id, read_within, stat_within
from questioner.homework.windows_text import as_unix_text


class Mounts:
    """The grader reads the sources. Programs see folders of links to them, which lack the hidden files."""

    def __init__(self, homework: Homework, submission: Path, workspace: Path) -> None:
        self._homework = homework
        self._sources = {REPO: submission, TEST: homework.tests, ARTIFACT: workspace / "preserved"}
        self.visible = {REPO: submission, TEST: workspace / "test", ARTIFACT: workspace / "artifact"}
        """The folder to mount under each name."""
        self._expected = {each for references in homework.references.values() for each in references.expected}
        self._hidden: dict[FileId, set[Location]] = defaultdict(set)
        self._windows_files = {Location(TEST, name) for name in homework.windows_files()}
        for folder in (self._sources[ARTIFACT], self.visible[TEST], self.visible[ARTIFACT]):
            folder.mkdir()
        self._fill_test_folder()

    def read(self, location: Location, most_bytes: int) -> bytes:
        """The file as it is stored, hidden or not. Raises OSError."""
        return read_within(self._sources[location.mount], location.mount, location.path, most_bytes).data

    def preserve(self, name: str, content: FileContent) -> None:
        artifact = self._sources[ARTIFACT] / name
        artifact.write_bytes(content.data)
        artifact.chmod(0o755 if content.is_executable else 0o644)
        (self.visible[ARTIFACT] / name).unlink(missing_ok=True)
        self._add(Location(ARTIFACT, name), self._ids(each for each in self._expected if each.mount == ARTIFACT))

    @contextmanager
    def revealing(self, locations: Iterable[Location]) -> Iterator[None]:
        """Shows the hidden files among these, for one test."""
        revealed = [location for each in self._ids(locations) for location in self._hidden.get(each, ())]
        for location in revealed:
            self._show(location)
        try:
            yield
        finally:
            for location in revealed:
                (self.visible[location.mount] / location.path).unlink()

    def _fill_test_folder(self) -> None:
        tests = self._homework.tests
        expected = self._ids(each for each in self._expected if each.mount == TEST)
        if tests.is_dir() and not expected and not self._windows_files:
            self.visible[TEST] = tests
            return
        for source in sorted(tests.rglob("*")):
            name = source.relative_to(tests).as_posix()
            if source.is_symlink():
                (self.visible[TEST] / name).symlink_to(source.readlink())
            elif source.is_dir():
                (self.visible[TEST] / name).mkdir()
            elif source.is_file():
                self._add(Location(TEST, name), expected)

    def _add(self, location: Location, expected: Collection[FileId]) -> None:
        identity = file_id((self._sources[location.mount] / location.path).stat())
        if identity in expected:
            self._hidden[identity].add(location)
        else:
            self._show(location)

    def _show(self, location: Location) -> None:
        source = self._sources[location.mount] / location.path
        target = self.visible[location.mount] / location.path
        if location in self._windows_files:
            target.write_bytes(as_unix_text(source.read_bytes()))
            shutil.copymode(source, target)
            return
        try:
            os.link(source, target)
        except OSError:  # The two are on different file systems, or the file is another user's.
            shutil.copy2(source, target)

    def _ids(self, locations: Iterable[Location]) -> set[FileId]:
        statuses = (stat_within(self._sources[mount], mount, path) for mount, path in locations)
        return {file_id(status) for status in statuses if status}
