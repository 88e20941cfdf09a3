"""The life of this worker's JVM."""

from collections.abc import Callable, Sequence
from functools import cache

from jvm_bridge.hosted import jvm
from jvm_bridge.hosted.javac import javac

collect_down_to = jvm.collect_down_to
heap_bytes = jvm.heap_bytes
is_distrusted = jvm.is_distrusted
was_crowded = jvm.was_crowded


_FIRST_SOURCE = "class A { int f(int n) { return Math.abs(n); } }"


def start(options: Sequence[str]) -> None:
    """Most of a first compilation is the same for any source, and other threads may run meanwhile."""
    jvm.start(*options)
    for for_authors in (True, False):
        compiler = javac(jvm.toolchain().jdk.feature, (), for_authors=for_authors)
        compiler.compile([("A.java", _FIRST_SOURCE)], ()).program().fitsWithProbes()


def get_jars_from(provide: Callable[[Sequence[str]], list[str]]) -> None:
    jvm.provider = provide


@cache
def implements(name: str, interface: str) -> bool:
    """Of two of the JDK's collection types."""
    if name == interface or not all(each.startswith("java.util.") for each in (name, interface)):
        return False
    narrow, wide = (jvm.java_class(each).class_ for each in (name, interface))
    return bool(wide.isInterface() and wide.isAssignableFrom(narrow))
