"""A result as plain text, for a student."""

import textwrap
from collections.abc import Mapping
from typing import Any

from questioner.model.results import Finding, Hint, Part


def feedback_text(result: Mapping[str, Any]) -> str:
    """Of a question or a homework."""
    message = result["message"]
    hints = [f"Hint: {Hint.model_validate(hint)}"] if (hint := result.get("hint")) else []
    parts = [Part.model_validate(each) for each in result.get("parts", ()) if result["verdict"] != "correct"]
    listing = "\n".join(_part_text(part, message) for part in parts)
    findings = (str(Finding.model_validate(each)) for each in result.get("findings", ()))
    return "\n\n".join(filter(None, [message, *hints, listing, *findings]))


def _part_text(part: Part, shown: str) -> str:
    details = f"\n{textwrap.indent(part.message, '    ')}" if part.message not in shown else ""
    return f"{part.name}: {part.status}{details}"
