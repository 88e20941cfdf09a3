"""Reads how much a method counts toward partial credit."""

from questioner.engine.authoring.annotations import Annotation
from questioner.engine.authoring.source_file import SourceFile

_MOST = 1000


def weight_of(mark: Annotation | None, file: SourceFile) -> float:
    if mark is None:
        return 1
    weight = mark.get("value")
    if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 <= weight <= _MOST:
        raise file.problem("settings", f"A weight must be a number from 0 to {_MOST:,}.", mark.node)
    return weight
