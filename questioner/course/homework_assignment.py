"""A homework, as something that students hand work in to."""

import hashlib
import json
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from questioner.course.assignments import Ungradable, Work, names_file, unscored
from questioner.homework import Homework, Sandbox, run_homework
from questioner.model.files import MAX_FILES, is_disk_full
from questioner.sources.projects import readable_texts
from questioner.workers.grader import Grader

_MOST_SCRIPT_BYTES = 64 << 10


@dataclass(frozen=True)
class HomeworkAssignment:
    homework: Homework
    sandbox: Sandbox
    most_files = 5000
    most_bytes = 64 << 20
    takes_typed_code = False

    @property
    def slug(self) -> str:
        return self.homework.config.homework

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(repr((self.homework.hash, self.sandbox)).encode()).hexdigest()

    def wants(self, name: str) -> bool:
        return True

    def skips(self, name: str, siblings: Collection[str]) -> bool:
        return False

    def mentions(self, name: str) -> bool:
        return names_file(self._instructions, name)

    @cached_property
    def _instructions(self) -> str:
        """The config's tests, and those files under tests/ that are small enough to be scripts."""
        tests = [test.model_dump(mode="json") for _, _, test in self.homework.config.tests()]
        fixtures = (path for path in self.homework.files() if path.is_relative_to(self.homework.tests))
        scripts = (path.read_bytes() for path in fixtures if path.stat().st_size <= _MOST_SCRIPT_BYTES)
        return "\n".join([json.dumps(tests, ensure_ascii=False), *(each.decode(errors="replace") for each in scripts)])

    def identity(self, work: Work) -> object:
        return sorted(work.files.items()), sorted(work.executable), work.doubt

    def code(self, work: Work) -> dict[str, str]:
        small = sorted(name for name, content in work.files.items() if len(content) <= _MOST_SCRIPT_BYTES)
        texts = readable_texts({name: work.files[name] for name in small[:MAX_FILES]}, "cp1252")
        return {name: text for name, text in texts.items() if text is not None}

    def mark(self, work: Work, grader: Grader) -> dict[str, Any]:
        with tempfile.TemporaryDirectory(prefix="questioner-") as folder:
            try:
                write_work(work, Path(folder))
            except Ungradable as refusal:
                return refusal.result
            result = run_homework(self.homework, folder, sandbox=self.sandbox, grader=grader).for_students()
        if work.doubt and not result.passed:
            return Ungradable("error", unscored(work, result.summary())).result
        verdict = "correct" if result.passed else "incorrect"
        if result.score is None:
            verdict = "error"
        return {"verdict": verdict, "message": result.summary(), **result.model_dump(mode="json")}


def write_work(work: Work, folder: Path) -> None:
    """Raises Ungradable."""
    for name, content in work.files.items():
        path = folder.joinpath(*(part for part in PurePosixPath(name).parts if part not in ("/", "//", "..")))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(0o755 if name in work.executable else 0o644)
        except (OSError, ValueError) as error:
            if is_disk_full(error):
                raise
            reason = getattr(error, "strerror", None) or error
            raise Ungradable("error", f"{name} cannot be unpacked: {reason}.") from error
