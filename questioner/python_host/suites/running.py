"""The side of the tests, which pytest runs."""

import gc
import importlib
import sys
from collections.abc import Callable, Generator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import pytest

from questioner.python_host import errors, wire
from questioner.python_host.programs import library
from questioner.python_host.programs.loading import Program, seed_randomness
from questioner.python_host.suites import terminal
from questioner.python_host.suites.remote import Peer, Unfinished

_HALTS: dict[type, str] = {RecursionError: "DEPTH", MemoryError: "MEMORY", Unfinished: "LINES"}
_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml legacypath logging pastebin setuponly setupplan stepwise terminal "
    "terminalprogress threadexception tmpdir unraisableexception warnings"
)
"""They need files, threads or a screen."""
_OPTIONS = ["--disable-plugin-autoload", "--noconftest", "--capture=no", "--assert=plain", "--rootdir=/", "-c/dev/null"]
_MOST_RUNS = 5000
_WARM_UPS = 8

_session: pytest.Session


def start_pytest(then: Callable[[], NoReturn]) -> None:
    """pytest takes long to start, so each run is forked from within one session that has collected nothing yet."""

    class Pause:
        def pytest_collection(self, session: pytest.Session) -> None:
            global _session
            _session = session
            session.config.option.tbstyle = "value"
            _warm_up()
            gc.freeze()
            then()

    for name in library.FOR_TESTS:
        importlib.import_module(name)
    pytest.main([*_OPTIONS, *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split())], [Pause()])


def _warm_up() -> None:
    """Each process would otherwise fill pytest's caches, and have Python rewrite its code, in copies of the pages."""

    def test_fails() -> None:
        raise AssertionError

    module = ModuleType("warm_up")
    vars(module).update(test_passes=lambda: None, test_fails=test_fails)
    for _ in range(_WARM_UPS):
        for item in _items_of(module):
            _session.config.hook.pytest_runtest_protocol(item=item, nextitem=None)


