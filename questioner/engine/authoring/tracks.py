"""Reads how a question is posed in each language: description, template, starter and solutions."""

from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.source_file import SourceFile
from questioner.model.languages import LanguageName
from questioner.model.question import Rules, Track
from questioner.model.settings import Bank


def reason_of(file: SourceFile) -> str | None:
    """Why a variant is meant to fail, if it is."""
    if incorrect := file.annotations.get("Incorrect"):
        return str(incorrect.get("reason", "value", default="test")).lower()
    return "test" if "Starter" in file.annotations else None


def read_rules(authored: QuestionFiles[SourceFile], bank: Bank) -> Rules:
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


def read_tracks(authored: QuestionFiles[SourceFile], rules: Rules) -> dict[LanguageName, Track]:
    tracks = {}
    for name in dict.fromkeys(file.language.name for file in (authored.control, *authored.variants)):
        if solutions := authored.solutions_in(name):
            tracks[name] = _track(authored, solutions, rules)
        else:
            message = f"This file is not used: the question has no @AlsoCorrect solution in {name.title()}."
            authored.notes.extend(f.remark("ignored", message) for f in authored.variants if f.language.name == name)
    return tracks


def _track(authored: QuestionFiles[SourceFile], solutions: list[SourceFile], rules: Rules) -> Track:
    reference = solutions[0]
    template = authored.template(reference.language.name, rules.imports)
    return Track(
        description=reference.description or authored.control.description,
        template=template,
        starter=_starter(authored, reference.language.name, template.imports),
        solutions=tuple(authored.cleaned(file).handed_in(authored.kind) for file in solutions),
        reference=authored.cleaned(reference).text,
        wrong_answers=tuple(
            authored.cleaned(file).text
            for file in authored.variants
            if file.language is reference.language and reason_of(file) == "test"
        ),
    )


def _starter(authored: QuestionFiles[SourceFile], language: LanguageName, imports: tuple[str, ...]) -> str | None:
    starters = [file for file in authored.annotated("Starter") if file.language.name == language]
    is_automatic = authored.asks_for_starter
    if len(starters) + is_automatic > 1:
        other = "autoStarter" if is_automatic else starters[0].path
        raise starters[-1].problem("structure", f"A language can have one starter, and {other} gives one already.")
    return authored.cleaned(starters[0]).shown(authored.kind, imports) if starters else authored.usual_starter(language)
