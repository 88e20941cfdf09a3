"""Reads how a question is posed in each language: description, template, starter and solutions."""

import re
from pathlib import PurePath

from questioner.engine.authoring.problems import problem
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.source_file import SourceFile
from questioner.model.languages import LanguageName
from questioner.model.question import Rules, Template, Track
from questioner.model.settings import Bank


def solutions_in(authored: QuestionFiles, language: LanguageName) -> list[SourceFile]:
    """That language's reference comes first: the control class, or else the first solution with a description."""
    files = [file for file in (authored.control, *authored.annotated("AlsoCorrect")) if file.language.name == language]
    return sorted(files, key=lambda file: not file.description)


def reason_of(file: SourceFile) -> str | None:
    """Why a variant is meant to fail, if it is."""
    if incorrect := file.annotations.get("Incorrect"):
        return str(incorrect.get("reason", "value", default="test")).lower()
    return "test" if "Starter" in file.annotations else None


def read_rules(authored: QuestionFiles, bank: Bank) -> Rules:
    marks = authored.control.annotations
    paths = {name: mark.paths for name, mark in marks.items() if name.endswith(("list", "Imports"))}
    waived = marks["SuppressWarnings"].values if "SuppressWarnings" in marks else ()
    reasons = set(map(reason_of, authored.variants))
    linters = {"checkstyle": bank.checkstyle, "ktlint": bank.ktlint, "ruff": bank.ruff}
    return Rules(
        whitelist=paths.get("Whitelist"),
        blacklist=paths.get("Blacklist", ()),
        imports=paths.get("TemplateImports", ()),
        linters=tuple(name for name, is_on in linters.items() if (is_on or name in reasons) and name not in waived),
        waived_style=tuple(name.removeprefix("checkstyle:") for name in waived if name.startswith("checkstyle:")),
    )


def read_tracks(authored: QuestionFiles, rules: Rules) -> dict[LanguageName, Track]:
    tracks = {}
    for name in dict.fromkeys(file.language.name for file in (authored.control, *authored.variants)):
        if solutions := solutions_in(authored, name):
            tracks[name] = _track(authored, solutions, rules)
        else:
            message = f"This file is not used: the question has no @AlsoCorrect solution in {name.title()}."
            authored.notes += [f.remark("ignored", message) for f in authored.variants if f.language.name == name]
    return tracks


def _track(authored: QuestionFiles, solutions: list[SourceFile], rules: Rules) -> Track:
    reference = authored.cleaned(solutions[0])
    template = _overridden(reference.template(authored.kind, rules.imports), authored, solutions[0])
    return Track(
        description=solutions[0].description or authored.control.description,
        template=template,
        starter=_starter(authored, solutions[0], template.imports),
        solutions=tuple(authored.cleaned(file).handed_in(authored.kind) for file in solutions),
        reference=reference.text,
        wrong_examples=tuple(
            authored.cleaned(file).text
            for file in authored.variants
            if file.language is reference.file.language and reason_of(file) == "test"
        ),
    )


def _overridden(template: Template, authored: QuestionFiles, reference: SourceFile) -> Template:
    """The author's own .hbs file, if there is one for this language."""
    path = str(PurePath(authored.control.path).with_name(f"{authored.class_name}{reference.language.suffix}.hbs"))
    if path not in authored.templates:
        return template
    before, *after = re.split(r"\{\{\{\s*contents\s*\}\}\}", authored.templates[path])
    if len(after) != 1:
        raise problem("template", "A template needs the slot {{{ contents }}} exactly once.", path)
    return template.model_copy(update={"before": before.rstrip() or " ", "after": after[0].lstrip()})


def _starter(authored: QuestionFiles, reference: SourceFile, imports: tuple[str, ...]) -> str | None:
    starters = [file for file in authored.annotated("Starter") if file.language is reference.language]
    wrap = authored.control.annotations.get("Wrap")
    is_automatic = bool(wrap and wrap.get("autoStarter"))
    if len(starters) + is_automatic > 1:
        other = "autoStarter" if is_automatic else starters[0].path
        raise starters[-1].problem("structure", f"A language can have one starter, and {other} gives one already.")
    if is_automatic:
        return _emptied(authored, reference)
    return (
        authored.cleaned(starters[0]).shown(authored.kind, imports) if starters else authored.usual_starter(reference)
    )


def _emptied(authored: QuestionFiles, reference: SourceFile) -> str:
    """Only the methods that students are asked for, so that no helper gives the solution away."""
    cleaned = authored.taken_apart(reference)
    methods = [node for node in cleaned.members if node.kind == "method" and "private" not in node.keywords]
    return "\n".join(reference.jvm_language.stub(cleaned.header(method), method) for method in methods)
