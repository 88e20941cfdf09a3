"""Reads how much of the solution's behaviour the question promises, where that is less or more than its result."""

import re
from collections.abc import Collection, Sequence

from mutators.nodes import is_message
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.description.text import plain_text, sentences_of
from questioner.model.operations import Operation
from questioner.model.plan import Output, Result

_ORDERINGS = {("compareTo", 1): "java.lang.Comparable", ("compare", 2): "java.util.Comparator"}
_QUOTATION = re.compile(r"""`[^`]+`|"[^"]+"|(?<!\w)'[^']+'(?!\w)|\u201c[^\u201d]+\u201d""")


def result_of(
    operation: Operation, supertypes: Collection[str], all_of: Sequence[Operation], description: str
) -> Result:
    """A description that spells out the very numbers overrides the contract."""
    shape = operation.shape
    if shape.type.name != "int" or operation.comparison.has_own_judge:
        return "VALUE"
    if _ORDERINGS.get((shape.name, len(shape.parameters))) in supertypes:
        return "VALUE" if _says(description, r"compar(?:e|eTo|ator)\b.*(?<![\w)])-1\b") else "SIGN"
    has_equals = any(each.shape.name == "equals" for each in all_of)
    if (shape.name, shape.parameters) == ("hashCode", ()) and has_equals:
        return "VALUE" if _says(description, r"hashCode.*(?:\d ?\*|\* ?\d|Objects\.hash\(|\bsum of)") else "HASH"
    return "VALUE"


def _says(description: str, pattern: str) -> bool:
    return any(re.search(pattern, sentence.text, re.IGNORECASE) for sentence in sentences_of(description))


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


def output_of(authored: QuestionFiles, operations: Sequence[Operation]) -> Output:
    """So far, only `strictOutput` has made an operation compare its output."""
    if authored.settings.lenient_output:
        return "LENIENT"
    return "EXACT" if any(each.comparison.compares_output for each in operations) else "TRIMMED"
