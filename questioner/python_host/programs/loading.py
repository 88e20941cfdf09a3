"""A program's modules, run with builtins of their own."""

import builtins
import decimal
import importlib
import marshal
import random
import sys
import typing
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from types import CodeType, ModuleType
from typing import Any, NoReturn

from questioner.python_host.console import Console
from questioner.python_host.metering.branches import Branches
from questioner.python_host.metering.meter import ACTIVE, COVERED, METER, PROBES, Meter
from questioner.python_host.metering.roles import ROLE, Role
from questioner.python_host.programs import library, numpy_support
from questioner.python_host.programs.disk import Disk
from questioner.python_host.programs.modules import Modules

Importer = Callable[[str], ModuleType | None]

_OWN_NAME = "$module"
_ALLOWED_BUILTINS = {name: each for name, each in vars(builtins).items() if name not in library.FORBIDDEN_BUILTINS}


class Program:
    """`code` is what the worker marshalled: the modules by name, the main one last, and the counts for its probes."""

    def __init__(self, code: bytes, meter: Meter, console: Console, *, for_authors: bool) -> None:
        self._given: dict[str, CodeType]
        self._own: dict[str, CodeType]
        self._given, self._own, blocks, functions, tests = marshal.loads(code)
        self.meter, self.console = meter, console
        self.files = {each.co_filename for each in (*self._given.values(), *self._own.values())}
        self.covered, self.active = [0] * blocks, [0] * functions
        self.branches = Branches(tests, meter.position, keeps_paths=for_authors)
        self.importers: list[Importer] = [importlib.import_module] if for_authors else []
        """Asked for the modules that are neither its own nor allowed."""
        self.role = Role(meter)
        self.whole_modules: Collection[str] = ()
        """Those that it gets as they are, which it would otherwise get in part or not at all."""
        self._stand_ins: dict[str, ModuleType] = {}
        self._modules: dict[str, ModuleType] = {}
        self._names = Modules([*self._given, *self._own])
        self._packages = {name for name, code in self._own.items() if code.co_filename.endswith("__init__.py")}
        self.lookup = cache(self._find)
        self._builtins: dict[str, Any] = {
            **_ALLOWED_BUILTINS,
            **{"__import__": self._import, "input": console.input, "exit": _exit, "quit": _exit},
            **{METER: meter, ROLE: self.role, COVERED: self.covered, ACTIVE: self.active},
            PROBES: self.branches.probes,
        }

    def load(self, *, as_script: bool = False) -> None:
        """Afresh. What the question gives is there without being imported."""
        self._modules = {}
        self.lookup.cache_clear()
        self.role.identities.restart()
        decimal.setcontext(decimal.Context())
        for name in self._given:
            self._builtins.update(_declared_in(self._module(name)))
        *others, main = self._own
        self._module(main, "__main__" if as_script else main)
        for name in () if as_script else others:
            self._module(name)

    def predefine(self, name: str, value: Any) -> None:
        self._builtins[name] = value

    @cached_property
    def disk(self) -> Disk:
        """From now on, it can open files."""
        disk = Disk(self.meter)
        self.predefine("open", disk.open)
        self._stand_ins = {name: _stand_in_for(name, members) for name, members in disk.modules().items()}
        vars(self._stand_ins["os"])["path"] = self._stand_ins["os.path"]
        return disk

    def unload(self) -> None:
        """Frees what its variables hold at once, so that the next program has all of the memory."""
        for module in self._modules.values():
            vars(module).clear()

    @property
    def namespace(self) -> dict[str, Any]:
        return vars(self._modules[next(reversed(self._own))])

    @property
    def names_for_hints(self) -> dict[str, Any]:
        """The hints of a given class may name what only its own module imports."""
        modules = (self._modules[name] for name in (*self._given, *self._own) if name in self._modules)
        return {name: each for module in (typing, *modules) for name, each in vars(module).items()}

    @property
    def own_modules(self) -> list[ModuleType]:
        return [self._modules[name] for name in self._own if name in self._modules]

    def _find(self, name: str) -> Any:
        for module in reversed((*self._given, *self._own)):
            if module in self._modules and name in (names := vars(self._modules[module])):
                return names[name]
        raise NameError(f"name {name!r} is not defined")

    def _module(self, name: str, known_as: str = "") -> ModuleType:
        package, _, last = name.rpartition(".")
        parent = self._module(package) if package else None
        if name not in self._modules:
            module = self._modules[name] = ModuleType(known_as or name)
            vars(module).update({"__builtins__": self._builtins, _OWN_NAME: name})
            sys.modules[module.__name__] = module  # Dataclasses and enums look themselves up there.
            if parent:
                setattr(parent, last, module)
            if code := self._own.get(name) or self._given.get(name):
                exec(code, vars(module))
        return self._modules[name]

    def _own_import(self, name: str, importer: str, wanted: Sequence[str], level: int) -> ModuleType | None:
        """None if it is not one of the program's own."""
        if level:
            package = importer.split(".")[: (importer in self._packages) - level or None]
            found = self._names.near(name, ".".join(package)) if name else ".".join(package)
        else:
            found = self._names.find(name, importer)
        if found is None:
            if level:
                raise ImportError(f"there is no module {name} in this package")
            return None
        module = self._module(found) if found else ModuleType("package")
        for member in (each for each in wanted if not hasattr(module, each)):
            if submodule := self._names.near(member, found):
                setattr(module, member, self._module(submodule))
        for part in () if wanted else reversed(name.split(".")[1:]):  # `import a.b` binds `a`.
            package_name = found.rpartition(".")[0] if found.endswith(f".{part}") else ""
            found, module = package_name, self._module(package_name) if package_name else _module_of("", {part: module})
        return module

    def _import(self, name: str, names: Any = None, _: Any = None, wanted: Sequence[str] = (), level: int = 0) -> Any:
        if module := self._own_import(name, (names or {}).get(_OWN_NAME, ""), wanted or (), level):
            return module
        if name in self._stand_ins:
            return self._stand_ins[name if wanted else name.partition(".")[0]]
        if name in self.whole_modules:
            return builtins.__import__(name, fromlist=wanted or ())
        if name in library.MEMBERS:
            return self._part_of(name, library.MEMBERS[name])
        if name == "builtins":
            return _module_of(name, _public(self._builtins))
        is_for_c_code = type(wanted) is list  # As when `strftime` imports `time`. A statement passes a tuple or None.
        if name in library.MODULES or library.is_numpy(name) or is_for_c_code:
            return builtins.__import__(name, fromlist=wanted or ())
        for importer in self.importers:
            if module := importer(name):
                return module if wanted or "." not in name else importer(name.partition(".")[0])
        raise ImportError(f"graded code may not import {name}")

    def _part_of(self, name: str, members: Collection[str]) -> ModuleType:
        whole = vars(importlib.import_module(name))
        ours = {"argv": ["main.py"], "setrecursionlimit": _ignore, "set_int_max_str_digits": _ignore}
        return _module_of(name, {member: ours.get(member, whole[member]) for member in members})


def _module_of(name: str, members: dict[str, Any]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


def _stand_in_for(name: str, members: dict[str, Any]) -> ModuleType:
    def refuse(member: str) -> NoReturn:
        raise AttributeError(f"graded code may not use {name}.{member}")

    return _module_of(name, {**members, "__getattr__": refuse})


def _public(names: dict[str, Any]) -> dict[str, Any]:
    return {name: each for name, each in names.items() if name[0].isalpha()}


def _declared_in(module: ModuleType) -> dict[str, Any]:
    """Its functions, classes and constants, but not what it imports."""
    names, home = _public(vars(module)), module.__name__
    return {name: each for name, each in names.items() if name.isupper() or getattr(each, "__module__", "") == home}


def _exit(status: object = None) -> NoReturn:
    raise SystemExit(status)


def _ignore(limit: int) -> None:
    """The question's own limits hold."""


def seed_randomness(number: int) -> None:
    random.seed(number)
    if numpy_support.is_loaded():
        sys.modules[library.NUMPY].random.seed(number)
