"""What is legal in a config, but surely not what its author meant."""

import re
from collections.abc import Collection, Iterator, Sequence

from questioner.homework.config import Output, Test
from questioner.homework.loading import Homework
from questioner.homework.matching import Overdue, matches

_SUSPECT_TIMEOUT = 1000
Warnings = Iterator[tuple[str, str]]


def warnings_about(homework: Homework) -> Warnings:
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
    for path, _, test in config.tests():
        yield from ((path, message) for message in _about_test(test, preserved, homework))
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


def _about_test(test: Test, preserved: Collection[str], homework: Homework) -> Iterator[str]:
    paths = [each.file_path for each in (*test.input, *(o.compare for o in test.output)) if each and each.file_path]
    artifacts = [path[1:] for path in paths if path.startswith("@")]
    artifacts += [name for word in test.cmd or () for name in re.findall(r"/artifact/([\w-]+)", word)]
    yield from (f"no earlier test preserves the artifact {name}" for name in artifacts if name not in preserved)
    for name in (path.removeprefix("test://") for path in paths if path.startswith("test://")):
        if not (homework.tests / name.lstrip("/")).is_file():
            yield f"there is no file tests/{name}"
    if test.cmd == []:
        yield "its cmd is empty, so it always fails"
    if (test.constraints.timeout or 0) >= _SUSPECT_TIMEOUT:
        yield f"its timeout is {test.constraints.timeout} seconds, not milliseconds"
    yield from (
        f"every output matches what it expects of {each.label}" for each in test.output if _always_matches(each)
    )


def _always_matches(output: Output) -> bool:
    compare = output.compare
    if compare is None or compare.file_path is not None:
        return False
    expected = None if compare.raw is None else compare.raw.encode()
    try:
        return all(
            matches(sample, expected, compare.regex, output.sensitivity) for sample in (b"", b"\x01", b"a 1\n\n.")
        )
    except Overdue:
        return False
