"""This process's one JVM. Only workers import this module: a JVM cannot be restarted or forked."""

from functools import cache
from typing import Any

import jpype

from jvm_bridge.jdk import find_jdk
from jvm_bridge.toolchain import JAVAC_EXPORTS, Toolchain

OPTIONS = [
    *JAVAC_EXPORTS,
    "--enable-native-access=ALL-UNNAMED",
    "-Xmx512m",
    "-Xms32m",
    "-XX:+UseSerialGC",
    # The second-tier compiler is no faster on short jobs, and removes allocations that we count.
    "-XX:TieredStopAtLevel=1",
    "-XX:-OmitStackTraceInFastThrow",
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


@cache
def start() -> None:
    class_path = [str(path) for path in toolchain().class_path]
    jpype.startJVM(
        *OPTIONS, jvmpath=str(toolchain().jdk.library), classpath=class_path, convertStrings=True, interrupt=False
    )


@cache
def java_class(name: str) -> Any:
    start()
    return jpype.JClass(name)


def runtime_class(name: str) -> Any:
    return java_class(f"questioner.runtime.{name}")


def is_distrusted() -> bool:
    """Whether the JVM holds a stuck thread or ran out of memory, and so must serve no further job."""
    return bool(runtime_class("Runner").isDistrusted())
