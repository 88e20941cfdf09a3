"""What students start from in an IDE: code to fill in, the code that they are given, and a few public tests."""

import ast
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath

from mutators.syntax import TYPE_DECLARATIONS, deletion, edited
from questioner.engine.execution.recording import Trial
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.wording import STUB_COMMENT
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.suites.stubs import Stubs
from questioner.engine.suites.writing import UnitTests
from questioner.model.jobs import Starter
from questioner.model.languages import LanguageName, Source, language_of
from questioner.model.plan import SCRIPT

_MOST_TESTS = 20
_OWN_TESTS_OF_A_METHOD = 2
_MOST_STEPS_OF_OUR_OWN = 6
_AUTHOR_API = ("edu.illinois.cs.cs125.", "questioner.api", "jakarta.validation.")
_RUNS_A_SCRIPT = 'import runpy\n\n\ndef main():\n    runpy.run_module("{}", run_name="__main__")'


def starter_of(loaded: LoadedQuestion, language: LanguageName) -> Starter:
    question, writer = loaded.question, UnitTests(loaded, language)
    written = writer.of(_public_trials(loaded)[: 2 * _MOST_TESTS]).values()
    tests = [each for each in written if "assert" in each or "raises" in each][:_MOST_TESTS]
    given = {each.name: each.text for each in (*question.given_code, *question.tracks[language].supplied)}
    if language != "python":
        suffix = frontend_for(language).suffix
        code = {name: _without_our_annotations(loaded, Source(name, text)) for name, text in given.items()}
        code[f"{question.class_name}{suffix}"] = _jvm_code(loaded, language)
        return Starter(
            code=code,
            tests={f"PublicTest{suffix}": writer.file(tests)},
            declarations=Stubs(loaded.programs, language).file(),
        )
    module = question.slug.replace("-", "_").replace(".", "_")
    module = module if module.isidentifier() and f"{module}.py" not in given else "answer"
    imports = "".join(f"from {PurePath(name).stem} import *\n" for name in given)
    own = "\n\n".join(filter(None, [imports, question.tracks[language].starter or "# Write your program here.\n"]))
    is_script = question.interface.operations[0].member.name == SCRIPT
    header = _RUNS_A_SCRIPT.format(module) if is_script else f"{imports}from {module} import *"
    return Starter(
        code={**given, f"{module}.py": own},
        tests={f"test_{module}.py": writer.file(tests, header)},
        declarations=_python_declarations(loaded),
    )


def _public_trials(loaded: LoadedQuestion) -> list[Trial]:
    """The description's examples, and the calls of the author's public tests. Failing those, a few of the simplest."""
    question, oracle = loaded.question, loaded.space.oracle
    public = [question.plan[at] for at in question.examples]
    public += question.author_tests.public_cases if question.author_tests else ()
    if trials := oracle.record(list({case.steps: case for case in public}.values())).trials:
        return trials
    return [] if question.author_tests else list(_simplest(loaded))


def _simplest(loaded: LoadedQuestion) -> Iterator[Trial]:
    """For each method, some with different answers."""
    lengths = range(1, _MOST_STEPS_OF_OUR_OWN + 1)
    short = (each.cut(length) for each in loaded.space.plan.trials for length in lengths[: len(each.case.steps)])
    ordered = sorted(short, key=lambda each: (each.case.steps[-1].operation, each.weight))
    for _, trials in groupby(ordered, key=lambda each: each.case.steps[-1].operation):
        by_answer: dict[object, Trial] = {}
        for trial in trials:
            by_answer.setdefault(trial.seen[-1].answer, trial)
        yield from list(by_answer.values())[:_OWN_TESTS_OF_A_METHOD]


def _jvm_code(loaded: LoadedQuestion, language: LanguageName) -> str:
    question, track = loaded.question, loaded.question.tracks[language]
    template, ending = track.template, ";" * (language == "java")
    if not (template.before or track.starter):
        return Stubs(loaded.programs, language).file()
    starter = track.starter or f"{STUB_COMMENT}\n"
    if template.before:
        indent = " " * (4 if question.kind == "snippet" else 2)
        code = f"{template.before.strip()}\n{textwrap.indent(starter, indent)}{indent[2:]}{template.after}"
    elif question.kind == "method" and (holder := _holder_in(loaded, language)):
        code = f"{holder} {{\n{textwrap.indent(starter, '  ')}}}\n"
    else:
        code = starter
    imports = "".join(f"import {each}{ending}\n" for each in template.imports)
    return "\n".join(filter(None, [imports, code]))


def _holder_in(loaded: LoadedQuestion, language: LanguageName) -> str | None:
    """The header of the class that holds the solution's methods, unless they stand at the top level."""
    programs = loaded.programs
    tree = frontend_for(language).parse(programs.whole_source(language).text, programs.runtime.environment)
    own = (each for each in tree.root.all("members") if each.kind in TYPE_DECLARATIONS)
    holder = next((each for each in own if each.name == loaded.question.class_name), None)
    return f"{'public ' * (language == 'java')}{holder.kind} {holder.name}" if holder else None


def _without_our_annotations(loaded: LoadedQuestion, source: Source) -> str:
    tree = frontend_for(language_of(source.name) or "java").parse(source.text, loaded.programs.runtime.environment)
    imports = [each for each in tree.root.all("imports") if any(name in each.text for name in _AUTHOR_API)]
    known = {"Override", "Deprecated", "FunctionalInterface", "SuppressWarnings", "Suppress"}
    marks = (each for each in tree.find("annotation") if each["annotation_type"].name not in known)
    ours = [each for each in marks if imports and not each["annotation_type"].name.startswith("Jvm")]
    return edited(source.text, [deletion(each.span) for each in (*imports, *ours)]).strip() + "\n"


def _python_declarations(loaded: LoadedQuestion) -> str:
    """Of the functions and classes that are asked for. An author's starter may hold part of the solution."""
    interface = loaded.question.interface
    asked = {*loaded.programs.top_level_names, *interface.method_names, "__init__"}

    def stubs(body: list[ast.stmt]) -> list[ast.stmt]:
        kept = [each for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef) and each.name in asked]
        for each in kept:
            each.body = (isinstance(each, ast.ClassDef) and stubs(each.body)) or [ast.Expr(ast.Constant(...))]
        return list(kept)

    return ast.unparse(ast.Module(stubs(ast.parse(loaded.question.tracks["python"].solutions[0]).body), []))
