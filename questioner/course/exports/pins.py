"""Pins a package's dependencies to the versions that are running, so that a later release cannot change a grade."""

from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version


def constraints() -> str:
    """A constraints file for pip, with all that Questioner needs, directly or not."""
    versions: dict[str, str] = {}
    needed = list(_needs_of(Requirement("questioner[style]")))
    for requirement in needed:
        with suppress(PackageNotFoundError):
            versions[canonicalize_name(requirement.name)] = Version(version(requirement.name)).public
            needed += [each for each in _needs_of(requirement) if each not in needed]
    return "".join(f"{name}=={pinned}\n" for name, pinned in sorted(versions.items()))


def _needs_of(requirement: Requirement) -> Iterator[Requirement]:
    for needed in map(Requirement, distribution(requirement.name).requires or ()):
        if needed.marker is None or any(
            needed.marker.evaluate({"extra": extra}) for extra in requirement.extras or [""]
        ):
            yield needed
