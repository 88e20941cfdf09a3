"""What is legal in a config, but surely not what its author meant."""

import re
from collections.abc import Collection, Iterator, Sequence

from questioner.homework.config import Output, Test
from questioner.homework.loading import Homework
from questioner.homework.locations import ARTIFACT, TEST
from questioner.homework.matching import ComparisonTimeout, matches_pattern, matches_text
from questioner.homework.programs import missing_programs
from questioner.homework.sandbox.safe_reading import stat_within
from questioner.homework.sandbox.settings import Sandbox

_POSIX_CLASS = re.compile(r"\[:[a-z]+:\]")
_UNLIKE_OUTPUTS = (b"", b"\x01", b"a 1\n\n.")
_SUSPECT_TIMEOUT = 1000
Warnings = Iterator[tuple[str, str]]


def warnings_about(homework: Homework, sandbox: Sandbox | None = None) -> Warnings:
    """Each with its path in the config."""
    config = homework.config
    categories = {name for suite in config.suites.values() for name in suite}
    tests = {name for _, name, _ in config.tests()}
    for suite, members in config.suites.items():
        for title, category in members.items():
            path = f"suites.{suite}.{title}"
            yield from _dependencies(path, title, category.dependancies, list(members), categories, "suite")
            for name, test in category.tests.items():
                here = f"{path}.tests.{name}"
                yield from _dependencies(here, name, test.dependancies, list(category.tests), tests, "category")
    preserved: set[str] = set()
    for path, name, test in config.tests():
        messages = [*_about_files(homework, name, test, preserved), *_about_fields(test)]
        for program in missing_programs(homework, name, test, sandbox or Sandbox()):
            messages.append(
                f"the sandbox cannot run {program}, so nobody would get a score. Check its name and its execute bit, "
                "install it under /usr, or name its folder with --toolchain"
            )
        yield from ((path, message) for message in messages)
        preserved |= {output.preserve for output in test.output if output.preserve}


def _dependencies(
    path: str, name: str, needs: Sequence[str], siblings: list[str], everywhere: Collection[str], parent: str
) -> Warnings:
    for need in needs:
        if need not in siblings[: siblings.index(name)]:
            place = "does not come earlier" if need in siblings else f"is in another {parent}"
            yield (
                f"{path}.dependancies",
                f"{need} {place if need in everywhere else 'does not exist'}, so this never runs",
            )


def _about_files(homework: Homework, name: str, test: Test, preserved: Collection[str]) -> Iterator[str]:
    references = homework.references[name]
    files = sorted(references.inputs | references.expected)
    artifacts = [path for mount, path in files if mount == ARTIFACT]
    artifacts += [artifact for word in test.cmd or () for artifact in re.findall(r"/artifact/([\w-]+)", word)]
    for artifact in artifacts:
        if artifact not in preserved:
            yield f"no earlier test preserves the artifact {artifact}"
    for mount, path in files:
        if mount == TEST and stat_within(homework.tests, TEST, path) is None:
            yield f"there is no file tests/{path}"
    for mount, path in sorted(references.expected):
        status = stat_within(homework.tests, TEST, path) if mount == TEST else None
        if status and status.st_size == 0 and all(output.sensitivity != "exact" for output in test.output):
            yield f"tests/{path} is empty, so every output contains it"
    for location in sorted(references.expected & references.arguments):
        if location.mount in (TEST, ARTIFACT):
            yield f"its cmd names {location}, so the program can read the output that is expected of it"


def _about_fields(test: Test) -> Iterator[str]:
    if test.cmd == []:
        yield "its cmd is empty, so it always fails"
    if (test.constraints.timeout or 0) >= _SUSPECT_TIMEOUT:
        yield f"its timeout is {test.constraints.timeout} seconds, not milliseconds"
    for output in test.output:
        if _always_matches(output):
            yield f"every output matches what it expects of {output.label}"
        if output.compare and (found := _POSIX_CLASS.search(output.compare.regex or "")):
            yield f"Python's re has no class {found[0]}, and takes it as single characters. Use a range such as a-z"


def _always_matches(output: Output) -> bool:
    compare, sensitivity = output.compare, output.sensitivity
    if compare is None or compare.file_path is not None:
        return False
    try:
        if compare.regex is not None:
            return all(matches_pattern(sample, compare.regex, sensitivity) for sample in _UNLIKE_OUTPUTS)
        return all(matches_text(sample, (compare.raw or "").encode(), sensitivity) for sample in _UNLIKE_OUTPUTS)
    except ComparisonTimeout:
        return False
