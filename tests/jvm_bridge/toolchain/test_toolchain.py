"""The cache of compiled parts."""

import os

from jvm_bridge.toolchain.jdk import find_jdk
from jvm_bridge.toolchain.toolchain import Toolchain


def test_the_class_archive_is_found_again_in_an_image_that_keeps_whole_seconds(tmp_path, monkeypatch):
    monkeypatch.setenv("QUESTIONER_CACHE", str(tmp_path))
    jar = tmp_path / "runtime.jar"
    jar.touch()
    monkeypatch.setattr(Toolchain, "class_path", [jar])

    def archive_at(seconds):
        os.utime(jar, (seconds, seconds))
        return Toolchain(find_jdk()).class_archive(["true"], {})

    assert archive_at(1000.75) == archive_at(1000) != archive_at(1001)
