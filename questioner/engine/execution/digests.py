"""Sums up what the reference did, leaving out what may differ harmlessly from one JDK or Python to the next."""

import hashlib
import math
import re
from itertools import compress

from questioner.engine.execution.recording import Recording
from questioner.model.observations import Observation
from questioner.model.values import FLOATING, Value

_DECIMAL = re.compile(r"(?<![\d.])\d{1,30}\.\d{1,30}(?:[eE][-+]?\d{1,2})?")
_UNORDERED = ("set", "map")
_NEGLIGIBLE = 1e-3


def digest_of(recording: Recording) -> str:
    """Extreme cases are left out, since there the order of a sum can change more than its last digits."""
    outcomes = [list(map(_outcome, case)) for case in compress(recording.observations, recording.are_moderate)]
    return hashlib.sha256(ascii(outcomes).encode()).hexdigest()[:32]


def _outcome(seen: Observation) -> object:
    values = filter(None, (seen.returned, seen.written, *seen.arguments_after))
    return seen.status, seen.thrown and seen.thrown.type, [*map(_content, values)], _text(seen.stdout), seen.exit_status


def _content(value: Value) -> object:
    """Without the names of classes, which are the library's own affair."""
    if value.kind in FLOATING:
        return _roughly(value.real)
    if value.items or value.kind in ("list", *_UNORDERED):
        parts = [_content(each) for each in value.items]
        return sorted(parts, key=ascii) if value.kind in _UNORDERED else parts
    return _text(value.text) if value.kind == "string" else value.atom


def _text(text: str) -> str:
    return _DECIMAL.sub(lambda found: _roughly(float(found[0])), text) if "." in text else text


def _roughly(number: float) -> str:
    """Round numbers are common, and the factor keeps them off the edge between two roundings."""
    scaled = number / math.pi
    return "0" if abs(scaled) < _NEGLIGIBLE else f"{scaled:.3g}"
