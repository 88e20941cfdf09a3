"""Writes cases as unit tests that a person can read, and run without Questioner."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from questioner.engine.comparison.wording import pieces_between
from questioner.engine.execution.recording import Trial
from questioner.engine.feedback.transcript import Transcript
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.submission import Unparsable, WrongShape
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.suites.author_suite import Miscompiled, compile_tests
from questioner.engine.suites.spelling import SPELLINGS
from questioner.model.languages import LanguageName, Source
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.plan import SCRIPT, Case, Member, Step
from questioner.model.shapes import CONSTRUCTOR, VOID, TypeShape
from questioner.model.values import CONTAINERS, FLOATING, NUMBERS, Value, string

_WRITABLE = {*NUMBERS, *CONTAINERS, "null", "boolean", "char", "string", "entry", "enum", "tuple", "record", "field"}
_LONGEST_TEST = 3000
_TOLERANCE = 1e-6


class UnitTests:
    def __init__(self, loaded: LoadedQuestion, language: LanguageName) -> None:
        self._loaded, self._question = loaded, loaded.question
        self._language, self._spelling = frontend_for(language), SPELLINGS[language]
        solution = loaded.programs.whole_solution(language)
        self._members = solution.binding.operations

    def of(self, trials: Sequence[Trial]) -> dict[Case, str]:
        """Those that can be written as a test which passes on the solution."""
        counts, bodies, written = Counter[str](), set[str](), {}
        for trial in trials:
            subject = self._question.interface.operations[trial.case.steps[-1].operation].name.strip("_<>")
            if (body := self._body(trial)) and body not in bodies:
                bodies.add(body)
                counts[subject] += 1
                name = f"{subject[0].lower()}{subject[1:]}{'_' * (self._language.name == 'python')}{counts[subject]}"
                written[trial.case] = self._spelling.test.format(name=name, body=body)
        sound = self._sound(list(written.values()))
        return {case: test for case, test in written.items() if test in sound}

    def file(self, tests: Sequence[str], imports: str = "") -> str:
        """`imports` are what a Python file needs for the code that it tests."""
        spelling, is_python = self._spelling, self._language.name == "python"
        members = [*tests, *[spelling.printing] * any("printed(" in each for each in tests)]
        body = ("\n\n\n" if is_python else "\n\n").join(members)
        suite = spelling.suite.format(tests=body if is_python else textwrap.indent(body, spelling.indent))
        supplied = self._question.tracks[self._language.name].template.imports
        own = "".join(f"\nimport {each}{spelling.ending}" for each in supplied if not each.startswith("java.util."))
        header = spelling.imports + own + f"\n\n{imports}" * bool(imports)
        return f"{header}\n\n" + "\n" * is_python + f"{suite}\n"

    def _sound(self, tests: Sequence[str]) -> list[str]:
        """All are tried at once, and then in halves."""
        if not tests:
            return []
        with suppress(Unparsable, WrongShape, Miscompiled):
            source = Source(f"test_public{self._language.suffix}", self.file(tests))
            compiled = compile_tests(self._loaded, self._language.name, [source])
            if compiled.run(compiled.solution, "FIRST").failure is None:
                return list(tests)
        half = len(tests) // 2
        return [*self._sound(tests[:half]), *self._sound(tests[half:])] if half else []

    def _body(self, trial: Trial) -> str | None:
        transcript = Transcript(self._question, self._language.notation, trial.case.steps, trial.seen)
        if any(step.disturbs or step.files for step in transcript.steps):
            return None
        steps = enumerate(zip(transcript.steps, trial.seen, strict=True))
        lines = [
            line for at, (step, seen) in steps for line in self._lines(step, seen, transcript.names, str(at or ""))
        ]
        body = "\n".join(each + self._spelling.ending for each in lines)
        return None if len(body) > _LONGEST_TEST else textwrap.indent(body, self._spelling.indent)

    def _lines(self, step: Step, seen: Observation, names: dict[int, str], suffix: str) -> Iterator[str]:
        interface, notation, spelling = self._question.interface, self._language.notation, self._spelling
        operation = interface.operations[step.operation]
        pairs = list(zip(step.arguments, operation.parameters, strict=True))
        arguments = [self._argument(value, shape, names) for value, shape in pairs]
        changed = [at for at in self._changed(operation, seen) if _is_writable(seen.arguments_after[at])]
        for at in changed:
            variable = f"{operation.parameter_names[at]}{suffix}"
            yield notation.binding(variable, operation.parameters[at], arguments[at])
            arguments[at] = variable
        call = self._call(step, operation, arguments, names)
        if seen.thrown:
            yield spelling.throws.format(type=simple_name(seen.thrown.type), call=call)
        elif step.makes in names and (made := interface.made_by(operation)):
            yield notation.binding(names[step.makes or 0], made.type, call)
        elif step.stdin or (seen.stdout and operation.comparison.compares_output):
            yield from self._about_output(call, step, seen, operation, f"output{suffix}")
        elif operation.shape.type != VOID and _is_fixed(operation) and seen.returned and _is_writable(seen.returned):
            yield self._equality(seen.returned, call, operation.shape.type)
        else:
            yield call
        yield from (self._equality(seen.arguments_after[at], arguments[at], pairs[at][1]) for at in changed)

    def _changed(self, operation: Operation, seen: Observation) -> list[int]:
        pairs = enumerate(zip(seen.arguments, seen.arguments_after, strict=False))
        changed = (at for at, (before, after) in pairs if before != after and not seen.thrown)
        return [at for at in changed if at not in operation.comparison.ignored_arguments and _is_fixed(operation)]

    def _argument(self, value: Value, shape: TypeShape, names: dict[int, str]) -> str:
        """A collection is one that an answer may change."""
        text = self._language.notation.value(value, names)
        if value.kind not in ("list", "set", "map") or self._language.name == "python":
            return text
        return f"new {value.text}<>({text})" if self._language.name == "java" else f"mutable{text[0].upper()}{text[1:]}"

    def _call(self, step: Step, operation: Operation, arguments: Sequence[str], names: dict[int, str]) -> str:
        owner = simple_name(self._question.interface.owner_of(operation).name)
        if operation.member.name == SCRIPT:
            return "main()"
        member = self._members[step.operation]
        assert member
        receiver = self._holder_of(member) if step.receiver is None else names.get(step.receiver)
        if member.descriptor == "()V" and operation.shape.is_main:
            arguments = ()
        return self._language.notation.call(operation, owner, receiver, arguments)

    def _holder_of(self, member: Member) -> str | None:
        """What a function that needs no particular object is called on."""
        home = member.owner.removesuffix("$Companion").replace("$", ".")
        if member.holder and member.holder.name == CONSTRUCTOR:
            return f"new {home}()" if self._language.name == "java" else f"{home}()"
        is_top_level = self._language.name == "kotlin" and member.holder is None and home == "SolutionKt"
        return None if is_top_level or member.name == CONSTRUCTOR else home

    def _equality(self, expected: Value, actual: str, shape: TypeShape) -> str:
        spelling, text = self._spelling, self._language.notation.value(expected, {})
        if self._language.name == "java" and expected.kind in (*NUMBERS, "char", "boolean") and not shape.is_primitive:
            actual = f"({expected.kind}) {actual}"  # Or two of JUnit's overloads would fit.
        if expected.kind in FLOATING:
            tolerance = f"{_TOLERANCE * max(1, abs(expected.real)):.0e}" + "f" * (expected.kind == "float")
            return spelling.close.format(expected=text, actual=actual, tolerance=tolerance)
        return (spelling.equal_arrays if expected.kind == "array" else spelling.equal).format(
            expected=text, actual=actual
        )

    def _about_output(self, call: str, step: Step, seen: Observation, operation: Operation, name: str) -> Iterator[str]:
        """Wording that the description does not show is not demanded here either."""
        notation, spelling, wording = self._language.notation, self._spelling, self._question.interface.wording
        typed = "".join(f"{line.text}\n" for line in step.stdin.items) if step.stdin else ""
        printed = spelling.printed.format(typed=notation.value(string(typed), {}), call=call)
        yield notation.binding(name, TypeShape("class", "java.lang.String"), printed)
        text = "\n".join(line.rstrip() for line in seen.stdout.rstrip().split("\n"))
        if operation.comparison.has_own_judge:
            return
        if not (step.stdin or operation.comparison.is_unordered or (wording and wording.unshown)):
            yield spelling.equal.format(expected=notation.value(string(text), {}), actual=name)
            return
        turns = [*seen.turns, seen.stdout[sum(map(len, seen.turns)) :]]
        pieces = (piece for turn in turns for piece in pieces_between(turn, wording.unshown if wording else ()))
        yield from (
            spelling.holds.format(expected=notation.value(string(it), {}), actual=name) for it in dict.fromkeys(pieces)
        )


def _is_fixed(operation: Operation) -> bool:
    """Whether the solution's answer is the only right one."""
    comparison = operation.comparison
    return comparison.result == "VALUE" and not (comparison.has_own_judge or comparison.is_unordered)


def _is_writable(value: Value) -> bool:
    return all(each.kind in _WRITABLE for each in value.walk())
