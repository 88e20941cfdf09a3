"""What to tell an author whose question needs a generator or a waiver."""

import textwrap
from collections.abc import Sequence

from mutators.syntax import Edit, SyntaxTree, edited
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.inputs.value_types.base import NoValueType
from questioner.engine.languages.notation import simple_name
from questioner.model.interface import GROUPS
from questioner.model.operations import Operation
from questioner.model.results import Waiver
from questioner.model.shapes import CONSTRUCTOR, TypeShape

_MOST_DIFF_LINES = 12


def diff(tree: SyntaxTree, edit: Edit) -> str:
    lines = tree.lines_of(edit.span)
    before, after = (
        text.split("\n")[lines.start - 1 : lines.stop - 1] for text in (tree.text, edited(tree.text, [edit]))
    )
    while len(before) > 1 and before[0] == after[0]:
        before, after = before[1:], after[1:]
    margin = min(len(line) - len(line.lstrip()) for line in before if line.strip())
    shown = []
    for sign, side in (("-", before), ("+", after)):
        kept = [f"{sign} {line.removeprefix(' ' * margin).rstrip()}" for line in side if line.strip()]
        shown += kept[:_MOST_DIFF_LINES]
        if len(kept) > _MOST_DIFF_LINES:
            shown.append(f"{sign} ...")
    return textwrap.indent("\n".join(shown), "    ")


def for_survivor(draft: Draft, wrong: WrongProgram) -> str:
    assert wrong.mutation and wrong.tree
    mutation, line = wrong.mutation, wrong.file.locate(wrong.mutation.line)[1]
    place = f"put above line {line}" if waiver_for(wrong).above else f"end line {line} with"
    return (
        f"No input was found that tells this mutant ({mutation.mutator}) from the solution:\n"
        f"{diff(wrong.tree, mutation.edit)}\n"
        f"It agreed on {wrong.calls_survived:,} calls. {f'{wrong.doubt} {wrong.obstacle}'.strip()}\n"
        "If the solution does not need that code, delete it.\n"
        f"If the mutant behaves the same on every input, {place} this comment, or run `questioner review`:\n"
        f"    {draft.terms.comment} mutate-disable-{mutation.mutator}\n"
        f"If it does not, {for_missing_input(draft, mutation.line)}"
    )


def waiver_for(wrong: WrongProgram) -> Waiver:
    assert wrong.mutation and wrong.tree
    tree, line = wrong.tree, wrong.mutation.line
    spans = [*tree.comments, *(node.span for node in tree.find("string_literal"))]
    is_cut = any(line in tree.lines_of(span)[:-1] for span in spans)
    return Waiver(name=f"mutate-disable-{wrong.mutation.mutator}", line=line, above=is_cut)


def for_missing_input(draft: Draft, line: int) -> str:
    operations = [each for each in draft.question.interface.operations if _takes_input(each) and not each.is_given]
    if not operations:
        return "add a method that reveals the difference. No method takes an input that you could supply."
    operation = _nearest(operations, line)
    if draft.question.platform == "python" and (operation.needs_receiver or operation.reads_stdin):
        return "make the value that shows it a constant of the solution, or draw it from a Hypothesis strategy."
    if draft.question.platform == "python":
        example = draft.control.language.skeletons.fixed_parameters(operation.shape.name, operation)
        return f"put an example that shows it in the description:\n    {example}"
    if not operation.parameters:
        kind = "SystemIn" if operation.reads_stdin else "JenisolFileSystem"
        return f"add an input that shows it to an @EdgeType array of {kind}."
    if operation.domain.fixed is not None:
        return "add an input that shows it to your @FixedParameters."
    if len(operation.parameters) >= len(GROUPS):
        return "add an @EdgeType array with the values that show it. @FixedParameters holds at most four."
    name = draft.question.class_name if operation.shape.name == CONSTRUCTOR else operation.shape.name
    skeleton = draft.control.language.skeletons.fixed_parameters(name, operation)
    return f"supply an input that shows it:\n{textwrap.indent(skeleton, '    ')}"


def _takes_input(operation: Operation) -> bool:
    return bool(operation.parameters) or operation.reads_stdin or operation.reads_files


def _nearest(operations: Sequence[Operation], line: int) -> Operation:
    """The one whose code most likely holds the line. A method's own line is that of its first statement."""
    above = [operation for operation in operations if operation.shape.line <= line + 1]
    return max(above, key=lambda operation: operation.shape.line, default=operations[0])


def for_several_answers(draft: Draft, operation: Operation) -> str:
    skeleton = draft.control.language.skeletons.check(operation)
    return f"Add a check that accepts every right answer:\n{textwrap.indent(skeleton, '    ')}"


def for_a_random_object(draft: Draft, observer: Operation) -> str:
    """The check that is shown takes the object as its result."""
    owner = draft.question.interface.owner_of(observer)
    shape = observer.shape.model_copy(update={"name": simple_name(owner.name), "type": owner})
    on_the_object = observer.model_copy(update={"shape": shape}).with_comparison(checks_object=True)
    skeleton = draft.control.language.skeletons.check(on_the_object)
    return (
        f"Is the object's state random? Add a check that says whether an object is sound:\n"
        f"{textwrap.indent(skeleton, '    ')}\nIs only this call random? {for_several_answers(draft, observer)}"
    )


def for_missing_generator(draft: Draft, missing: NoValueType) -> str:
    language = draft.control.language
    shape: TypeShape = missing.shape
    return (
        f"Questioner cannot make values of type {language.notation.type(shape)} by itself. Add a generator:\n"
        f"{textwrap.indent(language.skeletons.random_type(shape), '    ')}"
    )


def for_a_costly_solution(draft: Draft) -> str:
    if draft.question.interface.has_static_state:
        cause = "It has static state, so it is loaded afresh for each test. Keep that state in an object if you can."
    else:
        cause = "Its calls run too many lines. Limit its inputs in the description, as in `n <= 20`, or make it faster."
    return (
        f"The solution costs too much to test on generated inputs. {cause} "
        f"You can also list a few inputs with {draft.terms.own_inputs}, or put your own tests beside it."
    )
