"""The manual's examples do what it says, its links lead somewhere, and it stays short.

A block that follows "`some/file`:" is saved under that name. A console block holds commands, each with all that it
prints, in which "..." stands for any text.
"""

import doctest
import re
import shlex
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

import questioner
from mutators import CATALOGUE
from questioner.cli.rendering import build_report, grade_result
from questioner.model.languages import language_of
from questioner.model.settings import Bank, Settings
from tests.questioner.course.regrading.support import table, write, zipped
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOST_WORDS = 20_000
BLOCK = re.compile(r"(?:`([^`\s]+)`:\n\n)?^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
EXAMPLE_KINDS = {"java", "kotlin", "toml", "json", "python", "console"}
HOOKS = (
    "FixedParameters", "RandomParameters", "SimpleType", "EdgeType", "RandomType", "FilterParameters", "Verify",
    "Compare", "ProvideSystemIn", "ProvideFileSystem", "CheckFeatures", "InstanceValidator", "Both", "Initializer",
    "Limit",
)  # fmt: skip


def examples(page):
    """The architecture page only sketches its code, and the course page has a test of its own."""
    blocks = [] if page.name in ("architecture.md", "course.md") else BLOCK.findall(page.read_text())
    return [(name, kind, text) for name, kind, text in blocks if name or kind in EXAMPLE_KINDS]


class Reader:
    """Follows a page in the current folder, with warm workers in place of a process for each build and grade."""

    def __init__(self, builder, grader):
        self.builder = builder
        self.grader = grader
        self.unused_files = set()

    def save(self, name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        self.unused_files.add(path)

    def follow(self, console):
        for exchange in re.split(r"^\$ questioner ", console, flags=re.MULTILINE)[1:]:
            command, _, shown = exchange.partition("\n")
            words = shlex.split(command)
            printed = click.unstyle(self.output_of(words)).rstrip("\n") + "\n"
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"$ {command}\n{printed}"
            self.unused_files = {path for path in self.unused_files if path.parts[0] not in first_folders(words)}

    def output_of(self, words):
        match words:
            case ["build", folder]:
                (build,) = self.builder.build_all(self.builder.find([folder]))
                return build_report(build.report)
            case ["grade", "--tests", folder, file]:
                return self.graded(self.grader.grade_tests, folder, file)
            case ["grade", "--hint", folder, file]:
                return self.graded(partial(self.grader.grade, hint=True), folder, file)
            case ["grade", folder, file]:
                return self.graded(self.grader.grade, folder, file)
        return run(*words).stdout

    def graded(self, grade, folder, file):
        return grade_result(file, grade(self.builder.build(folder), Path(file).read_text(), language_of(file)))


def first_folders(words):
    return {word.partition("/")[0] for word in words}


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.stem)
def test_examples(page, builder, grader, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(questioner, "build", builder.build)
    monkeypatch.setattr(questioner, "Grader", lambda workers: nullcontext(grader))
    for samples in ("sample_questions", "sample_submissions"):
        Path(samples).symlink_to(ROOT / samples)

    reader = Reader(builder, grader)
    for name, kind, text in examples(page):
        if name:
            reader.save(name, text)
        elif kind == "console":
            reader.follow(text)
        else:
            assert kind == "python", f"This example has no file name:\n{text}"
            exec(text, {})
    assert not reader.unused_files, "No command on the page tries these."


def test_the_week_of_the_course_page(sample, tmp_path, monkeypatch):
    blocks = {kind: text for _, kind, text in BLOCK.findall((ROOT / "docs" / "course.md").read_text())}
    monkeypatch.chdir(write(tmp_path, {"assignment.toml": blocks["toml"], "lab3/decisions.csv": blocks["csv"]}))
    Path("build/questions").mkdir(parents=True)
    for question in map(sample, ("three_ints", "bank_account")):
        question.save(f"build/questions/{question.slug}.json")
    right = (ROOT / "sample_submissions" / "three_ints" / "right.java").read_text()
    write(
        tmp_path,
        {"submissions.zip": zipped({f"student_LATE_{n}_{n}1_Question.java": right for n in (1001, 1002, 1003)})},
    )

    assert run(*shlex.split(blocks["sh"])[1:], "--workers", "1").returncode == 0
    assert [line[-1] for line in table(Path("lab3/canvas.csv"))[2:]] == ["3.2", "4.0", "2.8"]


def test_every_hook_has_an_example():
    code = "".join(text for page in PAGES for _, _, text in examples(page))
    assert [hook for hook in HOOKS if not re.search(rf"@{hook}\b", code)] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link within the repository, as its file and its anchor."""
    targets = re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", BLOCK.sub("", page.read_text()))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_links(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), f"{file.name} has no heading for #{anchor}"


def test_the_readme_lists_every_page():
    readme, *manual = PAGES
    assert {page.resolve() for page in manual} <= {file for file, _ in links(readme)}


def prose(markdown):
    """Its words, without code blocks, link targets and markup. Tables count."""
    blocks = MarkdownIt().enable("table").parse(markdown)
    return [
        word for block in blocks if block.type == "inline" for word in "".join(map(text_of, block.children)).split()
    ]


def text_of(token):
    if token.type in ("softbreak", "hardbreak"):
        return " "
    return token.content if token.type in ("text", "code_inline", "image") else ""


def test_what_counts_as_prose():
    page = "# One\n\n- [two](a.md), **three**\n  `four`\n\n```\nno words\n```\n\n| five |\n|---|\n| six |\n"
    assert prose(page) == ["One", "two,", "three", "four", "five", "six"]


def test_the_manual_is_short():
    words = {page: len(prose(page.read_text())) for page in PAGES}
    assert sum(words.values()) < MOST_WORDS, words


def test_every_setting_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    names = [*(field.alias for field in Settings.model_fields.values()), *Bank.model_fields]
    assert [name for name in names if not re.search(rf"`\[?{name}\b", manual)] == []


def test_the_manual_lists_the_beginners_mistakes():
    page = (ROOT / "docs" / "reference" / "writing" / "mutants.md").read_text()
    listed = re.search(r"The beginners' mistakes are (.*?)\.", page, re.DOTALL)[1]
    assert re.findall(r"`(.*?)`", listed) == sorted(name for name, mutator in CATALOGUE.items() if mutator.extra)
