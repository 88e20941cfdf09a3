"""Writes a Java or Kotlin solution's declarations without any of its code. Only what is listed here is copied."""

import re
import textwrap
from collections.abc import Iterator

from mutators.syntax import TYPE_DECLARATIONS, Node, Span, deletion, edited
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.tree_queries import body_span
from questioner.engine.programs import Programs
from questioner.model.languages import LanguageName
from questioner.model.shapes import CONSTRUCTOR, VOID

_UNWRITTEN = {"java": 'throw new UnsupportedOperationException("Write this");', "kotlin": 'TODO("Write this")'}


class Stubs:
    def __init__(self, programs: Programs, language: LanguageName) -> None:
        self._language, self._is_kotlin = frontend_for(language), language == "kotlin"
        self._tree = self._language.parse(programs.whole_source(language).text, programs.runtime.environment)
        self._asked = programs.spec(language).asked_names
        classes = programs.whole_solution(language).program.facts.classes
        self._members = [member for shape in classes for member in shape.methods]

    def file(self) -> str:
        code = "\n\n".join(self._declarations(self._tree.root))
        words = set(re.findall(r"\w+", code))
        imports = (each.text for each in self._tree.root.all("imports"))
        needed = [each for each in imports if "*" in each or simple_name(each.rstrip(";")) in words]
        return "\n\n".join(filter(None, ["\n".join(needed), code])) + "\n"

    def _declarations(self, owner: Node) -> Iterator[str]:
        for member in owner.all("members"):
            is_asked = member.name in self._asked or "companion" in member.keywords or "override" in member.keywords
            if "private" in member.keywords or _is_primary(member) or _is_a_constant_of(owner, member):
                continue
            if member.kind in TYPE_DECLARATIONS and (is_asked or self._holds_what_is_asked(member)):
                yield self._type(member)
            elif member.kind == "method" and (is_asked or member.name == CONSTRUCTOR):
                yield self._method(member)
            elif member.kind == "variable" and is_asked and owner.kind != "record":
                yield self._variable(member)

    def _holds_what_is_asked(self, declaration: Node) -> bool:
        return any(each.name in self._asked - {CONSTRUCTOR} for each in declaration.all("members"))

    def _type(self, declaration: Node) -> str:
        members = declaration.all("members")
        has_a_body = declaration.text.endswith("}")
        header = self._text(Span(declaration.start, body_span(declaration).start if has_a_body else declaration.end))
        constants = [each.name for each in members if _is_a_constant_of(declaration, each)]
        parts = [", ".join(constants) + ";"] * bool(constants) + list(self._declarations(declaration))
        body = textwrap.indent("\n\n".join(parts), "  ")
        return f"{re.sub(r'private va[lr] ', '', header)} {{\n{body}\n}}".replace("\n\n}", "\n}")

    def _method(self, method: Node) -> str:
        if (body := method.get("body")) is None:
            return self._text(method.span)
        header = self._text(Span(method.start, body.start)).removesuffix("=").strip()
        if self._is_kotlin and body.kind != "block" and not method.get("return_type"):
            header += self._inferred_type(method)
        first = body.all("statements")[:1] if method.name == CONSTRUCTOR else []
        delegation = [each.text for each in first if re.match(r"(this|super) ?\(", each.text)]
        statements = "\n".join([*delegation, _UNWRITTEN[self._language.name]])
        return f"{header} {{\n{textwrap.indent(statements, '  ')}\n}}"

    def _variable(self, variable: Node) -> str:
        ends = [each.start for each in variable.children if each.role in ("initializer", "accessors")]
        header = re.sub(r"\s*(=|\bby)?\s*;?$", "", self._text(Span(variable.start, min(ends, default=variable.end))))
        header = re.sub(r"\b(?:const|lateinit|final) ", "", header)
        if not self._is_kotlin:
            return f"{header};"
        header += "" if variable.get("type") else self._inferred_type(variable)
        is_abstract = "abstract" in variable.keywords or variable.is_in("interface")
        return header if is_abstract else f"{header} = {_UNWRITTEN['kotlin']}"

    def _inferred_type(self, member: Node) -> str:
        namesakes = (each for each in self._members if member.name in (each.name, each.property_name))
        fitting = (each.type for each in namesakes if len(each.parameters) == len(member.all("parameters")))
        shape = next(fitting, VOID)
        return "" if shape == VOID else f": {self._language.notation.type(shape)}"

    def _text(self, span: Span) -> str:
        """On one line, and without comments."""
        outside = [Span(0, span.start), Span(span.end, len(self._tree.text)), *filter(span.holds, self._tree.comments)]
        return " ".join(edited(self._tree.text, list(map(deletion, outside))).split())


def _is_primary(member: Node) -> bool:
    """Kotlin's primary constructor is part of its class's header."""
    is_a_constructor = member.tree.language == "kotlin" and member.name == CONSTRUCTOR
    return is_a_constructor and not member.get("body") and not member.get("delegation")


def _is_a_constant_of(owner: Node, member: Node) -> bool:
    is_bare = member.kind == "variable" and member.text.startswith(member.name)
    return member.kind == "enum_entry" or (owner.kind == "enum" and is_bare)