class _Testing(Peer):
    def __init__(self, line: wire.Line) -> None:
        super().__init__(line)
        self.solution = ModuleType("solution")
        self.steps: list[Any] = []

    def answer(self, operation: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        if operation in ("input", "readline", "read"):
            return terminal.typed(operation, arguments, self.solution)
        is_access = operation in ("__getattr__", "__setattr__")
        if is_access and (arguments[1].startswith("__") or arguments[1] in library.FORBIDDEN_ATTRIBUTES):
            raise AttributeError(arguments[1])  # It could lead an answer to the tests' expected values.
        return super().answer(operation, arguments, named)

    def receive(self) -> dict[str, Any]:
        message = super().receive()
        self.steps += message.get("steps", ())
        if "printed" in message:
            terminal.show(*message["printed"], self.solution)  # type: ignore[call-arg]
        return message


class _Loaded(pytest.Module):
    """pytest would import it from a file."""

    loaded: ModuleType

    def _getobj(self) -> ModuleType:
        return self.loaded


class _Run:
    """It is a plugin, through which pytest says how each phase of a test ends."""

    def __init__(self, program: Program, peer: _Testing, request: Mapping[str, Any]) -> None:
        self._program, self._peer, self._request = program, peer, request
        self.outcomes: list[dict[str, Any]] = []
        self._ending: dict[str, Any] = {}

    def run_all(self) -> None:
        self._refill()
        try:
            self._program.load()
            items = self._collected()
        except BaseException as error:
            is_skipped = isinstance(error, pytest.skip.Exception)
            self.outcomes += [] if is_skipped else [{"name": "module", **self._failure(error)}]
            return
        for item, following in zip(items, [*items[1:], None], strict=False):
            self._ending = {"status": "PASSED"}
            self._refill()
            try:
                _session.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            except BaseException as error:  # pytest lets out those that are meant to end a session.
                self._ending = self._failure(error)
            self.outcomes.append({"name": _name_of(item), "tags": _tags_of(item), "steps": self._peer.steps})
            self.outcomes[-1].update(self._ending)
            self._peer.steps = []
            if self._ending["status"] == "FAILED" and self._request["stops_at_failure"]:
                return

    def _refill(self) -> None:
        self._program.meter.position[0] += 1
        self._program.meter.start(self._request["lines"])
        self._program.console.open(())

    def _collected(self) -> list[pytest.Item]:
        config = _session.config
        modules = {module.__name__.rpartition(".")[2]: module for module in self._program.own_modules}
        if shared := modules.pop("conftest", None):
            config.pluginmanager.register(shared, "shared fixtures")
        items = [item for module in modules.values() for item in _items_of(module)]
        if len(items) > _MOST_RUNS:
            self._program.meter.stop("LINES")
        config.hook.pytest_collection_modifyitems(session=_session, config=config, items=items)
        return items

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if self._ending["status"] != "FAILED" and (report.failed or self._program.meter.halt):
            self._ending = self._failure(call.excinfo.value if call.excinfo else AssertionError(report.longrepr))
        elif report.skipped and self._ending["status"] == "PASSED":
            self._ending = {"status": "SKIPPED"}
        return report

    def _failure(self, error: BaseException) -> dict[str, Any]:
        thrown = errors.described(error, self._program.files)
        is_a_complaint = isinstance(error, AssertionError | pytest.fail.Exception | pytest.FixtureLookupError)
        is_theirs = is_a_complaint and not getattr(error, "is_remote", False)
        if isinstance(error, pytest.FixtureLookupError):
            thrown["message"] = f"there is no fixture named {error.argname}"
        message = thrown["message"] or "an assertion is false" if is_theirs else None
        thrown.update(message=message, deliberate=is_theirs, callers=[])
        return {"status": "FAILED", "halt": self._program.meter.halt or _HALTS.get(type(error)), "thrown": thrown}


def _items_of(module: ModuleType) -> list[pytest.Item]:
    collector = _Loaded.from_parent(_session, path=Path("/", f"{module.__name__}.py"))
    collector.loaded = module
    return _items_in(collector)


def _items_in(collector: pytest.Collector) -> list[pytest.Item]:
    nodes = collector.collect()
    return [item for node in nodes for item in ([node] if isinstance(node, pytest.Item) else _items_in(node))]


def _name_of(item: pytest.Item) -> str:
    classes = (each.name for each in item.listchain() if isinstance(each, pytest.Class))
    return ".".join([*classes, item.name.partition("[")[0]])


def _tags_of(item: pytest.Item) -> list[str]:
    """As JUnit would spell them."""
    marks = (each for each in item.iter_markers() if each.name in ("hidden", "weight"))
    return ["=".join([each.name, *map(str, each.args[:1])]) for each in marks]


def run_tests(program: Program, line: wire.Line, request: Mapping[str, Any]) -> dict[str, Any]:
    """As the fields of a SuiteOutcome."""
    peer = _Testing(line)
    for name, offered in peer.unpacked(request["offered"]).items():
        program.predefine(name, offered)
        setattr(peer.solution, name, offered)
    program.whole_modules = library.FOR_TESTS
    program.importers[:] = [lambda name: _imported(name, peer.solution, is_authors=request["is_authors"])]
    seed_randomness(0)
    run = _Run(program, peer, request)
    _session.config.pluginmanager.register(run)
    run.run_all()
    return {"tests": run.outcomes}


def _imported(name: str, solution: ModuleType, *, is_authors: bool) -> ModuleType | None:
    """Whatever the tests call the file with the answer, it is the program under test that they get."""
    if name.partition(".")[0] in (*sys.stdlib_module_names, *library.FOR_TESTS, "hypothesis"):
        return importlib.import_module(name) if is_authors else None
    for part in name.split(".")[1:]:
        setattr(solution, part, solution)
    sys.modules[name] = solution  # `monkeypatch` and `mock.patch` look for it there.
    return solution
