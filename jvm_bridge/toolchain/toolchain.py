"""Gets a machine ready to host a JVM: a JDK, the jars, and our Java compiled into the cache."""

import hashlib
import os
import subprocess
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from jvm_bridge.errors import SetupError
from jvm_bridge.toolchain import jars
from jvm_bridge.toolchain.cache import cache_folder, cached
from jvm_bridge.toolchain.jdk import Jdk

JAVA_SOURCES = Path(__file__).parent.parent / "java"
_ALSO_NEEDS = {"kotlin": ["kotlin-library"]}
_JAVAC_PACKAGES = ("api", "code", "main", "parser", "platform", "tree", "util")
EXPORTS = [
    *(f"--add-exports=jdk.compiler/com.sun.tools.javac.{package}=ALL-UNNAMED" for package in _JAVAC_PACKAGES),
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
]
"""The JDK's internals that our Java uses."""


@dataclass(frozen=True)
class Toolchain:
    """Each property fetches or compiles what it names, if the cache lacks it."""

    jdk: Jdk
    strict: bool = False
    """Treat compiler warnings in our own Java as errors."""

    @cached_property
    def api(self) -> Path:
        """The annotations and helper types that authors import."""
        return self._compiled("api", [], ["--release", "17"])

    @cached_property
    def author_jars(self) -> list[str]:
        """What an author's files are compiled against."""
        return [str(self.api), *(str(jar.fetch()) for jar in jars.pinned()["runtime"] if "jakarta" in jar.coordinates)]

    @cached_property
    def class_path(self) -> list[Path]:
        dependencies = [self.api, *(jar.fetch() for jar in jars.pinned()["runtime"])]
        return [self._compiled("runtime", dependencies, EXPORTS), *dependencies]

    def class_archive(self, warm_up: Sequence[str], environment: Mapping[str, str]) -> Path:
        """For class data sharing. It is empty where the JDK cannot make one, and a JVM then does without.

        `warm_up` is a command that takes further JVM options, and loads the classes that are worth keeping.
        """

        def make(scratch: Path) -> Path:
            (archive := scratch / "classes.jsa").touch()
            command = [*warm_up, f"-XX:ArchiveClassesAtExit={archive}"]
            subprocess.run(command, env=environment, cwd=scratch, capture_output=True, check=False)
            archive.touch()
            return archive

        # An archive is valid only for the very jars that it was made from, JPype's among them.
        jpype = find_spec("jpype")
        files = [*self.class_path, Path(jpype.origin if jpype and jpype.origin else __file__)]
        files += map(Path, self.provide(["kotlin"]) if self.has_fetched("kotlin") else ())
        digest = hashlib.sha256(repr([_stamp(path) for path in files]).encode())
        path = cache_folder() / "runtime" / f"classes-{digest.hexdigest()[:16]}.jsa"
        return cached(path, make) if os.access(path.parent, os.W_OK) else path

    def has_fetched(self, kit: str) -> bool:
        return all(jar.path.exists() for jar in _jars_of(kit))

    def provide(self, names: Sequence[str]) -> list[str]:
        """The class path of one kit, our own Java for it included, or of libraries given by their coordinates."""
        if (kit := names[0]) not in jars.pinned():
            return list(map(str, jars.libraries(names)))
        paths = [jar.fetch() for jar in _jars_of(kit)]
        if (JAVA_SOURCES / kit).is_dir():
            paths.insert(0, self._compiled(kit, [*self.class_path, *paths], ["-Xlint:-classfile,-path"]))
        return list(map(str, paths))

    def _compiled(self, part: str, class_path: Sequence[Path], options: Sequence[str]) -> Path:
        sources = sorted((JAVA_SOURCES / part).rglob("*.java"))
        options = [*(["-Xlint:all", "-Werror"] if self.strict else []), *options, "-XDstringConcat=inline"]
        inputs = hashlib.sha256(repr([self.jdk.version, options, [path.name for path in class_path]]).encode())
        for source in sources:
            inputs.update(source.read_bytes())

        def make(scratch: Path) -> Path:
            classes = scratch / "classes"
            search = os.pathsep.join(map(str, [*class_path, scratch]))
            self._javac([*options, "-proc:none", "-encoding", "UTF-8", "-cp", search, "-d", classes, *sources])
            with zipfile.ZipFile(scratch / "part.jar", "w") as jar:
                for path in sorted(classes.rglob("*.class")):
                    jar.write(path, path.relative_to(classes))
            return scratch / "part.jar"

        return cached(cache_folder() / "runtime" / f"{part}-{inputs.hexdigest()[:16]}.jar", make)

    def _javac(self, arguments: Sequence[str | Path]) -> None:
        done = subprocess.run([self.jdk.tool("javac"), *arguments], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SetupError(f"The JDK in {self.jdk.home} could not compile Questioner's runtime:\n{done.stderr}")


def _jars_of(kit: str) -> list[jars.Jar]:
    return [jar for name in (kit, *_ALSO_NEEDS.get(kit, ())) for jar in jars.pinned()[name]]


def _stamp(path: Path) -> tuple[Path, int, int]:
    """In whole seconds, which is all that a Docker layer keeps and all that the JVM compares."""
    status = path.stat()
    return path.resolve(), status.st_size, int(status.st_mtime)
