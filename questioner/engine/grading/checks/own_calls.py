"""Follows the calls between a program's own methods, by name, so a rule on one method can cover its helpers."""

from collections.abc import Collection

from mutators.syntax import Node
from questioner.engine.languages.submission import Assembly


class OwnCalls:
    def __init__(self, code: Assembly) -> None:
        self._methods = list(code.walk("method"))

    def with_helpers(self, names: Collection[str], asked: Collection[str]) -> list[Node]:
        """The other methods that are `asked` for are no helpers, since they have rules of their own."""
        found = [each for each in self._methods if each.name in names]
        for method in found:
            called = {each["callee"].name for each in method.walk("call") if _is_on_itself(each["callee"])}
            found += [each for each in self._methods if each.name in called - {*asked} and each not in found]
        return found

    def may_recurse(self, name: str) -> bool:
        """Whether the method could lead to one that calls itself. One that cannot be found is not held against it."""
        roots = [each for each in self._methods if each.name == name]
        return not roots or any(each in self._reached_from([each]) for each in self._reached_from(roots))

    def _reached_from(self, roots: list[Node]) -> list[Node]:
        reached: list[Node] = []
        for method in (pending := list(roots)):
            named = {each["callee"].name for each in method.walk("call")}
            named |= {each.name for each in method.walk("member_reference")}
            named |= {each.name for each in method.walk("identifier") if each.role == "arguments"}
            more = [each for each in self._methods if each.name in named and each not in reached]
            reached += more
            pending += more
        return reached


def _is_on_itself(callee: Node) -> bool:
    return callee.kind != "select" or callee["expression"].text in ("this", "self")
