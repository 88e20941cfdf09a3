import pytest

from jvm_bridge.errors import SetupError
from jvm_bridge.toolchain.jdk import find_jdk


def fake_jdk(folder, version):
    (folder / "bin").mkdir()
    (folder / "bin" / "javac").touch()
    (folder / "release").write_text(f'JAVA_VERSION="{version}"\n')
    return str(folder)


@pytest.mark.parametrize(("version", "feature"), [("17.0.9", 17), ("25", 25), ("21-ea", 21)])
def test_reads_the_version(tmp_path, monkeypatch, version, feature):
    monkeypatch.setenv("JAVA_HOME", fake_jdk(tmp_path, version))
    assert find_jdk().feature == feature


@pytest.mark.parametrize("version", ["1.8.0_392", "11.0.2"])
def test_an_old_jdk_is_refused_with_a_remedy(tmp_path, monkeypatch, version):
    monkeypatch.setenv("JAVA_HOME", fake_jdk(tmp_path, version))
    with pytest.raises(SetupError, match="Install a JDK from 17"):
        find_jdk()


def test_no_jdk(tmp_path, monkeypatch):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match="No JDK was found"):
        find_jdk()
