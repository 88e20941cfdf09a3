"""The operating system's layer alone, with no gate: a confined JVM is simply asked to do each thing."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from questioner import kernel
from questioner.workers import confinement
from questioner.workers.launcher import Launcher
from questioner.workers.pool import Pool
from questioner.workers.process import WorkerError
from tests.questioner.workers import sample_jobs

pytestmark = pytest.mark.skipif(bool(kernel.why_unavailable()), reason="this kernel cannot confine a worker")

CHANGES_A_READABLE_FILE = """
import fcntl, os, sys
from pathlib import Path
from jvm_bridge.toolchain import jdk
from questioner.workers import confinement

file, scratch = map(Path, sys.argv[1:])
confinement.confine(jdk.find_jdk(), [file.parent], scratch)
descriptor = os.open(file, os.O_RDONLY)
changes = {
    "mode": lambda target: os.chmod(target, 0o777),
    "owner": lambda target: os.chown(target, os.getuid(), os.getgid()),
    "times": lambda target: os.utime(target, (1, 1)),
    "new attribute": lambda target: os.setxattr(target, "user.mark", b"1"),
    "lost attribute": lambda target: os.removexattr(target, "user.mark"),
    "flags": lambda _: fcntl.ioctl(descriptor, 0x40086602, bytes(8)),
    "length": lambda _: os.open(file, os.O_RDONLY | os.O_TRUNC),
}
for name, change in changes.items():
    for target in (file, descriptor):
        try:
            change(target)
        except PermissionError:
            continue
        print(name, target)
(scratch / "own").write_text("The scratch folder is still writable.")
"""


@pytest.fixture(scope="module")
def attempt():
    os.environ["A_SECRET"] = "hidden"
    pool = Pool(1, Launcher(entry_point=sample_jobs.__name__))
    yield lambda action, target: pool.run(sample_jobs.Unguarded(action=action, target=str(target)))
    pool.close()
    del os.environ["A_SECRET"]


def test_files_are_out_of_reach(attempt, tmp_path):
    (secret := tmp_path / "secret").write_text("the answers")
    for action, path in [
        ("read", secret),
        ("write", secret),
        ("write", tmp_path / "new"),
        ("delete", secret),
        ("hide", secret),
    ]:
        assert attempt(action, path) == "refused"
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(secret, "the answers")]


def test_a_file_that_may_be_read_cannot_be_changed_in_any_way(tmp_path):
    for name in ("readable", "scratch"):
        (tmp_path / name).mkdir()
    file = tmp_path / "readable" / "file"
    file.write_text("kept")
    before = file.stat().st_ctime_ns
    command = [sys.executable, "-c", CHANGES_A_READABLE_FILE, file, tmp_path / "scratch"]
    assert subprocess.check_output(command, text=True) == ""
    assert (file.read_text(), file.stat().st_ctime_ns) == ("kept", before)


def test_questions_beside_our_own_code_are_out_of_reach(attempt):
    assert attempt("read", Path(__file__).parents[3] / "sample_questions" / "three_ints" / "Question.java") == "refused"
    assert attempt("read", confinement.__file__) == "done"


def test_a_listener_on_loopback_is_out_of_reach(attempt):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert attempt("connect", listener.getsockname()[1]) == "refused"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_no_program_starts_and_no_secret_is_inherited(attempt):
    assert attempt("start", "/bin/true") == "refused"
    assert attempt("variable", "A_SECRET") == "refused"
    assert attempt("variable", "JAVA_HOME") == "done"


def test_a_fault_of_ours_is_reported(attempt):
    with pytest.raises(WorkerError, match="KeyError"):
        attempt("nonsense", "")
