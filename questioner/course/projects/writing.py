"""Writes a project's files, among them the pom.xml by which Maven and IDEs build it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from jvm_bridge.toolchain import jars
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically


class Dependency(NamedTuple):
    group: str
    artifact: str
    version: str
    scope: str = ""
    path: str = ""
    """Of a jar in the project itself."""


def pinned(artifact: str, scope: str = "") -> Dependency:
    """At the version that grading uses."""
    everything = (jar.coordinates.split(":") for kit in jars.pinned().values() for jar in kit)
    group, _, version, *_ = next(each for each in everything if each[1] == artifact)
    return Dependency(group, artifact, version, scope)


def pom(name: str, release: int, libraries: Iterable[str], *, has_kotlin: bool, more: Iterable[Dependency] = ()) -> str:
    dependencies = [*(Dependency(*each.split(":")[:3]) for each in libraries), *more]
    dependencies.append(pinned("junit-jupiter-api", "test")._replace(artifact="junit-jupiter"))
    kotlin = pinned("kotlin-stdlib")
    if has_kotlin:  # kotlin.test would bring a launcher that is too old for this JUnit.
        dependencies += [kotlin, pinned("kotlin-test-junit5", "test"), pinned("junit-platform-launcher", "test")]
    return rendered(
        "pom.xml", name=name, release=release, dependencies=dependencies, kotlin=has_kotlin and kotlin.version
    )


def rendered(template: str, **context: Any) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(context)


def require_new(folder: Path) -> None:
    """Somebody may have worked in a project that is there."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise QuestionerError(f"{folder} exists already. Remove it, or name a new folder.")


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        write_atomically(folder / name, text.encode(errors="replace"))
