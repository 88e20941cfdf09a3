"""How much of a result counts, where the JDK's own contract for a method promises less than the very number."""

import re
from collections.abc import Collection, Sequence

from questioner.engine.description.sentences import sentences_of
from questioner.model.operations import Operation
from questioner.model.plan import Result

_ORDERINGS = {("compareTo", 1): "java.lang.Comparable", ("compare", 2): "java.util.Comparator"}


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
