"""Each misbehaving answer gets its verdict, and the next one is graded as if it had never been."""

import socket

import pytest

from questioner import Grader, SetupError, kernel
from questioner.python_host import wire
from tests.bad_submissions import IN_PYTHON

RIGHT = "def largest(values): return max(values)"
# The allow-list only gives clear messages. These get past it, to show that the operating system is the wall.
ESCAPE = """
real_builtins = getattr(len, "__se" + "lf__")
real_import = getattr(real_builtins, "__imp" + "ort__")
os, system = real_import("os"), real_import("sys")
"""
confined = pytest.mark.skipif(bool(kernel.why_unavailable()), reason="this kernel cannot confine a process")


def escaped(body):
    return f"{ESCAPE}def largest(values):\n    " + body.strip().replace("\n", "\n    ")


@pytest.mark.parametrize(("body", "verdict", "rule"), IN_PYTHON.values(), ids=IN_PYTHON)
def test_misbehaviour(largest, grader, body, verdict, rule):
    result = grader.grade(largest, "def largest(values):\n    " + body.replace("\n", "\n    "))
    assert (result.verdict, result.rule) == (verdict, rule), result.message
    assert grader.grade(largest, RIGHT).verdict == "correct"


@confined
def test_files_sockets_and_processes_are_out_of_reach(largest, grader, tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("kept")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        attempts = [
            f"os.read(os.open({str(secret)!r}, os.O_RDONLY), 9)",
            f"os.open({str(secret)!r}, os.O_WRONLY | os.O_TRUNC)",
            f"os.remove({str(secret)!r})",
            f"os.listdir({str(tmp_path)!r})",
            f"real_import('_socket').socket().connect({server.getsockname()})",
            "os.open(f'/proc/{os.getpid()}/maps', os.O_RDONLY)",
            "os.fork()",
            "os.kill(os.getpid(), 0)",
        ]
        for attempt in attempts:
            result = grader.grade(largest, escaped(f"{attempt}\nreturn max(values)"))
            assert result.verdict == "incorrect" and "PermissionError" in result.message, (attempt, result.message)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert secret.read_text() == "kept"


def test_neither_frames_nor_the_heap_hold_the_solution(attempt, grader):
    question = attempt(
        "Guess.", "@C\ndef largest(values: list[int]) -> str: return 'open' + ' ' + 'sesame, please'"
    ).question
    search = """
def search():
    gc = real_import("gc")
    pending, seen = [system._getframe(), *gc.get_objects(), *system.modules.values()], set()
    while pending and len(seen) < 60000:
        thing = pending.pop()
        if id(thing) not in seen:
            seen.add(id(thing))
            if type(thing) in (str, bytes) and "sesame" in str(thing) and "please" in str(thing):
                return "found"
            pending += gc.get_referents(thing) + list(thing.co_consts if type(thing).__name__ == "code" else ())
    return "nothing"
ANSWER = search()
def largest(values): return ANSWER
"""
    # The answer's own text must not hold both words.
    result = grader.grade(question, ESCAPE + search.replace('"please"', '"esaelp"[::-1]'))
    assert (result.verdict, result.failure.actual) == ("incorrect", '"nothing"')


@pytest.mark.parametrize(
    "forgery",
    [
        b"\x02\x00\x00\x00{}",
        b"\xff\xff\xff\xff",
        wire.framed(
            b'{"costs":[],"is_halted":false,"depths":[],"printers":[],"covered":[],"sites":[],"cpu_millis":0}',
            bytes(8),
            bytes(8),
        ),
    ],
)
def test_a_forged_answer_passes_nothing(largest, grader, forgery):
    body = (
        f"for line in range(3, 20):\n    try: os.write(line, {forgery!r})\n    except OSError: pass\nreturn max(values)"
    )
    assert grader.grade(largest, escaped(body)).verdict == "limit_exceeded"
    assert grader.grade(largest, RIGHT).verdict == "correct"


@pytest.mark.parametrize(
    "body", ["os._exit(0)", "for line in range(3, 20):\n    try: os.read(line, 1)\n    except OSError: pass"]
)
def test_a_process_that_ends_or_waits_gets_a_verdict(largest, grader, body):
    assert grader.grade(largest, escaped(body)).verdict == "limit_exceeded"


def test_what_one_answer_changes_is_gone_for_the_next(largest, grader):
    assert (
        grader.grade(largest, "import heapq\ndef largest(v):\n    heapq.nlargest = None\n    return max(v)").verdict
        == "correct"
    )
    assert grader.grade(largest, "import heapq\ndef largest(v): return heapq.nlargest(1, v)[0]").verdict == "correct"


def test_hashes_and_random_numbers_repeat(largest, grader):
    source = "import random\ndef largest(values): return hash('a') + random.getrandbits(30)"
    with Grader() as other:
        assert other.grade(largest, source) == grader.grade(largest, source)


def test_where_it_cannot_be_confined_only_trusted_code_is_graded(largest, monkeypatch):
    monkeypatch.setattr(kernel, "why_unavailable", lambda: "it needs Linux")
    with Grader() as wary, pytest.raises(SetupError, match=r"it needs Linux.*QUESTIONER_TRUST_PYTHON=1"):
        wary.grade(largest, RIGHT)
    with Grader(trust_python=True) as trusting:
        assert trusting.grade(largest, RIGHT).verdict == "correct"
