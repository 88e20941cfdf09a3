"""The jars we need, fetched by Maven coordinates and checked against the sums that jars.toml pins."""

import hashlib
import json
import os
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jvm_bridge.cache import cache_folder, cached
from jvm_bridge.errors import SetupError


@dataclass(frozen=True)
class Jar:
    coordinates: str
    sha256: str

    @property
    def path(self) -> Path:
        _, artifact, version, *classifier = self.coordinates.split(":")
        return cache_folder() / "jars" / f"{'-'.join([artifact, version, *classifier])}.jar"

    def fetch(self) -> Path:
        return cached(self.path, self._download)

    def is_intact(self, path: Path) -> bool:
        return hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256

    def _download(self, scratch: Path) -> Path:
        group, artifact, version, *classifier = self.coordinates.split(":")
        try:
            component = _maven(scratch).project(group, artifact).at_version(version)
            path = Path(component.artifact(*classifier).resolve())
        except (OSError, RuntimeError, ValueError) as error:
            raise _download_failure(self.coordinates, error) from error
        if not self.is_intact(path):
            raise SetupError(f"The download of {self.coordinates} does not match its pinned SHA-256 sum. Try again.")
        return path


@cache
def pinned() -> dict[str, list[Jar]]:
    """By kit."""
    kits = tomllib.loads(Path(__file__).with_name("jars.toml").read_text())
    return {kit: [Jar(*entry) for entry in entries.items()] for kit, entries in kits.items()}


def libraries(coordinates: Sequence[str]) -> list[Path]:
    """A bank's own libraries and what they depend on. Resolved once, and offline from then on."""
    repository = cache_folder() / "libraries"

    def resolve(scratch: Path) -> Path:
        maven = _maven(repository)
        try:
            direct, indirect = maven.resolver.resolve([maven.create_dependency(each) for each in coordinates])
            needed = [each for each in (*direct, *indirect) if each.scope in (None, "compile", "runtime")]
            jars = [Path(each.artifact.resolve()).relative_to(repository) for each in needed]
        except (OSError, RuntimeError, ValueError) as error:
            raise _download_failure(", ".join(coordinates), error) from error
        (scratch / "jars").write_text(json.dumps([str(jar) for jar in jars if jar.suffix == ".jar"]))
        return scratch / "jars"

    listing = cached(repository / f"{hashlib.sha256(' '.join(coordinates).encode()).hexdigest()[:16]}.json", resolve)
    return [repository / jar for jar in json.loads(listing.read_text())]


def _maven(repository: Path) -> Any:
    """A resolver that downloads into `repository`, from Maven Central or the operator's mirror."""
    from jgo.maven import MavenContext  # Slow to import, and needed on first runs only.

    mirror = os.environ.get("QUESTIONER_MAVEN_MIRROR")
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    return MavenContext(repo_cache=repository, local_repos=[], remote_repos=remotes, timeout=60)


def _download_failure(coordinates: str, error: Exception) -> SetupError:
    return SetupError(
        f"Could not download {coordinates} ({type(error).__name__}). Check the name and the network, or set "
        f"QUESTIONER_MAVEN_MIRROR. For an offline machine, run `questioner doctor --fetch` on a connected one "
        f"and copy its cache to {cache_folder()}."
    )
