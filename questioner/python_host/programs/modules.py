"""Finds which of a program's own modules an import means."""

import sys
from collections.abc import Iterator, Sequence


def module_name(file: str) -> str:
    """Of a path below the program's top folder."""
    return file.removesuffix(".py").replace("/", ".").removesuffix(".__init__")


class Modules:
    def __init__(self, names: Sequence[str]) -> None:
        """The main one comes last."""
        self._main = names[-1] if names else ""
        self._names = list(dict.fromkeys(each for name in names for each in lineage(name)))
        """With every folder, since that is a package whether or not it has an `__init__.py`."""

    def find(self, name: str, importer: str) -> str | None:
        """For an absolute import. Only a file beside the main one hides a module of the standard library."""
        if name.partition(".")[0] in sys.stdlib_module_names:
            beside = f"{self._main.rpartition('.')[0]}.{name}".removeprefix(".")
            return beside if beside in self._names else None
        return self.near(name, importer)

    def near(self, name: str, importer: str) -> str | None:
        """We cannot know which folder a program was run from, so any that holds the importer will do.

        Failing that, any module of that last name will, since uploads often lose their folders.
        """
        for folder in reversed(["", *(f"{each}." for each in lineage(importer))]):
            if folder + name in self._names:
                return folder + name
        last = name.rpartition(".")[2]
        return next((each for each in self._names if each.rpartition(".")[2] == last), None)


def lineage(name: str) -> Iterator[str]:
    """As `a`, `a.b` and `a.b.c` are of the last."""
    parts = name.split(".")
    return (".".join(parts[:count]) for count in range(1, len(parts) + 1))
