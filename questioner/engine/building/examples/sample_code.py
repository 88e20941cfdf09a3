"""Runs sample code, and holds it to the output that is shown after it, or to the results in its comments."""

import doctest
import re
from collections.abc import Sequence

from mutators.syntax import Node
from questioner.engine.building.draft import Draft
from questioner.engine.building.examples import shown_text
from questioner.engine.building.examples.interpreter import Interpreter, Threw
from questioner.engine.building.sample_outcome import CannotRun, Outcome
from questioner.engine.description.displays import Display
from questioner.engine.inputs.plain_values import Plain

_AS_A_PROGRAM = {
    "java": ("class Sample {{ void main() {{\n{}\n}} }}", "class Sample {{\n{}\n}}", "{}"),
    "kotlin": ("{}", "fun main() {{\n{}\n}}"),
    "python": ("{}",),
}
"""Statements, a `main` method or a whole file."""
_LITERAL = r"""-?\d+(?:\.\d+)?|(?i:true|false|null)|None|"[^"]*"|'[^']*'|\[.*\]"""
_RESULT = re.compile(rf"(?:(?:should )?(?:returns?|is|gives?|->|=+>?):? *)?(?P<literal>{_LITERAL})\.?")
_PRINTS = re.compile(r"(?i)(?:should )?(?:prints?|outputs?):? +(?P<text>.+)")
_GAP_IN_A_TEMPLATE = re.compile(r"(?i)\b(?:here|todo)\b")
_THROWS = re.compile(r"(?i)throw|raise|error|exception")


def statements_in(code: str, draft: Draft) -> list[Node]:
    """There are none unless it uses the question's operations, as a template or an aside does not."""
    language = draft.control.language
    if language.name == "python" and code.startswith(">>>"):
        code = "".join(map(_with_its_result, doctest.DocTestParser().get_examples(code)))
    names = {each.name for each in draft.question.interface.operations} - {"main", "toString", "equals"}
    for form in _AS_A_PROGRAM[language.name] if names & set(re.findall(r"\w+", code)) else ():
        tree = language.parse(form.format(code), draft.programs.runtime.environment)
        mains = [each for each in tree.find("method") if each.name == "main" and each.get("body")]
        if not tree.faults and (mains or language.name == "python"):
            statements = mains[-1]["body"].all("statements") if mains else tree.root.all("members")
            is_a_use = all(each.kind not in ("method", "class", "return") for each in statements)
            used = {each.name for statement in statements for each in statement.walk("identifier", "select")}
            return statements if is_a_use and used & names and not _ends_in_a_gap(statements) else []
    return []


def _ends_in_a_gap(statements: Sequence[Node]) -> bool:
    """A template stops at a comment, where the student's code goes."""
    last = statements[-1]
    later = (each for each in last.tree.comments if last.tree.line_of(each.start) > last.tree.line_of(last.end - 1))
    return any(_GAP_IN_A_TEMPLATE.search(last.tree.text_of(each)) for each in later)


def _with_its_result(example: doctest.Example) -> str:
    wanted = "raises" if example.exc_msg else example.want.strip()
    return f"{example.source.rstrip()}  # {wanted}\n" if wanted and "\n" not in wanted else example.source


def outcome_of(statements: Sequence[Node], code: Display, output: Display | None, draft: Draft) -> Outcome:
    """Raises CannotRun."""
    interpreter, difference, value = Interpreter(draft), None, None
    for statement in statements:
        comment, before = _comment_after(statement), len(interpreter.printed)
        try:
            value = interpreter.run(statement)
        except Threw:
            if _THROWS.search(comment) or (output and _THROWS.search(output.text)):
                return Outcome(code, interpreter.case, shows_output=False)
            return Outcome(code, interpreter.case, (f"that `{statement.text}` works", "an exception"))
        except CannotRun:
            # A loop that never ends with this solution has by now printed more than is shown.
            if not (output and output.kind == "output" and shown_text.has_more_lines(interpreter.printed, output.text)):
                raise
            return Outcome(code, interpreter.case, ("an end", "more lines"))
        difference = difference or _against_a_comment(comment, value, interpreter.printed[before:], interpreter)
    if not interpreter.steps:
        raise CannotRun("it calls nothing that students write")
    printed = interpreter.printed or ("" if value is None else interpreter.text_of(value))  # As a console shows it.
    if not output or not (output.kind == "output" or shown_text.resembles(output.text, printed)):
        return Outcome(code, interpreter.case, difference, shows_output=False)
    if shown_text.agrees(output.text, printed) or _is_only_copied_badly(output.text, interpreter):
        return Outcome(code, interpreter.case, difference)
    if leeway := shown_text.leeway_for(output.text, printed, draft.control.description):
        return Outcome(code, interpreter.case, difference, leeway=leeway)
    return Outcome(
        code, interpreter.case, shown_text.first_difference(output.text, printed.replace(shown_text.GAP, "..."))
    )


def _is_only_copied_badly(shown: str, interpreter: Interpreter) -> bool:
    """The sample's own words may differ in the output, but no line of the solution's may hide behind them."""
    hides_lines = shown_text.has_more_lines(shown, interpreter.printed)
    return shown_text.agrees(shown, interpreter.printed_by_the_solution) and not hides_lines


def _comment_after(statement: Node) -> str:
    tree = statement.tree
    line = tree.line_of(statement.end - 1)
    spans = (each for each in tree.comments if each.start >= statement.end and tree.line_of(each.start) == line)
    is_last = not any(each.start >= statement.end and each.line == line for each in tree.nodes)
    return next((tree.text_of(each).lstrip("/#").strip() for each in spans if is_last), "")


def _against_a_comment(comment: str, value: Plain, printed: str, interpreter: Interpreter) -> tuple[str, str] | None:
    """A comment counts only if it is plainly a result."""
    result, prints = _RESULT.fullmatch(comment), _PRINTS.fullmatch(comment)
    if result and (printed or value is not None):
        wanted, found = result["literal"], printed.strip() or interpreter.text_of(value)
    elif prints and printed and shown_text.resembles(prints["text"], printed):
        wanted, found = prints["text"], printed.strip()
    else:
        return None
    return None if shown_text.GAP in found or _says_the_same(wanted, found) else (f"`{wanted}`", f"`{found}`")


def _says_the_same(comment: str, text: str) -> bool:
    """A comment may round a number, and is careless of quotes and spaces."""
    if re.fullmatch(r"-?\d+(?:\.\d+)?", comment) and re.fullmatch(r"-?\d+(?:\.\d+)?", text):
        return abs(float(comment) - float(text)) < 10.0 ** -(len(comment.partition(".")[2]) or 6)
    wanted, found = (re.sub(r"""[\s"'`]""", "", each).rstrip(".") for each in (comment, text))
    return wanted == found or (wanted.lower() == found.lower() and found.lower() in ("true", "false"))
