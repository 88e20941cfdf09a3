"""Stops a Java solution whose answers depend on `==` between strings or boxed numbers, as no right answer's would."""

import re
from collections.abc import Sequence

from mutators.syntax import Edit, Node, edited
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.execution.replay import Runnable
from questioner.model.languages import Source

_VALUE_CLASSES = {f"java.lang.{name}" for name in ("String", "Short", "Integer", "Long", "Float", "Double")}
_SPEAKS_OF_IDENTITY = re.compile(r"(?i)same (?:\w+ )?(?:object|instance)|\breferences?\b|identity")


def require_comparison_by_value(draft: Draft, mutants: Sequence[WrongProgram]) -> None:
    """A mutant has the solution's tree with its types."""
    model = next((each for each in mutants if each.file is draft.control), None)
    if not (model and model.tree and model.original) or _SPEAKS_OF_IDENTITY.search(draft.control.description):
        return
    for test in filter(_compares_references, model.tree.find("binary")):
        by_value = f"{'!' * (test.name == '!=')}java.util.Objects.equals({test['left'].text}, {test['right'].text})"
        source = Source(model.file.name, edited(model.tree.text, [Edit(test.span, by_value)]))
        corrected = Runnable(draft.programs.runtime.compile_variant(model.original, [source]), model.runnable.binding)
        for mismatch in corrected.replay(draft.space.plan, "FIRST").mismatches:
            trial = draft.space.plan.up_to(mismatch)
            message = (
                f"`{test.text}` asks whether these are one object, and not whether they are equal. That changes what "
                f"the solution does here:\n{draft.transcript(trial.case.steps, trial.seen).listing()}\n"
                "Use `equals`, or say in the description that they must be the same object."
            )
            raise draft.control.problem("identity", message, test)


def _compares_references(test: Node) -> bool:
    is_java = test.tree.language == "java"
    return is_java and test.name in ("==", "!=") and all(each.type in _VALUE_CLASSES for each in test.children)
