"""Results in SQLite, keyed by content, so that a run can be killed at any point and a stale answer cannot be given."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from questioner.errors import QuestionerError
from questioner.regrading.rosters import Student

FILE_NAME = "results.sqlite"
FORMAT = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE results (key TEXT PRIMARY KEY, verdict TEXT NOT NULL, score REAL, result TEXT NOT NULL);
CREATE TABLE runs (number INTEGER PRIMARY KEY, digest TEXT NOT NULL);
CREATE TABLE grades (run INTEGER, id TEXT, question TEXT, nth INTEGER, verdict TEXT, score REAL,
                     PRIMARY KEY (run, id, question, nth)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_GRADES = """
SELECT id, question, row_number() OVER (PARTITION BY id, question ORDER BY entries.rowid) AS nth, verdict, score, name
FROM entries JOIN results USING (key)
"""


class Row(NamedTuple):
    student: Student
    question: str
    result: dict[str, Any]


class Change(NamedTuple):
    id: str
    name: str | None
    question: str
    old_verdict: str
    old_score: float | None
    new_verdict: str
    new_score: float | None


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._digest = hashlib.sha256()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._database = database = sqlite3.connect(self.path, timeout=0)
            database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"
            )
            if not (version := database.execute("PRAGMA user_version").fetchone()[0]):
                database.executescript(_SCHEMA)
            _require_format(version or FORMAT, self.path)
            database.execute("DELETE FROM results WHERE verdict = 'error'")  # They deserve another try.
            database.execute("CREATE TEMP TABLE entries (id, name, late, canvas_column, question, key)")
            database.commit()
        except (OSError, sqlite3.Error) as error:
            is_busy = "locked" in str(error)
            raise QuestionerError(
                f"Cannot use {self.path}: {'another regrade is writing it' if is_busy else error}."
            ) from error

    def close(self) -> None:
        self._database.close()

    def enrol(self, student: Student, question: str, key: str) -> bool:
        """Lists one entry of this run. Returns whether its result is known already."""
        self._digest.update(repr((student.id, key)).encode())
        self._database.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", (*student, question, key))
        return self._database.execute("SELECT 1 FROM results WHERE key = ?", (key,)).fetchone() is not None

    def keep(self, results: Iterable[tuple[str, dict[str, Any]]]) -> None:
        rows = ((key, result["verdict"], result["score"], json.dumps(result)) for key, result in results)
        self._database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
        self._database.commit()

    def rows(self, *, by_student: bool = False) -> Iterator[Row]:
        """This run's entries, in the order in which they were read."""
        columns, order = "id, name, late, canvas_column, question, result", "id, " * by_student + "entries.rowid"
        for id_, name, late, column, question, result in self._database.execute(
            f"SELECT {columns} FROM entries JOIN results USING (key) ORDER BY {order}"
        ):
            yield Row(Student(id_, name, bool(late), column), question, json.loads(result))

    def finish(self) -> None:
        """Records this run's grades, unless it only repeats the last one."""
        database, digest = self._database, self._digest.hexdigest()
        last = database.execute("SELECT number, digest FROM runs ORDER BY number DESC").fetchone() or (0, None)
        number = last[0] + (last[1] != digest)
        database.execute("INSERT OR REPLACE INTO runs VALUES (?, ?)", (number, digest))
        database.execute(
            f"INSERT OR REPLACE INTO grades SELECT ?, id, question, nth, verdict, score FROM ({_GRADES})", (number,)
        )
        database.commit()

    def changes(self, against: Path | None) -> Iterator[Change]:
        """Against the last run in another folder, or else against the run before this one."""
        earlier = "main" if against is None else "earlier"
        try:
            if against:
                self._database.execute("ATTACH ? AS earlier", (str(against / FILE_NAME),))
                _require_format(
                    self._database.execute("PRAGMA earlier.user_version").fetchone()[0], against / FILE_NAME
                )
            query = f"""
                SELECT new.id, new.name, new.question, old.verdict, old.score, new.verdict, new.score
                FROM ({_GRADES}) AS new JOIN {earlier}.grades AS old USING (id, question, nth)
                WHERE old.run = (SELECT max(number) - {int(against is None)} FROM {earlier}.runs)
                AND (old.verdict != new.verdict OR old.score IS NOT new.score) ORDER BY new.id, new.question, nth
            """
            return map(Change._make, self._database.execute(query))
        except sqlite3.Error as error:
            raise QuestionerError(f"Cannot compare with {against}: {error}.") from error


def _require_format(version: int, path: Path) -> None:
    if version != FORMAT:
        raise QuestionerError(f"{path} has format {version}, and this release reads {FORMAT}. Upgrade Questioner.")
