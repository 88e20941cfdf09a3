"""Writes the projects that students start from. Zipped, each is a hand-in."""

from collections.abc import Mapping
from pathlib import Path

from slugify import slugify

from questioner.course.labs import Lab
from questioner.course.projects.writing import pom, require_new, write_files
from questioner.course.regrading.gradebooks.feedback_files import FileNames
from questioner.course.regrading.spreadsheets import Line, read_csv, write_csv
from questioner.course.rosters import Student
from questioner.course.rosters.entries import folded
from questioner.model.errors import QuestionerError
from questioner.model.languages import LanguageName, language_of
from questioner.model.question import Question
from questioner.workers.grader import Grader

_HOW_TO_TEST = "Run `{}` in this folder to try your code on a few tests. It will be graded on many more."


def export_starters(lab: Lab, out: Path, language: LanguageName | None, students: Path | None) -> None:
    """With several questions, each has a folder of its own, since their classes may share names."""
    if not lab.questions:
        raise QuestionerError("A homework has no starter. Name a question, or an assignment.toml.")
    if lab.pools and students is None:
        raise QuestionerError("This assignment has a pool, so each student needs their own starter. Give --students.")
    require_new(out)
    ids = _ids_in(students) if students else None
    with Grader() as grader:
        projects = {each.slug: _project(each, language or each.language, grader) for each in lab.questions}

    def write(folder: Path, slugs: list[str]) -> None:
        for slug in slugs:
            write_files(folder / slug if len(slugs) > 1 else folder, projects[slug])

    if ids is None:
        write(out, list(projects))
        return
    names = FileNames()
    rows = [(id_, names.of(Student(id_)), lab.given_to(id_)) for id_ in ids]
    for _, folder, slugs in rows:
        write(out / folder, slugs)
    write_csv(out / "variants.csv", ["id", "folder", "questions"], [(*row[:2], " ".join(row[2])) for row in rows])


def _project(question: Question, language: LanguageName, grader: Grader) -> Mapping[str, str]:
    starter = grader.starter(question, language)
    command = "pytest" if language == "python" else "mvn test"
    handout = f"# {question.name}\n\n{question.prompt(language)}\n\n{_HOW_TO_TEST.format(command)}\n"
    if language == "python":
        return {"README.md": handout, **starter.code, **starter.tests}
    sources = {f"src/main/{language_of(name)}/{name}": text for name, text in starter.code.items()}
    tests = {f"src/test/{language}/{name}": text for name, text in starter.tests.items()}
    has_kotlin = "kotlin" in map(language_of, starter.code)
    build = pom(slugify(question.slug) or "question", question.release, question.bank.libraries, has_kotlin=has_kotlin)
    return {"README.md": handout, "pom.xml": build, ".gitignore": "target/\n", **sources, **tests}


def _ids_in(path: Path) -> list[str]:
    """Each once, as the download will have it."""
    header, *lines = read_csv(path) or [Line(1, [])]
    names = [cell.strip().lower() for cell in header.cells]
    if "id" not in names:
        raise QuestionerError(f"{path}:1: the first line must name a column `id`, which holds the students' IDs.")
    ids: dict[str, str] = {}
    for number, cells in lines:
        if not (id_ := "".join(cells[names.index("id") :][:1]).strip()):
            raise QuestionerError(f"{path}:{number}: this line has no id. Add one, or remove the line.")
        ids.setdefault(folded(id_), id_)
    return list(ids.values())
