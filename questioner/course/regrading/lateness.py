"""Tells who was late, from whatever says so: the download, Moodle's worksheet, or a deadline that staff give."""

from collections.abc import Iterable, Iterator

from questioner.course.regrading.decisions import Decisions
from questioner.course.regrading.worksheet import Worksheet
from questioner.course.rosters import Entry
from questioner.course.wording import listed


class Lateness:
    def __init__(self, decisions: Decisions, worksheet: Worksheet | None) -> None:
        self._decisions, self._worksheet = decisions, worksheet
        self._penalty = decisions.find([""], "late-penalty")
        self._unknown: dict[str, None] = {}
        self._remedy = "Give each late student a late-penalty line with their id, and remove this one."

    def marked(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            late = self._is_late(entry)
            if late is None and self._penalty and not entry.problem:
                self._unknown[entry.student.id] = None
            yield entry._replace(student=entry.student._replace(late=bool(late)))

    def _is_late(self, entry: Entry) -> bool | None:
        if entry.handed_in_at:
            if deadline := self._decisions.find([entry.student.id, ""], "deadline"):
                self._decisions.note_effect(deadline)
                # Work that came at 23:59:30 has met a deadline of 23:59.
                return bool(deadline.time and entry.handed_in_at.replace(second=0, microsecond=0) > deadline.time)
            self._remedy = "Add the deadline, in a line such as ,,deadline,2026-11-01 23:59 -05:00"
        if entry.says_if_late:
            return entry.student.late
        statuses = [each.late for each in self._worksheet.match(entry.student).participants] if self._worksheet else []
        return None if not statuses or None in statuses else all(statuses)

    def problems(self, is_moodle: bool) -> list[str]:
        """Once the entries are read."""
        if not self._penalty or not self._unknown:
            return []
        self._decisions.note_effect(self._penalty)  # It is named here, and need not be again.
        remedy = "Pass a --worksheet that has their Status." if is_moodle else self._remedy
        whom = listed(list(self._unknown))
        return [f"{self._penalty.place} has no effect on {whom}: nothing says whether they were late. {remedy}"]
