"""A bank's libraries, downloaded from a repository on loopback that sometimes breaks a transfer."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from jvm_bridge.errors import SetupError
from jvm_bridge.toolchain import jars

LIBRARY = ["edu.example:shapes:1"]
POM = (
    b"<project><modelVersion>4.0.0</modelVersion><groupId>edu.example</groupId>"
    b"<artifactId>shapes</artifactId><version>1</version></project>"
)


def make_jar():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as jar:
        jar.writestr("Shape.class", bytes(100_000))
    return content.getvalue()


JAR = make_jar()


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        suffix = self.path.rpartition(".")[2]
        content = {"jar": JAR, "pom": POM}.get(suffix)
        if content is None or self.server.is_offline:
            return self.send_error(404)
        self.send_response(200)
        if self.server.states_length:
            self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if suffix == self.server.breaks else content)
        return None

    def log_message(self, *arguments):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Repository) as server:
        server.breaks, server.states_length, server.is_offline = None, True, False
        monkeypatch.setenv("QUESTIONER_CACHE", str(tmp_path))
        monkeypatch.setenv("QUESTIONER_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("states_length", [True, False])
@pytest.mark.parametrize("suffix", ["jar", "pom"])
def test_a_broken_download_is_not_kept(repository, suffix, states_length):
    repository.breaks, repository.states_length = suffix, states_length
    with pytest.raises(SetupError, match="shapes"):
        jars.libraries(LIBRARY)
    repository.breaks = None
    assert [jar.read_bytes() for jar in jars.libraries(LIBRARY)] == [JAR]


@pytest.mark.parametrize("damage", [lambda jar: jar.write_bytes(JAR[:8192]), lambda jar: jar.unlink()])
def test_a_damaged_cache_is_repaired(repository, damage):
    (jar,) = jars.libraries(LIBRARY)
    damage(jar)
    assert [jar.read_bytes() for jar in jars.libraries(LIBRARY)] == [JAR]


def test_a_whole_cache_needs_no_network(repository):
    first = jars.libraries(LIBRARY)
    repository.is_offline = True
    assert jars.libraries(LIBRARY) == first
