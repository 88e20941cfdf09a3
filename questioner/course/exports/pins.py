"""Pins a package's dependencies to the versions that are running, so that a later release cannot change a grade."""

from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version


def constraints() -> str:
    """A constraints file for pip, with all that Questioner needs, directly or not."""
    versions: dict[str, str] = {}
    pending = list(_needs_of(Requirement("questioner[style]")))
    visited = set()
    while pending:
        requirement = pending.pop()
        if requirement in visited:
            continue
        visited.add(requirement)
        try:
            installed = distribution(requirement.name)
        except PackageNotFoundError:
            continue
        versions[canonicalize_name(requirement.name)] = Version(installed.version).public
        pending += _needs_of(requirement)
    return "".join(f"{name}=={version}\n" for name, version in sorted(versions.items()))


def _needs_of(requirement: Requirement) -> Iterator[Requirement]:
    for needed in map(Requirement, distribution(requirement.name).requires or ()):
        if needed.marker is None or any(
            needed.marker.evaluate({"extra": extra}) for extra in requirement.extras or [""]
        ):
            yield needed
