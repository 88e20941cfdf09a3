"""What goes wrong on our side is never a student's zero."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from questioner import Grader, SetupError, kernel
from questioner.course.exports import platforms
from questioner.course.exports.exporting import export_prairielearn
from questioner.model.languages import Source

RIGHT = "def largest(values): return max(values)"


def children_of(parents):
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(path.read_text().rpartition(")")[2].split()[1]) in parents:
                yield int(path.parent.name)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_a_process_that_is_killed_from_outside_gets_another_try(largest):
    earlier = set(children_of({os.getpid()}))
    with Grader() as grader:
        for number in (signal.SIGKILL, signal.SIGINT):
            grader.grade(largest, RIGHT)
            zygotes = set(children_of(set(children_of({os.getpid()})) - earlier))
            programs = list(children_of(zygotes))
            assert programs
            for pid in programs:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)
            assert grader.grade(largest, RIGHT).verdict == "correct"


def test_an_older_python_is_refused_and_an_export_installs_the_newer(largest, grader, tmp_path):
    assert largest.python == sys.version_info[:2]
    newer = largest.model_copy(update={"python": (3, 99)})
    with pytest.raises(SetupError, match=r"built on Python 3\.99"):
        grader.grade(newer, RIGHT)
    export_prairielearn(newer, tmp_path, "image", None)
    assert "python install --no-bin 3.99" in (tmp_path / "image" / "setup.sh").read_text()


def test_a_solution_that_behaves_otherwise_than_when_it_was_built_gives_no_score(largest, grader):
    changed = Source(largest.control.name, "def largest(values): return min(values)")
    result = grader.grade(largest.model_copy(update={"control": changed}), RIGHT.replace("max", "min"))
    assert (result.verdict, result.score, result.rule) == ("error", None, "solution")


def test_an_export_that_cannot_confine_python_fails_at_set_up(monkeypatch):
    monkeypatch.setattr(kernel, "why_unavailable", lambda: "Landlock is off")
    with pytest.raises(SystemExit, match=r"Landlock is off.*--trust-python"):
        platforms.main("check-python", ".")


WITHOUT_LANDLOCK = """
import os, socket, sys
from questioner.kernel import landlock
from questioner.python_host.process.confinement import Confinement
landlock.version = lambda: -1
Confinement().apply(for_authors=False)
for attempt in (socket.socket, os.fork, lambda: open(sys.argv[1], "w"), lambda: bytearray(1 << 30)):
    try:
        attempt()
        os._exit(1)
    except (PermissionError, MemoryError):
        pass
os._exit(7)
"""


@pytest.mark.skipif(bool(kernel.why_no_seccomp()), reason="this kernel lacks seccomp")
def test_without_landlock_the_other_limits_still_hold(tmp_path):
    assert subprocess.run([sys.executable, "-c", WITHOUT_LANDLOCK, tmp_path / "new"], check=False).returncode == 7
