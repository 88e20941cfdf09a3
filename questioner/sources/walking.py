"""Lists the source files under a folder, without what tools and operating systems leave there."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

_LITTER = ("__MACOSX", "node_modules", "__pycache__", "site-packages")
_OUTPUT_FOLDERS = {"build": ("build.gradle", "build.gradle.kts"), "target": ("pom.xml",)}


def files_under(folder: Path, suffixes: Collection[str], skipping: Collection[Path] = ()) -> Iterator[Path]:
    """In a stable order. Links to folders are not followed."""
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and name not in _LITTER
            and not any(marker in names for marker in _OUTPUT_FOLDERS.get(name, ()))
            and here / name not in skipping
        )
        for name in sorted(names):
            path = here / name
            if not name.startswith(".") and path.suffix.lower() in suffixes and path.is_file():
                yield path
