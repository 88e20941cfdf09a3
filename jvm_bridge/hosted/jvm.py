"""This process's one JVM. Only workers import this module: a JVM cannot be restarted or forked."""

import gc
import json
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import jpype

from jvm_bridge.toolchain.jdk import find_jdk
from jvm_bridge.toolchain.toolchain import EXPORTS, Toolchain

Sources = Sequence[tuple[str, str]]
"""Each file's name and text."""

_YOUNG_BYTES = 32 << 20
OPTIONS = [
    *EXPORTS,
    "--enable-native-access=ALL-UNNAMED",
    f"-Xmn{_YOUNG_BYTES}",
    "-XX:+UseSerialGC",
    # The second-tier compiler is no faster on short jobs, and removes allocations that we count.
    "-XX:TieredStopAtLevel=1",
    # With one tier the default is 48 MB. The Java and Kotlin compilers together fill that, which turns the JIT off.
    "-XX:ReservedCodeCacheSize=128m",
    "-XX:-OmitStackTraceInFastThrow",
    # Every submission leaves classes behind, and unloading them takes a full collection.
    "-XX:MetaspaceSize=80m",
    # JDK 17 would generate a class for each method that we call, and then use it for a millisecond.
    "-Dsun.reflect.inflationThreshold=1000000000",
    "-XX:-UsePerfData",
    "-XX:ErrorFile=/dev/null",
    "-XX:-CreateCoredumpOnCrash",
    "-Xrs",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Dline.separator=\n",
    "-Djava.awt.headless=true",
]


@cache
def toolchain() -> Toolchain:
    return Toolchain(find_jdk())


provider: Callable[[Sequence[str]], list[str]] | None = None
"""Stands in for `Toolchain.provide` in a worker, which may not download anything itself."""


@cache
def provided(*names: str) -> tuple[str, ...]:
    """The jars of a kit, or of libraries given by their coordinates."""
    return tuple((provider or toolchain().provide)(names)) if names else ()


def start(*extra_options: str) -> None:
    if not jpype.isJVMStarted():
        jpype.startJVM(
            *OPTIONS,
            *extra_options,
            f"-Djava.io.tmpdir={tempfile.gettempdir()}",
            jvmpath=str(toolchain().jdk.library),
            classpath=[str(path.resolve()) for path in toolchain().class_path],
            convertStrings=True,
            interrupt=False,
        )
        # JPype would follow many of Python's quick collections with a full one of the JVM's.
        gc.callbacks.clear()


@cache
def java_class(name: str) -> Any:
    start()
    return jpype.JClass(name)


def runtime_class(name: str) -> Any:
    return java_class(f"questioner.runtime.{name}")


def function(call: Callable[[Any], object]) -> Any:
    """As a Java Function."""
    return jpype.JProxy(java_class("java.util.function.Function"), dict={"apply": call})


def sources_json(sources: Sources) -> str:
    return json.dumps([{"name": name, "text": text} for name, text in sources])


def read_json(java_bytes: Any) -> Any:
    return json.loads(bytes(java_bytes))


def urls(jars: Sequence[str]) -> list[Any]:
    return [java_class("java.io.File")(jar).toURI().toURL() for jar in jars]


@cache
def loader(jars: tuple[str, ...]) -> Any:
    """For libraries that programs use. They share the programs' own copy of Kotlin's."""
    parent = runtime_class("instrument.Loader")(java_class("java.util.Map").of(), _runtime_loader())
    return java_class("java.net.URLClassLoader")(urls(jars), parent)


def _runtime_loader() -> Any:
    return runtime_class("meter.Meter").class_.getClassLoader()


@cache
def tool_class(kit: str, name: str) -> Any:
    return jpype.JClass(kit_loader(kit).loadClass(f"questioner.tools.{name}"))


@cache
def kit_loader(kit: str) -> Any:
    """Each kit has its own: two of them hold different Kotlin compilers."""
    return java_class("java.net.URLClassLoader")(urls(provided(kit)), _runtime_loader())


def is_distrusted() -> bool:
    """Whether the JVM holds a stuck thread or may have been harmed by running out, and so must serve no further job."""
    return bool(runtime_class("meter.Exhaustion").isDistrusted())


def was_crowded() -> bool:
    """Whether the last job ran out of memory with less room than a new JVM would have given it."""
    exhaustion = runtime_class("meter.Exhaustion")
    if not exhaustion.takeOutOfMemory():
        return False
    most_live = java_class("java.lang.Runtime").getRuntime().maxMemory() - _YOUNG_BYTES - exhaustion.ROOM_BYTES
    return is_distrusted() or not collect_down_to(most_live)


def heap_bytes() -> int:
    """In use, garbage included."""
    runtime = java_class("java.lang.Runtime").getRuntime()
    return int(runtime.totalMemory() - runtime.freeMemory())


def collect_down_to(most_bytes: int) -> bool:
    """Collects no more than it must. Returns whether what is in use then fits."""
    system = java_class("java.lang.System")
    if heap_bytes() > most_bytes:
        system.gc()
    if heap_bytes() > most_bytes:
        gc.unfreeze()
        gc.collect()  # Python's garbage holds Java's.
        system.gc()
    return heap_bytes() <= most_bytes
