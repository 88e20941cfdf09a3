"""Reshapes the Kotlin parser's tree so that it has the kinds and roles of Java's wherever the idea is the same."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from jvm_bridge.hosted import kotlinc
from mutators.syntax import FlatNode, SyntaxTree, read_faults

_ESCAPES = {"t": "\t", "b": "\b", "n": "\n", "r": "\r"}
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=")
_KEYWORD_KINDS = {"interface": "interface", "enum": "enum", "annotation": "annotation_type", "object": "object"}
_LOOPS = {"FOR": "for_each", "WHILE": "while", "DO_WHILE": "do_while"}
_NOT_EXPRESSIONS = ("LABEL_QUALIFIER", "OPERATION_REFERENCE", "ERROR_ELEMENT", "PROPERTY_DELEGATE")


@dataclass(slots=True)
class _Raw:
    type: str
    start: int
    end: int
    token: str | None = None
    children: list[_Raw] = field(default_factory=list)

    def of(self, *types: str) -> list[_Raw]:
        return [child for child in self.children if child.type in types]

    def inside(self, *types: str) -> list[_Raw]:
        """What the children of these types wrap."""
        return [part for child in self.of(*types) for part in child.parts]

    def after(self, token: str) -> list[_Raw]:
        at = next((index for index, child in enumerate(self.children) if child.token == token), len(self.children))
        return [child for child in self.children[at:] if child.token is None][:1]

    @property
    def parts(self) -> list[_Raw]:
        return [child for child in self.children if child.token is None and child.type not in _NOT_EXPRESSIONS]

    @property
    def words(self) -> list[str]:
        return [child.token for child in self.children if child.token is not None]

    @property
    def name(self) -> str:
        return "".join(child.token or "" for child in self.of("IDENTIFIER")[:1]).strip("`")

    @property
    def operator(self) -> str:
        return "".join(word for reference in self.of("OPERATION_REFERENCE") for word in reference.words)


class _Shape:
    """What a node becomes, with its children by their roles."""

    def __init__(self, kind: str, name: str = "", /, **roles: Sequence[_Raw]) -> None:
        self.kind, self.name, self.roles = kind, name, roles


def parse(text: str) -> SyntaxTree:
    flat = kotlinc.parse(text)
    return SyntaxTree("kotlin", text, _flattened(flat["nodes"]), flat["tokens"], read_faults(flat["faults"]))


def _flattened(raw_nodes: list[list[Any]]) -> Iterator[FlatNode]:
    raws = [_Raw(*node[1:]) for node in raw_nodes]
    for raw, (parent, *_) in zip(raws[1:], raw_nodes[1:], strict=True):
        raws[parent].children.append(raw)
    pending = [(-1, "", raw) for raw in raws[:1]]
    count = 0
    while pending:
        parent, role, raw = pending.pop()
        shape = _file(raw) if parent < 0 else _RULES.get(raw.type, _other)(raw)
        yield parent, shape.kind, role, raw.start, raw.end, shape.name, None
        children = [(count, role, child) for role, group in shape.roles.items() for child in group]
        pending += sorted(children, key=lambda child: child[2].start, reverse=True)
        count += 1


def _other(raw: _Raw) -> _Shape:
    return _Shape(raw.type.lower(), raw.name, expression=raw.parts)


def _file(raw: _Raw) -> _Shape:
    header = ("FILE_ANNOTATION_LIST", "PACKAGE_DIRECTIVE", "IMPORT_LIST")
    marks = [each for group in raw.of(header[0]) for each in _annotations(group)]
    members = [part for part in raw.parts if part.type not in header]
    return _Shape("file", annotations=marks, package=raw.of(header[1]), imports=raw.inside(header[2]), members=members)


def _annotations(holder: _Raw) -> list[_Raw]:
    return [entry for group in (holder, *holder.of("ANNOTATION")) for entry in group.of("ANNOTATION_ENTRY")]


def _type_name(raw: _Raw) -> str:
    """The last name of a type, without its arguments or question mark."""
    while raw.type != "REFERENCE_EXPRESSION" and (
        inner := raw.of("TYPE_REFERENCE", "NULLABLE_TYPE", "USER_TYPE", "REFERENCE_EXPRESSION", "CONSTRUCTOR_CALLEE")
    ):
        raw = inner[-1]
    return raw.name


def _type(raw: _Raw) -> _Shape:
    modifiers = raw.of("MODIFIER_LIST")
    arguments, pending = [], [part for part in raw.parts if part.type != "MODIFIER_LIST"]
    for part in pending:
        if part.type == "TYPE_REFERENCE":
            arguments.append(part)
        else:
            pending += part.parts
    annotations = [entry for group in modifiers for entry in _annotations(group)]
    return _Shape("type", _type_name(raw), annotations=annotations, type_arguments=arguments)


def _class(raw: _Raw) -> _Shape:
    words = [*raw.words, *(word for modifiers in raw.of("MODIFIER_LIST") for word in modifiers.words)]
    roles = {
        "modifiers": raw.of("MODIFIER_LIST"),
        "type_parameters": raw.inside("TYPE_PARAMETER_LIST"),
        "supertypes": raw.inside("SUPER_TYPE_LIST", "INITIALIZER_LIST"),
        "members": raw.of("PRIMARY_CONSTRUCTOR") + raw.inside("CLASS_BODY"),
    }
    kind = next((_KEYWORD_KINDS[word] for word in words if word in _KEYWORD_KINDS), "class")
    return _Shape("enum_entry" if raw.type == "ENUM_ENTRY" else kind, raw.name, **roles)


def _function(raw: _Raw) -> _Shape:
    result = raw.after(":") if raw.type != "SECONDARY_CONSTRUCTOR" else []
    receiver = [each for each in raw.of("TYPE_REFERENCE") if not any(each is other for other in result)]
    roles = {
        "modifiers": raw.of("MODIFIER_LIST"),
        "type_parameters": raw.inside("TYPE_PARAMETER_LIST"),
        "parameters": [_Raw("RECEIVER", each.start, each.end, None, [each]) for each in receiver]
        + raw.inside("VALUE_PARAMETER_LIST"),
        "return_type": result,
        "delegation": raw.of("CONSTRUCTOR_DELEGATION_CALL"),
        "body": raw.of("BLOCK") or raw.after("="),
    }
    if raw.type == "PROPERTY_ACCESSOR":
        return _Shape("accessor", raw.words[0], **roles)
    return _Shape("method", raw.name if raw.type == "FUN" else "<init>", **roles)


def _variable(raw: _Raw) -> _Shape:
    roles = {
        "modifiers": raw.of("MODIFIER_LIST"),
        "type": raw.of("TYPE_REFERENCE")[-1:],
        "initializer": raw.after("=") + raw.inside("PROPERTY_DELEGATE"),
        "accessors": raw.of("PROPERTY_ACCESSOR"),
    }
    return _Shape("variable", raw.name, **roles)


def _arguments(raw: _Raw) -> list[_Raw]:
    written = raw.inside("VALUE_ARGUMENT_LIST") + raw.of("LAMBDA_ARGUMENT")
    return [each.parts[0] if len(each.parts) == 1 else each for each in written]


def _call(raw: _Raw) -> _Shape:
    types = [each for projection in raw.inside("TYPE_ARGUMENT_LIST") for each in projection.parts]
    return _Shape("call", callee=raw.parts[:1], type_arguments=types, arguments=_arguments(raw))


def _qualified(raw: _Raw) -> _Shape:
    """Kotlin reads `a.f(x)` as `a` dot `f(x)`, and Java as a call of `a.f`."""
    receiver, selector = raw.parts[:1], raw.parts[-1] if raw.parts else raw
    if selector.type != "CALL_EXPRESSION" or len(raw.parts) < 2 or not selector.parts:
        return _Shape("select", selector.name, expression=receiver)
    name = selector.parts[0]
    if name.type != "REFERENCE_EXPRESSION":
        return _Shape("select", expression=receiver, selector=[selector])
    callee = _Raw(raw.type, raw.start, name.end, None, [*receiver, name])
    return _Shape("call", **_call(selector).roles | {"callee": [callee]})


def _binary(raw: _Raw) -> _Shape:
    left, right = raw.parts[:1], raw.parts[1:]
    if raw.operator in _ASSIGNMENTS:
        return _Shape("assignment", raw.operator, variable=left, expression=right)
    return _Shape("binary", raw.operator, left=left, right=right)


def _lambda(raw: _Raw) -> _Shape:
    literal = raw.parts[0]
    return _Shape("lambda", parameters=literal.inside("VALUE_PARAMETER_LIST"), body=literal.of("BLOCK"))


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPES.get(escape[1], escape[1])

    return re.sub(r"\\(u[0-9a-fA-F]{4}|.)", character, text).encode(errors="replace").decode()


def _string(raw: _Raw) -> _Shape:
    """Its name is its value, if no expression is spliced into it."""
    runs: list[_Raw] = []
    spliced, value = [], ""
    for entry in raw.parts:
        if entry.type in ("LITERAL_STRING_TEMPLATE_ENTRY", "ESCAPE_STRING_TEMPLATE_ENTRY"):
            value += _unescaped(entry.words[0]) if entry.type.startswith("ESCAPE") else entry.words[0]
            start = runs.pop().start if runs and runs[-1].end == entry.start else entry.start
            runs.append(_Raw("TEXT", start, entry.end))
        else:
            spliced += entry.parts
    return _Shape("string_literal", "" if spliced else value, text=runs, expression=spliced)


def _number(raw: _Raw) -> _Shape:
    text = raw.words[0].replace("_", "").lower()
    if raw.type == "FLOAT_CONSTANT":
        return _Shape("float_literal" if text.endswith("f") else "double_literal", text.removesuffix("f"))
    try:
        value = int(text.rstrip("ul"), 0)
    except ValueError:  # The compiler will say what is wrong with it.
        value = 0
    return _Shape("long_literal" if text.endswith("l") or value >= 2**31 else "int_literal", str(value))


def _jump(raw: _Raw) -> _Shape:
    return _Shape(raw.type.lower(), "@" if raw.of("LABEL_QUALIFIER") else "", expression=raw.parts)


def _loop(raw: _Raw) -> _Shape:
    header = {"variable": raw.of("VALUE_PARAMETER"), "expression": raw.inside("LOOP_RANGE")}
    return _Shape(_LOOPS[raw.type], **header, condition=raw.inside("CONDITION"), body=raw.inside("BODY"))


def _case(raw: _Raw) -> _Shape:
    body = raw.after("->")
    return _Shape("case", labels=[part for part in raw.parts if not any(part is b for b in body)], body=body)


_RULES: dict[str, Callable[[_Raw], _Shape]] = {
    **dict.fromkeys(("CLASS", "OBJECT_DECLARATION", "ENUM_ENTRY"), _class),
    **dict.fromkeys(("FUN", "PRIMARY_CONSTRUCTOR", "SECONDARY_CONSTRUCTOR", "PROPERTY_ACCESSOR"), _function),
    **dict.fromkeys(("PROPERTY", "VALUE_PARAMETER", "RECEIVER", "DESTRUCTURING_DECLARATION"), _variable),
    **dict.fromkeys(("DOT_QUALIFIED_EXPRESSION", "SAFE_ACCESS_EXPRESSION"), _qualified),
    **dict.fromkeys(("CALL_EXPRESSION", "SUPER_TYPE_CALL_ENTRY", "CONSTRUCTOR_DELEGATION_CALL"), _call),
    **dict.fromkeys(("TYPE_REFERENCE", "CONSTRUCTOR_CALLEE", "SUPER_TYPE_ENTRY"), _type),
    **dict.fromkeys(("INTEGER_CONSTANT", "FLOAT_CONSTANT"), _number),
    **dict.fromkeys(_LOOPS, _loop),
    **dict.fromkeys(("RETURN", "THROW", "BREAK", "CONTINUE"), _jump),
    **dict.fromkeys(
        ("PREFIX_EXPRESSION", "POSTFIX_EXPRESSION"),
        lambda raw: _Shape("unary", raw.operator, expression=raw.parts),
    ),
    **dict.fromkeys(
        ("THIS_EXPRESSION", "SUPER_EXPRESSION", "CONSTRUCTOR_DELEGATION_REFERENCE"),
        lambda raw: _Shape("identifier", "".join((raw.parts[0] if raw.parts else raw).words[:1])),
    ),
    "PACKAGE_DIRECTIVE": lambda raw: _Shape("package"),
    "IMPORT_DIRECTIVE": lambda raw: _Shape("import"),
    "MODIFIER_LIST": lambda raw: _Shape("modifiers", " ".join(raw.words), annotations=_annotations(raw)),
    "ANNOTATION_ENTRY": lambda raw: _Shape(
        "annotation", annotation_type=raw.of("CONSTRUCTOR_CALLEE"), arguments=_arguments(raw)
    ),
    "VALUE_ARGUMENT": lambda raw: _Shape(
        "named_argument", "".join(part.name for part in raw.inside("VALUE_ARGUMENT_NAME")), expression=raw.parts[1:]
    ),
    "CLASS_INITIALIZER": lambda raw: _Shape("initializer", body=raw.parts),
    "BLOCK": lambda raw: _Shape("block", statements=raw.parts),
    "IF": lambda raw: _Shape(
        "if", **{"condition": raw.inside("CONDITION"), "then": raw.inside("THEN"), "else": raw.inside("ELSE")}
    ),
    "WHEN": lambda raw: _Shape(
        "when", cases=raw.of("WHEN_ENTRY"), expression=[p for p in raw.parts if p.type != "WHEN_ENTRY"]
    ),
    "WHEN_ENTRY": _case,
    "TRY": lambda raw: _Shape(
        "try", block=raw.of("BLOCK"), catches=raw.of("CATCH"), finally_block=raw.inside("FINALLY")
    ),
    "CATCH": lambda raw: _Shape("catch", parameter=raw.inside("VALUE_PARAMETER_LIST"), block=raw.of("BLOCK")),
    "BINARY_EXPRESSION": _binary,
    "BINARY_WITH_TYPE": lambda raw: _Shape("cast", expression=raw.parts[:1], type=raw.parts[1:]),
    "IS_EXPRESSION": lambda raw: _Shape("instance_of", expression=raw.parts[:1], type=raw.parts[1:]),
    "REFERENCE_EXPRESSION": lambda raw: _Shape("identifier", raw.name),
    "CALLABLE_REFERENCE_EXPRESSION": lambda raw: _Shape(
        "member_reference", "".join(part.name for part in raw.parts[-1:]), expression=raw.parts[:-1]
    ),
    "ARRAY_ACCESS_EXPRESSION": lambda raw: _Shape("index", expression=raw.parts[:1], index=raw.inside("INDICES")),
    "COLLECTION_LITERAL_EXPRESSION": lambda raw: _Shape("new_array", initializers=raw.parts),
    "LAMBDA_EXPRESSION": _lambda,
    "STRING_TEMPLATE": _string,
    "CHARACTER_CONSTANT": lambda raw: _Shape("char_literal", _unescaped(raw.words[0][1:-1])),
    "BOOLEAN_CONSTANT": lambda raw: _Shape("boolean_literal", raw.words[0]),
    "NULL": lambda raw: _Shape("null_literal"),
}
