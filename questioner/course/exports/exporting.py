"""Writes the package that a platform's staff upload."""

import html
import json
import shutil
import sys
import tempfile
import uuid
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from questioner.course.assignments import Assignment, QuestionAssignment
from questioner.course.exports.own_wheel import write_wheel
from questioner.course.exports.pins import constraints
from questioner.course.exports.settings import ASSIGNMENT, SETTINGS, PackageSettings
from questioner.course.homework_assignment import HomeworkAssignment
from questioner.course.labs import Lab
from questioner.course.reports import description_html
from questioner.homework import Homework
from questioner.homework.sandbox.safe_reading import FileId, file_id
from questioner.model.errors import QuestionerError
from questioner.model.files import replacing
from questioner.model.languages import LanguageName, suffix_of
from questioner.model.question import Question

_LONG_TERM_RELEASES = (17, 21, 25)
_PRAIRIELEARN_SECONDS = 120


class _Script(Template):
    delimiter = "@@"


def export_gradescope(lab: Lab, path: Path, points: float | None, *, trust_python: bool = False) -> None:
    if lab.pools:
        raise QuestionerError("An autograder cannot draw from a pool. Export each variant, or download and regrade.")
    with tempfile.TemporaryDirectory() as scratch:
        (root := Path(scratch, "package")).mkdir()
        assignments = list(lab.assignments.values())
        _write_installer(root, assignments, trust_python)
        if len(assignments) > 1:
            _write_lab(root, lab, points)
        else:
            _write_assignment(root, assignments[0], points)
        _write_script(root / "run_autograder", trust=int(trust_python))
        with replacing(path) as target:
            shutil.move(shutil.make_archive(f"{scratch}/package", "zip", root), target)


def export_prairielearn(
    question: Question,
    folder: Path,
    image: str,
    language: LanguageName | None,
    *,
    trust_python: bool = False,
    upload: bool = False,
) -> None:
    """An info.json and a question.html that exist are kept, since staff edit them."""
    assignment, language = QuestionAssignment(question), language or question.language
    if language not in question.tracks:
        raise QuestionerError(f"{question.slug} has no solution in {language.title()}.")
    if folder.is_dir() and any(folder.iterdir()) and not (folder / "tests" / SETTINGS).exists():
        raise QuestionerError(f"{folder} holds something else. Name a new folder, or one that was exported before.")
    track, suffix = question.tracks[language], suffix_of(language)
    options = {"enabled": True, "image": image, "entrypoint": "/opt/questioner/run", "timeout": _PRAIRIELEARN_SECONDS}
    info = {
        "uuid": str(uuid.uuid4()),
        "title": question.name,
        "topic": "Programming",
        "tags": list(question.tags),
        "type": "v3",
        "singleVariant": True,
        "gradingMethod": "External",
        "externalGradingOptions": options,
    }
    texts = {
        "description": str(description_html(question.prompt(language))),
        "starter": html.escape(track.starter or ""),
    }
    # The page is a Mustache template, and code is full of braces.
    texts = {name: text.replace("{", "&#123;").replace("}", "&#125;") for name, text in texts.items()}
    patterns = ",".join([f"*{suffix}", *["*.ipynb"] * (language == "python"), "*.zip"])
    attributes = f'file-name="Answer{suffix}" ace-mode="ace/mode/{language}"'
    editor = f"<pl-file-editor {attributes}>\n{texts['starter']}</pl-file-editor>"
    answer = f'<pl-file-upload optional-file-patterns="{patterns}"></pl-file-upload>' if upload else editor
    page = _template("question.html").substitute(description=texts["description"], answer=answer)
    try:
        for part in ("tests", "image"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        _write_assignment(folder / "tests", assignment, None)
        _write_installer(folder / "image", [assignment], trust_python)
        _write_script(folder / "image" / "run", trust=int(trust_python))
        _write_script(folder / "image" / "Dockerfile")
        for name, text in (("info.json", json.dumps(info, indent=2) + "\n"), ("question.html", page)):
            if not (folder / name).exists():
                (folder / name).write_text(text, "utf-8")
    except OSError as error:
        raise QuestionerError(f"Cannot write in {folder}: {error.strerror}.") from error


def _write_lab(root: Path, lab: Lab, points: float | None) -> None:
    """A string in JSON is one in TOML too."""
    lines = [f"title = {json.dumps(lab.title, ensure_ascii=False)}"]
    for question in lab.questions:
        question.save(root / (name := f"questions/{question.slug}.json"))
        lines += ["[[questions]]", f'question = "{name}"', f"points = {lab.points[question.slug]}"]
    (root / f"{ASSIGNMENT}.toml").write_text("\n".join(lines) + "\n", "utf-8")
    PackageSettings(points=points).write(root)


def _write_assignment(root: Path, assignment: Assignment, points: float | None) -> None:
    settings = PackageSettings(points=points)
    if isinstance(assignment, QuestionAssignment):
        assignment.question.save(root / f"{ASSIGNMENT}.json")
    elif isinstance(assignment, HomeworkAssignment):
        links = _copy_homework(assignment.homework, root / ASSIGNMENT)
        settings = PackageSettings(points=points, ceiling_seconds=assignment.sandbox.ceiling_seconds, links=links)
    settings.write(root)


def _copy_homework(homework: Homework, folder: Path) -> dict[str, str]:
    """Returns each further name of a file that has several, with its first name."""
    first_names: dict[FileId, str] = {}
    links = {}
    for file in homework.files():
        name = file.relative_to(homework.folder).as_posix()
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder / name)
        first_name = first_names.setdefault(file_id(file.stat()), name)
        if first_name != name:
            links[name] = first_name
    return links


def _write_installer(root: Path, assignments: Sequence[Assignment], trust_python: bool) -> None:
    homeworks = [each.homework for each in assignments if isinstance(each, HomeworkAssignment)]
    questions = [each.question for each in assignments if isinstance(each, QuestionAssignment)]
    questions += (question for homework in homeworks for question in homework.questions.values())
    packages = ["bubblewrap", "build-essential"] if homeworks else []
    needed = max((question.release for question in questions), default=_LONG_TERM_RELEASES[0])
    is_python_alone = not homeworks and all(question.platform == "python" for question in questions)
    libraries = dict.fromkeys(" ".join(question.bank.libraries) for question in questions if question.bank.libraries)
    teaches_python = any(question.platform == "python" for question in questions)
    major, minor = max((each.python for each in questions if each.python), default=sys.version_info[:2])
    (root / "constraints.txt").write_text(constraints())
    _write_script(
        root / "setup.sh",
        python_version=f"{major}.{minor}",
        teaches_python="yes" * teaches_python,
        trust=int(trust_python),
        wheel=write_wheel(root).name,
        release="" if is_python_alone else next(release for release in _LONG_TERM_RELEASES if release >= needed),
        extras="[style]" * any("ruff" in question.rules.linters for question in questions),
        packages=" ".join(packages),
        libraries=" ".join(f"'{each}'" for each in libraries),
    )


def _write_script(path: Path, **values: object) -> None:
    path.write_text(_template(path.name).substitute(values))
    path.chmod(0o755)


def _template(name: str) -> Template:
    return _Script((files(__package__) / "templates" / name).read_text())
