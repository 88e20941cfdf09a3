"""The client, against a mock of the API for each way in which a service fails, and against a real server."""

import json
import os
import socket
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import httpx
import pytest

import questioner
from questioner.course.auditing import language_model
from questioner.course.auditing.language_model import LanguageModel
from questioner.course.auditing.preconditions import _condition
from tests.python_support import control
from tests.questioner.course.regrading.support import write
from tests.support import run


def reply(text, **message):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text, **message}}
    return 200, json.dumps({"choices": [choice]})


class Mock(BaseHTTPRequestHandler):
    def do_POST(self):
        prompt = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][0]["content"]
        self.server.prompts.append(prompt)
        if answer := self.server.answer(prompt):
            self.send_response(answer[0])
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(answer[1].encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mock) as server:
        server.prompts = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        monkeypatch.setattr(language_model, "_RETRIES", 0)
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((429, "{}"), "rate limit"),
        ((401, "{}"), "does not accept the key"),
        ((404, '{"error": {"message": "no such model"}}'), "no such model"),
        ((500, "oops"), "turned down"),
        ((200, "<html>"), "did not answer as"),
        ((200, '{"choices": []}'), "did not answer as"),
        ((200, "[1]"), "did not answer as"),
        (reply(None, refusal="No."), "refused"),
        (reply(" "), "empty"),
        (None, "cannot be reached"),
    ],
)
def test_a_failing_service(service, tmp_path, answer, words):
    service.answer = lambda prompt: answer
    with pytest.raises(questioner.QuestionerError, match=words):
        LanguageModel("m", tmp_path).code_for("Hello", "answer", 1)
    assert not list(tmp_path.iterdir())


def test_a_slow_service(service, tmp_path, monkeypatch):
    monkeypatch.setattr(language_model, "_SECONDS", 0.05)
    done = threading.Event()
    service.answer = lambda prompt: done.wait() and None
    with pytest.raises(questioner.QuestionerError, match="did not answer within"):
        LanguageModel("m", tmp_path).code_for("Hello", "answer", 1)
    done.set()


def test_no_service(tmp_path, monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(questioner.QuestionerError, match="needs a service"):
        LanguageModel("m", tmp_path).code_for("Hello", "answer", 1)


def question_in(folder, description, code):
    return write(folder, {"question.py": control(description, code)})


def test_it_sees_only_the_description_and_its_replies_are_reused(service, tmp_path):
    code = "@C\ndef count(n: int) -> int:\n    secret = n\n    return secret if n > 0 else 1 - n"
    folder = question_in(tmp_path / "q", "Return how far `n` is from zero.", code)
    students = write(tmp_path / "class", {"ann.py": "def count(n):\n    private = abs(n)\n    return private"})
    bodies = cycle(["return max(n, -n)", "return -n if n < 0 else n", "import os; os.remove('x')", "return )"])
    service.answer = lambda prompt: reply(f"Here it is:\n```python\ndef count(n):\n    {next(bodies)}\n```")
    first = questioner.audit(folder, [students], model="tiny", workers=1)
    assert [each.kind for each in first.findings] == ["solution_differs"] and first.verdicts["forbidden"]
    assert all(
        "def count(n: int) -> int" in it and "secret" not in it and "private" not in it for it in service.prompts
    )
    assert questioner.audit(folder, [students], model="tiny", workers=1) == first
    assert len(service.prompts) == len(list(folder.glob("question.audit/tiny/*.md"))) == 6


PROMISED = "Return `n` without its sign. For example, `size(49)` returns `49`. You may assume that `n` is lucky."
SIZE = "@C\ndef size(n: int) -> int:\n    if n % 2:\n        n = abs(n)\n    return n"


def test_only_a_precondition_that_passes_its_checks_is_proposed(service, tmp_path):
    folder = question_in(tmp_path, PROMISED, SIZE)
    conditions = iter(["n % 3 == 0", "n > 0", "n % 7 == 0"])
    service.answer = lambda prompt: reply(next(conditions) if "promises this" in prompt else "I cannot.")
    (finding,) = questioner.audit(folder, model="tiny", workers=1).findings
    assert (finding.kind, finding.condition) == ("precondition", "n % 7 == 0")
    assert run("review", folder, "--accept", finding.id).returncode == 0
    assert "return n % 7 == 0" in (folder / "question.py").read_text()


@pytest.mark.parametrize("code", ["true; } static { run(); } boolean g() { return true", "true /*", "a) or (b", '"a'])
def test_a_condition_is_one_expression(code):
    assert not _condition(code)
    assert _condition('return s.matches("[;(]") &&\n n > 0;') == 's.matches("[;(]") && n > 0'


@pytest.mark.model
def test_a_real_server(tmp_path, monkeypatch):
    """QUESTIONER_TEST_MODEL names a small chat model's GGUF file, and llama.cpp's server must be on the PATH."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "--model", os.environ["QUESTIONER_TEST_MODEL"], "--port", str(port), "--predict", "150"]
    monkeypatch.setenv("OPENAI_BASE_URL", address := f"http://127.0.0.1:{port}/v1")
    code = "@C\ndef add(a: int, b: int) -> int:\n    return a + b"
    folder = question_in(tmp_path, "Write `add`, which returns the sum of two numbers.", code)
    with subprocess.Popen([*command, "--seed", "1", "--temp", "0"], stderr=subprocess.DEVNULL) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=8)) as client:
                while client.get(f"{address}/models").status_code == 503:
                    time.sleep(0.2)
            done = questioner.audit(folder, model="small", workers=1)
        finally:
            server.terminate()
    assert done.verdicts.total() == 6 and done.verdicts["correct"] >= 2
    assert not done.findings
