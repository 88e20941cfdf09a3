"""The allow-list of library APIs that graded code may refer to."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

# Whatever the class: each would move graded code to threads that have no meter.
_PARALLEL = "parallel"


@dataclass
class _Rule:
    granted: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)

    def allows(self, name: str, descriptor: str) -> bool:
        def matches(pattern: str) -> bool:
            return (name + descriptor).startswith(pattern) if "(" in pattern else fnmatchcase(name, pattern)

        return any(map(matches, self.granted)) and not any(map(matches, self.withheld))


@cache
def read_list(list_name: str = "allowed") -> dict[str, _Rule]:
    """Reads one of the lists beside this module. allowed.txt explains the format."""
    table: dict[str, _Rule] = {}
    package = ""
    for line in Path(__file__).with_name(f"{list_name}.txt").read_text().splitlines():
        words = line.partition("#")[0].split()
        if words and not line.startswith(" "):
            package = words[0]
        elif words:
            classes, _, members = " ".join(words).partition(":")
            for name in classes.split():
                rule = table.setdefault(f"{package}.{name}", _Rule())
                for pattern in members.split() or ["*"]:
                    if pattern.startswith("@"):
                        rule.granted += table[f"{package}.{pattern}"].granted
                        rule.withheld += table[f"{package}.{pattern}"].withheld
                    else:
                        (rule.withheld if pattern.startswith("-") else rule.granted).append(pattern.removeprefix("-"))
    return table


@lru_cache(maxsize=4096)
def allows(list_name: str, use: str, declarer: str, name: str, descriptor: str) -> bool:
    """`use` is class, member, bootstrap or override. A member is judged by the class that declares it."""
    if use == "bootstrap":
        list_name = "allowed_bootstraps"
    table = read_list(list_name)
    rule = table.get(re.sub("Kt__.*", "Kt", declarer)) or table.get(declarer.rpartition(".")[0] + ".*")
    if rule is None or use == "override" or name.startswith(_PARALLEL):
        return False
    return use == "class" or rule.allows(name, descriptor)
