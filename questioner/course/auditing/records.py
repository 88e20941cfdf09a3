"""The folder beside a question that keeps its audit: the findings, accepted answers, and what a model wrote."""

from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from questioner.model.audits import AuditFinding, accepted_file, audit_folder
from questioner.model.errors import QuestionerError
from questioner.model.files import read_source, source_text, write_atomically


class Records:
    def __init__(self, question_file: Path) -> None:
        self._question_file, self.folder = question_file, audit_folder(question_file)
        self._findings, self._dismissed = self.folder / "findings.jsonl", self.folder / "dismissed.txt"

    def findings(self) -> list[AuditFinding]:
        """Those that wait for the author."""
        try:
            return [AuditFinding.model_validate_json(each) for each in text_of(self._findings).split("\n") if each]
        except ValidationError as error:
            raise QuestionerError(f"{self._findings} is damaged. Delete it, and run the audit again.") from error

    def keep(self, findings: Iterable[AuditFinding]) -> None:
        if lines := "".join(f"{each.model_dump_json()}\n" for each in findings):
            write_atomically(self._findings, lines.encode(errors="replace"))
        else:
            self._findings.unlink(missing_ok=True)

    def accept_answer(self, finding: str, code: str) -> Path:
        """A later finding about the same class of input may accept another."""
        names = (finding if number == 1 else f"{finding}-{number}" for number in count(1))
        path = next(it for each in names if not (it := accepted_file(self._question_file, each)).exists())
        write_atomically(path, code.encode(errors="replace"))
        return path

    def dismissed(self) -> list[str]:
        return text_of(self._dismissed).split()

    def close(self, accepted: Collection[str], dismissed: Collection[str]) -> None:
        """No later audit reports what is dismissed."""
        if dismissed:
            write_atomically(self._dismissed, "".join(f"{each}\n" for each in (*self.dismissed(), *dismissed)).encode())
        self.keep(each for each in self.findings() if each.id not in (*accepted, *dismissed))


def text_of(path: Path) -> str:
    """Empty if there is no such file."""
    try:
        return source_text(read_source(path), "cp1252") if path.exists() else ""
    except OSError as error:
        raise QuestionerError(f"Cannot read {path}: {error.strerror}.") from error
    except QuestionerError as error:
        raise QuestionerError(f"{path}: {error}") from error
