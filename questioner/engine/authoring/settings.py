"""Reads the arguments of `@Correct`."""

import re

from pydantic import ValidationError
from slugify import slugify

from questioner.engine.authoring.source_file import SourceFile
from questioner.model.question import SLUG
from questioner.model.results import Remark
from questioner.model.settings import MEANINGLESS_SETTINGS, Settings, explain_invalid

_MAX_SLUG = 100


def slug_of(control: SourceFile) -> str:
    correct = control.annotations["Correct"]
    slug = str(correct.get("path", default="")) or slugify(str(correct.get("name", default="")), max_length=_MAX_SLUG)
    if not re.fullmatch(SLUG, slug):
        needs = "a `name` with letters or digits in it, or a `path` of letters, digits and hyphens"
        message = f"{control.terms.correct} needs {needs}."
        raise control.problem("settings", message, correct.node)
    return slug


def read_settings(control: SourceFile, *, by_name: bool = False) -> tuple[Settings, list[Remark]]:
    """With `by_name`, they are spelled in Python's way."""
    correct = control.annotations["Correct"]
    arguments = correct.arguments
    notes = [
        control.remark("setting", f"`{name}` has no effect: {reason}.", correct.node)
        for name, reason in MEANINGLESS_SETTINGS.items()
        if arguments.pop(name, None) is not None
    ]
    try:
        settings = Settings.model_validate(arguments, by_name=by_name)
    except ValidationError as error:
        known = [name if by_name else info.alias or name for name, info in Settings.model_fields.items()]
        raise control.problem(
            "settings", f"In {control.terms.correct}: {explain_invalid(error, known)}", correct.node
        ) from None
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", settings.author):
        raise control.problem(
            "settings", f"In {control.terms.correct}: `author` must be an email address.", correct.node
        )
    return settings, notes
