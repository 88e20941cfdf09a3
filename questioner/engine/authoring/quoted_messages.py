"""Finds the messages of exceptions that a question promises."""

import re

from mutators.nodes import is_message
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.description.markup import plain_text

_QUOTATION = re.compile(r"""`[^`]+`|"[^"]+"|(?<!\w)'[^']+'(?!\w)|\u201c[^\u201d]+\u201d""")


def quoted_messages(file: SourceFile) -> tuple[str, ...]:
    """The parts of exceptions' messages that the description has in quotes."""
    description = " ".join(plain_text(file.description).split())
    quotations = [each[1:-1].strip('"') for each in _QUOTATION.findall(description)]
    messages = [node for node in file.tree.nodes if is_message(node)]
    parts = [
        node.name or node.text
        for message in messages
        for node in message.walk("string_literal", "text")
        if bool(node.name) == (node.kind == "string_literal")
    ]
    is_about_messages = re.search(r"(?i)message|saying|with the text", description)
    quoted = (
        part
        for part in parts
        if re.search("[A-Za-z]{3}", part)
        if any(part in each if " " in part else part == each and is_about_messages for each in quotations)
    )
    return tuple(dict.fromkeys(quoted))
