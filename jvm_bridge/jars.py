"""The jars we need, fetched by Maven coordinates and checked against pinned sums."""

import hashlib
import os
from dataclasses import dataclass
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
            component = maven(scratch).project(group, artifact).at_version(version)
            path = Path(component.artifact(*classifier).resolve())
        except (OSError, RuntimeError, ValueError) as error:
            raise download_failure(self.coordinates, error) from error
        if not self.is_intact(path):
            raise SetupError(f"The download of {self.coordinates} does not match its pinned SHA-256 sum. Try again.")
        return path


def maven(repository: Path) -> Any:
    """A resolver that downloads into `repository`, from Maven Central or the operator's mirror."""
    from jgo.maven import MavenContext  # Slow to import, and needed on first runs only.

    mirror = os.environ.get("QUESTIONER_MAVEN_MIRROR")
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    return MavenContext(repo_cache=repository, local_repos=[], remote_repos=remotes, timeout=60)


def download_failure(coordinates: str, error: Exception) -> SetupError:
    return SetupError(
        f"Could not download {coordinates} ({type(error).__name__}). Check the network, or set "
        f"QUESTIONER_MAVEN_MIRROR. For an offline machine, run `questioner doctor --fetch` on a connected one "
        f"and copy its cache to {cache_folder()}."
    )


RUNTIME_JARS = (
    Jar("org.ow2.asm:asm:9.11.1", "ae4e6e10d59d0a1500317764b21881ad883f8550e33c66e6142f7032c6fb566c"),
    Jar("org.ow2.asm:asm-tree:9.11.1", "2b15c3c1b288a9fad3bb2cd6d988ba9521554914ed1f2a2029141fa3f483154a"),
    Jar("org.ow2.asm:asm-commons:9.11.1", "6a5095ec53726156a78b2cd2efd45bc4e877754eca7c234f61224a53d6bfa661"),
    Jar("org.jacoco:org.jacoco.core:0.8.16", "5d2db23c5d698e5645f47f07d1b6019ccd03e15cc933d60d1d4e798ac6bd1f84"),
    Jar("com.google.code.gson:gson:2.15.0", "96d3dd843dc2911de01cdabcd50064cb9e860353102a0a78c96fd833d396fc7d"),
    Jar(
        "com.google.errorprone:error_prone_annotations:2.50.0",
        "4667724877f1d37a689202da191e23efa7657c62eef93ccdac406eccfe5cdd0a",
    ),
)
