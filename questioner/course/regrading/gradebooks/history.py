"""The gradebooks of the last two runs, which tell whose grade has changed, for whatever reason."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from questioner.course.labs import Lab
from questioner.course.regrading.rounding import cell
from questioner.course.regrading.standings import Standing
from questioner.course.regrading.store import explaining_faults

FILE_NAME = "gradebooks.sqlite"
_CELLS = "id, question, name, grade, PRIMARY KEY (id, question)"
_CHANGES = """
SELECT id, new.name, question, old.grade, new.grade FROM new LEFT JOIN old USING (id, question)
WHERE old.grade IS NOT new.grade AND EXISTS (SELECT 1 FROM old)
UNION ALL
SELECT id, old.name, question, old.grade, NULL FROM old LEFT JOIN new USING (id, question)
WHERE new.id IS NULL AND old.grade IS NOT NULL
ORDER BY 1, 3
"""


class GradeChange(NamedTuple):
    id: str
    name: str | None
    question: str
    """Empty for an assignment's total, whose title may change."""
    old: float | None
    new: float | None


@contextmanager
def open_history(folder: Path) -> Iterator["History"]:
    path = folder / FILE_NAME
    with explaining_faults(path), closing(sqlite3.connect(path.resolve().as_uri(), uri=True)) as database:
        database.executescript(
            f"""
            CREATE TABLE IF NOT EXISTS cells (run, id, question, name, grade);
            CREATE TEMP TABLE old ({_CELLS});
            CREATE TEMP TABLE new ({_CELLS});
            """
        )
        yield History(database)


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def take(self, standings: Iterable[Standing], lab: Lab) -> str:
        """This run's grades. Returns their digest."""
        digest = hashlib.sha256()
        for standing in standings:
            id_, name, *_ = standing.student
            cells = [(id_, "" if lab.title else column, cell(grade)) for column, grade in standing.grades.items()]
            digest.update(ascii(cells).encode())
            query = "INSERT OR IGNORE INTO new (name, id, question, grade) VALUES (?, ?, ?, ?)"
            self._database.executemany(query, ((name, *each) for each in cells))
        return digest.hexdigest()

    def keep(self, run: int, against: Path | None) -> None:
        """Stores them, and compares them with the last run in the other folder, or else the run before this one."""
        database, copy = self._database, "INSERT INTO old SELECT id, question, name, grade FROM"
        database.execute("DELETE FROM cells WHERE run != ?", (run - 1,))
        if against is None:
            database.execute(f"{copy} cells")
        database.execute("INSERT INTO cells SELECT ?, id, question, name, grade FROM new", (run,))
        database.commit()
        if against and (path := against / FILE_NAME).is_file():
            with explaining_faults(path):
                database.execute("ATTACH ? AS other", (f"{path.resolve().as_uri()}?mode=ro",))
                database.execute(f"{copy} other.cells WHERE run = (SELECT max(run) FROM other.cells)")

    def leave_out(self, ids: Iterable[str]) -> None:
        """Those who are missing from this run have no new grade to compare."""
        query = "DELETE FROM old WHERE id = :id AND NOT EXISTS (SELECT 1 FROM new WHERE id = :id)"
        self._database.executemany(query, ({"id": id_} for id_ in ids))

    @property
    def has_earlier(self) -> bool:
        return self._database.execute("SELECT 1 FROM old").fetchone() is not None

    def changes(self) -> Iterator[GradeChange]:
        return map(GradeChange._make, self._database.execute(_CHANGES))

    def grades(self, id_: str, name: str | None, question: str) -> tuple[float | None, float | None]:
        """The old and the new. The name tells a team from the participant who has its number."""
        query = """
            SELECT old.grade, new.grade FROM new LEFT JOIN old USING (id, question)
            WHERE id = ? AND question = ? AND new.name IS ?
        """
        old, new = self._database.execute(query, (id_, question, name)).fetchone() or (None, None)
        return old, new
