"""Results in SQLite, keyed by content, so that a run can be killed at any point and a stale answer cannot be given."""

import hashlib
import json
import shutil
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from questioner.course.rosters import Student
from questioner.course.rosters.entries import folded
from questioner.model.errors import QuestionerError
from questioner.model.files import DiskFull, is_disk_full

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
_GRADES_OF_AN_EARLIER_RUN = """
SELECT id, question, nth, verdict, score FROM grades WHERE run = (SELECT max(number) - ? FROM runs)
"""
_CHANGES = f"""
SELECT new.id, new.name, new.question, old.verdict, old.score, new.verdict, new.score
FROM ({_GRADES}) AS new JOIN earlier AS old USING (id, question, nth)
WHERE old.verdict != new.verdict OR old.score IS NOT new.score ORDER BY new.id, new.question, nth
"""
_WRITE_FAULTS = ("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")


class ResultRow(NamedTuple):
    student: Student
    question: str
    result: dict[str, Any]
    key: str = ""
    """Shared by entries with the same work."""
    feedback_name: str | None = None


class ResultChange(NamedTuple):
    id: str
    name: str | None
    question: str
    old_verdict: str
    old_score: float | None
    new_verdict: str
    new_score: float | None


@contextmanager
def open_store(folder: Path, against: Path | None = None) -> Iterator["Store"]:
    """`against` is another regrade's folder. A fault of the database or a full disk becomes a QuestionerError."""
    path = folder / FILE_NAME
    with explaining_faults(path):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DiskFull(folder) if is_disk_full(error) else _unusable(folder, error.strerror) from error
        with closing(sqlite3.connect(path, timeout=0)) as database:
            _prepare(database, path)
            yield Store(database, None if against is None else _last_grades(against))


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if is_disk_full(error):
            raise DiskFull(error.filename) from error
        raise
    except sqlite3.Error as error:
        kind = getattr(error, "sqlite_errorname", "")
        if kind == "SQLITE_FULL":
            raise DiskFull(path) from error
        if kind.startswith("SQLITE_BUSY"):
            raise _unusable(path, "another regrade is writing it") from error
        # SQLite reports a quota that is used up as any other failed write.
        advice = ". Check that the disk has room and that you may write there" if kind.startswith(_WRITE_FAULTS) else ""
        raise _unusable(path, f"{error}{advice}") from error


def _unusable(path: Path, reason: object) -> QuestionerError:
    return QuestionerError(f"Cannot use {path}: {reason}.")


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
    if not _version(database):
        database.executescript(_SCHEMA)
    _require_format(database, path)
    database.execute("DELETE FROM results WHERE verdict = 'error'")  # They deserve another try.
    database.execute(
        "CREATE TEMP TABLE entries (id, name, late, canvas_column, question, key, folded_id, feedback_name)"
    )
    database.execute("CREATE TEMP TABLE code (key PRIMARY KEY, files)")
    database.execute("CREATE TEMP TABLE earlier (id, question, nth, verdict, score, PRIMARY KEY (id, question, nth))")
    database.commit()


def _last_grades(folder: Path) -> list[tuple[object, ...]]:
    """Read from a copy: even to read a database, SQLite writes beside it, and the folder may be read-only."""
    path = folder / FILE_NAME
    with tempfile.TemporaryDirectory(prefix="questioner-") as scratch, explaining_faults(path):
        for file in (path, folder / f"{FILE_NAME}-wal"):
            try:
                if file.exists():
                    shutil.copyfile(file, Path(scratch, file.name))
            except OSError as error:
                raise DiskFull(scratch) if is_disk_full(error) else _unusable(file, error.strerror) from error
        with closing(sqlite3.connect(Path(scratch, FILE_NAME))) as database:
            _require_format(database, path)
            return database.execute(_GRADES_OF_AN_EARLIER_RUN, (0,)).fetchall()


