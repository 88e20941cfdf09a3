"""Brings what earlier releases stored into today's shape, so that nothing else need know of their formats.

A field that was only added needs no step here, as long as its default says what used to happen. The steps go by what a
file holds, and not by its number: earlier releases saved any question that they had opened under their own.
"""

import json
import re
from typing import Any

Json = dict[str, Any]

_SOURCES = {"annotation": "author", "promise": "promise", "description": "phrase", "solution": "solution"}
_SUCCEEDS = {"kind": "succeeds", "is_strict": True, "sentence": "Every call is one that can succeed."}
_PYTHONS_NAMES = {
    "java.time.LocalDate": "datetime.date",
    "java.time.LocalTime": "datetime.time",
    "java.time.LocalDateTime": "datetime.datetime",
    "java.math.BigDecimal": "decimal.Decimal",
}
_GROUPS = {
    "domain": "not_null limit fixed random filter takes_tuples linked file_names prompts",
    "comparison": "verify check compares_output ignored_arguments is_unordered result identity is_random",
    "scoring": "weight is_efficient",
}


def is_outdated(question: Json) -> bool:
    return "receivers" not in question["interface"]


def migrated(question: Json, text: str) -> Json:
    """Takes an outdated one, which it may change, and its JSON without spaces."""
    if question["language"] == "python" and (renamed := in_pythons_terms(text)) != text:
        question = json.loads(renamed)
    interface = question["interface"]
    _name_receivers(interface)
    _name_value_classes(interface)
    domain = question.setdefault("domain", {})
    domain["rulings"] = [*domain.get("rulings", ()), *_rulings(domain, interface)]
    for operation in interface["operations"]:
        _group_fields(operation)
    for track in question["tracks"].values():
        track["wrong_answers"] = track.pop("wrong_examples", [])
    return question


def in_pythons_terms(text: str) -> str:
    """Before format 6, Python's dates and decimals had Java's names, and a strategy's values were a class.

    Shapes and values are all over a file, and it is much quicker to find them in its text than to walk it. No string
    can match, since its quotes would be escaped.
    """
    text = re.sub(r'\["class","strategy (\d+)",', r'["generated","\1",', text)
    for java, python in _PYTHONS_NAMES.items():
        for kind in ("class", "library"):
            text = text.replace(f'["{kind}","{java}",[', f'["{kind}","{python}",[')
    return text


def _name_receivers(interface: Json) -> None:
    """Format 1 kept objects of the control class alone, and made values of fewer types."""
    if (receivers := interface.pop("receiver_types", None)) is None:
        main = {each["name"]: each for each in interface["classes"]}[interface["class_name"]]
        parents = [name for _, name, _ in filter(None, (main.get("superclass"), *main["interfaces"]))]
        receivers = [{"type": ["class", main["name"], []], "supertypes": parents}]
        interface["makes_basic_types_only"] = True
    interface["receivers"] = receivers


def _name_value_classes(interface: Json) -> None:
    """Before format 5, no ruling spoke of the parts of a tuple or an object."""
    if interface.get("value_classes") is None:
        interface.update(value_classes=interface.get("hinted_classes", []), makes_ordinary_parts_only=True)


def _rulings(domain: Json, interface: Json) -> list[Json]:
    """Formats 2 to 4 hold only constraints, each of which rules its class out. An operation may itself hold one."""
    by_scope = [
        *(((int(at), False, None), own) for at, own in domain.get("constraints", {}).items()),
        *(((int(at), True, None), own) for at, own in domain.get("with_constructor", {}).items()),
        *(((None, False, name), own) for name, own in domain.get("objects", {}).items()),
    ]
    for at, operation in enumerate(interface["operations"]):
        if operation.pop("must_succeed", False):
            by_scope.append(((at, False, None), [{**_SUCCEEDS, "origin": "promise"}]))
    return [
        {"scope": scope, "constraint": each, "standing": "out", "source": _SOURCES[each["origin"]]}
        for scope, own in by_scope
        for each in own
    ]


def _group_fields(operation: Json) -> None:
    """Before format 6, an operation held all of these itself."""
    for group, names in _GROUPS.items():
        operation[group] = {name: operation.pop(name) for name in names.split() if name in operation}
