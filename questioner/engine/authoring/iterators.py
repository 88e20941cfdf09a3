"""The uses of an object's iterator that a single pass over it does not try."""

import re
from collections.abc import Iterator

from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.description.sentences import sentences_of
from questioner.model.operations import Operation


def is_an_iterator(operation: Operation) -> bool:
    shape = operation.shape
    is_javas = (shape.name, shape.type.name) == ("iterator", "java.util.Iterator")
    return operation.role in ("instance", "shared") and not shape.parameters and (is_javas or shape.name == "__iter__")


def uses_of_an_iterator(operation: Operation, control: SourceFile) -> Iterator[Operation]:
    """Each is an operation of its own, so that a failure shows what the caller did."""
    if is_an_iterator(operation) and not operation.comparison.has_own_judge:
        if operation.needs_receiver:
            yield operation.with_comparison(result="NESTED")
        if _asks_for_removal(control) and operation.shape.name == "iterator":
            yield operation.with_comparison(result="REMOVAL")


def _asks_for_removal(control: SourceFile) -> bool:
    """The solution's iterator may have a `remove` that only refuses, which needs no mention."""
    own = [each for each in control.tree.find("method") if each.name == "remove" and not each.get("parameters")]
    about = [each.text for each in sentences_of(control.description) if re.search(r"(?i)remov", each.text)]
    is_in_an_iterator = any(it.name == "hasNext" for each in own if each.parent for it in each.parent.all("members"))
    only_refuses = any(any(each.walk("throw")) and not any(each.walk("if")) for each in own)
    return (is_in_an_iterator and bool(about or only_refuses)) or any(
        re.search(r"(?i)iterator", each) for each in about
    )
