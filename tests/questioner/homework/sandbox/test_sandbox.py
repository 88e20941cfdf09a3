"""What a command can reach, and how it is stopped."""

import os
import shutil
import socket

import psutil
import pytest

from questioner import SetupError
from questioner.homework import Sandbox, load_homework, run_homework

OLD_BUBBLEWRAP = """#!/bin/sh
for word; do
  case $word in
    --help) exit 0 ;;
    --size | --disable-userns) echo "bwrap: Unknown option $word" >&2; exit 1 ;;
  esac
done
exec {real} "$@"
"""


@pytest.fixture(autouse=True, params=["installed", "before 0.8"])
def bubblewrap(request, tmp_path_factory, monkeypatch):
    """Every test also runs on a bubblewrap that lacks the newer options."""
    if request.param != "installed":
        program = tmp_path_factory.mktemp("bin") / "bwrap"
        program.write_text(OLD_BUBBLEWRAP.format(real=shutil.which("bwrap")))
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{program.parent}:{os.environ['PATH']}")


def test_a_command_has_no_privileges_and_can_gain_none(run_test):
    script = (
        "unshare --version && ! unshare --user true && grep -q '^CapEff:.0*$' /proc/self/status && test $UID = 1000"
    )
    assert run_test(script).reason is None


@pytest.mark.parametrize("folder", ["/", "/repo", "/test", "/artifact", "/usr", "/dev", "/dev/shm"])
def test_only_scratch_is_writable(run_test, folder):
    assert run_test(f"touch /scratch/a $(mktemp) && ! touch {folder}/made").reason is None


def test_nothing_of_the_host_is_there(run_test, tmp_path, monkeypatch):
    monkeypatch.setenv("A_SECRET", "hidden")
    assert run_test(f'! ls {tmp_path} && ! ls /home && ! ls /etc/passwd && test -z "$A_SECRET"').reason is None


def test_a_toolchain_is_there_when_named(run_test, tmp_path):
    (tool := tmp_path / "kit" / "bin" / "tool").parent.mkdir(parents=True)
    tool.write_text("#!/bin/sh\n")
    tool.chmod(0o755)
    assert run_test(["tool"]).status == "failed"
    assert run_test(["tool"], Sandbox(toolchains=(tmp_path / "kit",))).reason is None


def test_the_config_is_hidden_when_the_submission_holds_it(write_config, tmp_path):
    folder = write_config(
        {"c": {"tests": {"t": {"cmd": ["sh", "-c", "test -d /repo/hw && ! cat /repo/hw/grader_config.json"]}}}}
    )
    assert run_homework(load_homework(folder), tmp_path).passed


def test_there_is_no_network(run_test):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert run_test(f"echo >/dev/tcp/127.0.0.1/{listener.getsockname()[1]}").status == "failed"


def test_links_and_dots_lead_nowhere(run_test, repo, tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    (repo / "real").write_text("x")
    for name, target in {
        "out": secret,
        "up": "../secret",
        "loop": "loop",
        "in": "real",
        "absolute": "/repo/real",
    }.items():
        (repo / name).symlink_to(target)
    passes = {
        path: run_test(["cat"], input=[{"fd": 0, "file_path": path}]).status == "passed"
        for path in ("out", "up", "loop", "../secret", "in", "absolute")
    }
    assert [path for path, has_passed in passes.items() if has_passed] == ["in", "absolute"]
    for script in (f"ln -s {secret} /scratch/a", "mkfifo /scratch/a", "truncate -s 9G /scratch/a"):
        assert "did not produce" in run_test(script, output=[{"file_path": "a", "preserve": "a"}]).reason


def test_an_input_file_cannot_be_changed(run_test, repo):
    (repo / "in").write_text("x")
    assert run_test("echo y >/proc/self/fd/0", input=[{"fd": 0, "file_path": "in"}]).status == "failed"
    assert (repo / "in").read_text() == "x"


def test_large_input_and_output_do_not_deadlock(run_test):
    text = "0123456789\n" * 400_000
    assert (
        run_test(["cat"], input=[{"fd": 0, "raw": text}], output=[{"fd": 1, "compare": {"raw": text}}]).reason is None
    )
    assert run_test(["true"], input=[{"fd": 0, "raw": text}]).reason is None


@pytest.mark.parametrize(
    ("script", "fields", "reason"),
    [
        ("setsid sleep 987 & sleep 987", {"constraints": {"timeout": 1}}, "limit of 1 seconds"),
        ("sleep 987", {"constraints": {"timeout": 2000}}, "limit of 2 seconds"),
        ("for n in 1 2 3; do perl -e '$a = 1 x 20e6; sleep 987' & done; wait", {"constraints": {"mem": 50}}, "50 MB"),
        ("yes", {}, "of output"),
        (
            "perl -e 'for (1..200) { fork() // exit 1 or last } sleep 987'",
            {},
            "processes" if os.getuid() == 0 else "It ",
        ),
        ("head -c 3000000 /dev/zero >/scratch/a", {}, "exited with 1"),
    ],
)
def test_limits_end_the_whole_tree(run_test, script, fields, reason):
    assert reason in run_test(script, Sandbox(ceiling_seconds=2, processes=40, scratch_bytes=1 << 20), **fields).reason
    survivors = [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", "987"]]
    assert not psutil.wait_procs(survivors, timeout=10)[1]


def test_without_bubblewrap_nothing_runs(run_test, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SetupError, match="apt install bubblewrap"):
        run_test("true")
