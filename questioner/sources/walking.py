"""Lists the source files under a folder, without what tools and operating systems leave there."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

_BUILD_FILES = {"build": ("build.gradle", "build.gradle.kts"), "target": ("pom.xml",)}
"""A folder of this name is a build tool's only when that tool's file is beside it."""


def is_tool_output(name: str, siblings: Collection[str]) -> bool:
    """Whether an editor or a build tool made this file or folder, so that no source in it is the student's."""
    is_build_folder = any(file in siblings for file in _BUILD_FILES.get(name, ()))
    return name.startswith(".") or name in ("node_modules", "__pycache__", "site-packages") or is_build_folder


def files_under(folder: Path, suffixes: Collection[str], skipping: Collection[Path] = ()) -> Iterator[Path]:
    """In a stable order. Links to folders are not followed."""
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        own = (name for name in folders if name != "__MACOSX" and not is_tool_output(name, names))
        folders[:] = sorted(name for name in own if here / name not in skipping)
        for name in sorted(names):
            path = here / name
            if not name.startswith(".") and path.suffix.lower() in suffixes and path.is_file():
                yield path
