"""The life of this worker's JVM."""

from collections.abc import Callable, Sequence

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
