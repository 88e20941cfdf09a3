"""The stage that judges which library APIs a submission uses."""

from questioner.engine.grading.attempt import Compiled, Submission
from questioner.engine.grading.rejection import Rejection
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.wording import WHAT_IS_ALLOWED
from questioner.model.shapes import CONSTRUCTOR, Facts, LibraryUse

# What the language itself leans on. Using these is never a choice of library.
_BASICS = (
    "java.lang.", "java.io.PrintStream", "java.io.InputStream", "java.io.Serializable", "java.util.Iterator",
    "java.util.Objects", "java.util.function.", "java.util.NoSuchElementException", "kotlin.",
)  # fmt: skip
_READERS = ("java.io.", "java.nio.", "java.util.Scanner", "builtins", "csv", "os", "pathlib")
"""Where a question has input to read, one way to read it is as good as another."""
_COMPANIONS = {
    "java.util.Map": ("java.util.Map", "java.util.Set", "java.util.Collection"),
    "java.util.Set": ("java.util.Collection",),
    "java.util.List": ("java.util.Collection",),
}


def classes_used(facts: Facts) -> set[str]:
    return {use.top_level for use in facts.references if use.use != "bootstrap" and not use.owner.startswith(_BASICS)}


def check(submission: Compiled) -> None:
    facts = submission.program.facts
    if unsafe := submission.programs.refusal(facts.references, submission.language.name):
        raise unsafe_use(submission, unsafe)
    rules = submission.question.rules
    for use in facts.references:
        if use.use != "bootstrap" and rules.blacklist and use.owner.startswith(rules.blacklist):
            raise _forbidden(submission, use, "This question rules it out.")
    if rules.whitelist is not None or submission.question.bank.restrict_library:
        for use in unfamiliar(submission):
            raise _forbidden(submission, use, "This question is to be solved without it.")


def unfamiliar(submission: Compiled) -> list[LibraryUse]:
    """The first use of each class that neither the solutions nor the author's lists mention."""
    if submission.reference is None:
        return []
    question = submission.question
    known = {
        *submission.reference.library,
        *submission.programs.spec(submission.language.name).template.imports,
        *question.rules.imports,
    }
    known |= question.interface.class_names
    known |= {companion for name in known for companion in _COMPANIONS.get(name, ())}
    allowed = (*_BASICS, *submission.language.basic_packages, *(question.rules.whitelist or ()))
    if any(operation.reads_files or operation.reads_stdin for operation in question.interface.operations):
        allowed += _READERS
    first: dict[str, LibraryUse] = {}
    for use in submission.program.facts.references:
        if use.use != "bootstrap" and use.top_level not in known and not use.owner.startswith(allowed):
            first.setdefault(use.top_level, use)
    return list(first.values())


def unsafe_use(submission: Submission, use: LibraryUse) -> Rejection:
    return _forbidden(submission, use, WHAT_IS_ALLOWED)


def _forbidden(submission: Submission, use: LibraryUse, reason: str) -> Rejection:
    if use.use == "override":
        api = f"a {use.name} method"
    elif use.name == CONSTRUCTOR:
        as_a_class = use.model_copy(update={"use": "class", "name": "", "descriptor": ""})
        is_class_refused = submission.programs.runtime.refused([as_a_class], submission.language.name)
        api = use.owner if is_class_refused else f"this constructor of {use.owner}"
    elif submission.language.name == "python":
        api = f"{use.owner}.{use.name}".removeprefix("builtins.") if use.name else f"the module {use.owner}"
    else:
        api = f"{simple_name(use.owner)}.{use.name} ({use.owner})" if use.name else use.owner
    place = submission.assembly.place(use.file, use.line)
    message = f"Your code uses {api}{f' on {place}' if place else ''}, which is not allowed. {reason}"
    return Rejection("forbidden", message, line=place and place.line)