class Store:
    def __init__(self, database: sqlite3.Connection, earlier_grades: Sequence[tuple[object, ...]] | None) -> None:
        self._database = database
        self._earlier_grades = earlier_grades
        self._digest = hashlib.sha256()

    def enrol(self, student: Student, question: str, key: str, feedback_name: str | None = None) -> bool:
        """Lists one entry of this run. Returns whether its result is known already."""
        self._digest.update(repr((student.id, key)).encode())
        entry = (*student, question, key, folded(student.id), feedback_name)
        self._database.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", entry)
        return self._database.execute("SELECT 1 FROM results WHERE key = ?", (key,)).fetchone() is not None

    def result(self, key: str) -> dict[str, Any] | None:
        row = self._database.execute("SELECT result FROM results WHERE key = ?", (key,)).fetchone()
        return dict(json.loads(row[0])) if row else None

    def keep_code(self, key: str, files: Mapping[str, str]) -> None:
        """For this run only."""
        self._database.execute("INSERT OR IGNORE INTO code VALUES (?, ?)", (key, json.dumps(files)))

    def code(self, key: str) -> dict[str, str]:
        row = self._database.execute("SELECT files FROM code WHERE key = ?", (key,)).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def students(self) -> Iterator[Student]:
        query = "SELECT DISTINCT id, name, late, canvas_column FROM entries"
        for id_, name, late, column in self._database.execute(query):
            yield Student(id_, name, bool(late), column)

    def students_without(self, question: str) -> list[Student]:
        """Those who have an entry for some other question, and none for this one."""
        query = """
            SELECT id, name, max(late), canvas_column FROM entries WHERE question != '' GROUP BY id
            HAVING NOT max(question = ?) ORDER BY min(rowid)
        """
        rows = self._database.execute(query, (question,))
        return [Student(id_, name, bool(late), column) for id_, name, late, column in rows]

    def keep(self, results: Iterable[tuple[str, dict[str, Any]]]) -> None:
        rows = ((key, result["verdict"], result["score"], json.dumps(result)) for key, result in results)
        self._database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
        self._database.commit()

    def verdicts(self) -> Counter[str]:
        query = "SELECT verdict, count(*) FROM entries JOIN results USING (key) GROUP BY verdict"
        return Counter(dict(self._database.execute(query)))

    def count(self, rule: str) -> int:
        """Of the entries whose result names that rule."""
        query = "SELECT count(*) FROM entries JOIN results USING (key) WHERE json_extract(result, '$.rule') = ?"
        return int(self._database.execute(query, (rule,)).fetchone()[0])

    def questions(self) -> set[str]:
        return {question for (question,) in self._database.execute("SELECT DISTINCT question FROM entries")}

    def rows(self) -> Iterator[ResultRow]:
        """This run's entries, in the order in which they were read."""
        return self._rows("entries.rowid")

    def rows_by_student(self) -> Iterator[list[ResultRow]]:
        """The same, with IDs that differ only in case or spelling of accents together."""
        rows = self._rows("folded_id, entries.rowid")
        return (list(group) for _, group in groupby(rows, key=lambda row: folded(row.student.id)))

    def _rows(self, order: str) -> Iterator[ResultRow]:
        columns = "id, name, late, canvas_column, question, result, key, feedback_name"
        query = f"SELECT {columns} FROM entries JOIN results USING (key) ORDER BY {order}"
        for id_, name, late, column, question, result, *rest in self._database.execute(query):
            yield ResultRow(Student(id_, name, bool(late), column), question, json.loads(result), *rest)

    def finish(self, gradebook_digest: str) -> int:
        """Records this run's grades, and returns its number. A run that only repeats the last one keeps that number."""
        self._digest.update(gradebook_digest.encode())
        database, digest = self._database, self._digest.hexdigest()
        last = database.execute("SELECT number, digest FROM runs ORDER BY number DESC").fetchone() or (0, None)
        number: int = last[0] + (last[1] != digest)
        database.execute("INSERT OR REPLACE INTO runs VALUES (?, ?)", (number, digest))
        database.execute(
            f"INSERT OR REPLACE INTO grades SELECT ?, id, question, nth, verdict, score FROM ({_GRADES})", (number,)
        )
        database.commit()
        return number

    def changes(self) -> Iterator[ResultChange]:
        """Against the last run in the other folder, or else against the run before this one."""
        database, earlier = self._database, self._earlier_grades
        if earlier is None:
            database.execute(f"INSERT OR REPLACE INTO earlier {_GRADES_OF_AN_EARLIER_RUN}", (1,))
        else:
            database.executemany("INSERT OR REPLACE INTO earlier VALUES (?, ?, ?, ?, ?)", earlier)
        return map(ResultChange._make, database.execute(_CHANGES))

    def gone(self) -> list[str] | None:
        """After `changes`: the IDs that the earlier run had, and this one has not. None if there was no earlier run."""
        if self._database.execute("SELECT 1 FROM earlier").fetchone() is None:
            return None
        return [id_ for (id_,) in self._database.execute("SELECT id FROM earlier EXCEPT SELECT id FROM entries")]


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _require_format(database: sqlite3.Connection, path: Path) -> None:
    if (version := _version(database)) != FORMAT:
        raise QuestionerError(f"{path} has format {version}, and this release reads {FORMAT}. Upgrade Questioner.")
