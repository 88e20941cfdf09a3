"""The real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from questioner.course.service.fair_queue import Client, FairQueue
from tests.questioner.course.service.support import GRADE, RIGHT, SLOW, TOKEN, serving, until
from tests.support import run


@pytest.fixture(scope="module")
def built(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    sample("larger_of_two").save(folder / "larger.json")
    return folder


@pytest.fixture(scope="module")
def service(built):
    with serving(built) as client_and_server:
        yield client_and_server


@pytest.fixture
def client(service):
    return service[0]


def test_it_lists_describes_and_grades_without_showing_the_solution(client):
    responses = [
        client.get("/questions"),
        client.get("/questions/larger-of-two"),
        client.post(GRADE, json={"language": "java", "source": RIGHT}),
        client.post(f"{GRADE}-tests", json={"source": "void test() { assert larger(1, 2) == 2; }"}),
        client.get("/metrics"),
        client.get("/openapi.json"),
    ]
    assert "Replace this" in responses[1].json()["prompts"]["java"]["starter"]
    assert [each.json()["verdict"] for each in responses[2:4]] == ["correct", "incorrect"]
    assert 'questioner_grades_total{language="java",verdict="correct"}' in responses[4].text
    assert not any(each.is_error or "first > second" in each.text for each in responses)


def test_bad_requests_are_refused(client):
    assert client.post("/questions/none/grade", json={"source": ""}).status_code == 404
    assert client.post(GRADE, json={"language": "c", "source": ""}).status_code == 422
    assert client.post(GRADE, json={"source": "x" * 1_100_000}).status_code == 413
    assert client.post(GRADE, content=iter([b" " * 1_100_000])).status_code == 413
    assert client.post(f"{GRADE}-tests", json={"language": "kotlin", "source": ""}).status_code == 409
    assert client.get("/questions", headers={"Host": "rebound.example"}).status_code == 421


def test_it_takes_several_files(client):
    files = {"src/Answer.java": RIGHT, "src/Other.java": "class Other { broken", "notes.md": "Hello"}
    assert client.post(GRADE, json={"files": files}).json()["verdict"] == "correct"
    for wrong in ({}, {"files": {}}, {"files": files, "source": RIGHT}, {"files": {"lab.ipynb": "{"}}):
        assert client.post(GRADE, json=wrong).status_code == 422


def test_a_proxied_request_needs_the_token_that_was_printed(service):
    client, server = service
    forwarded = {"X-Forwarded-For": "192.0.2.1"}
    assert client.post(GRADE, json={"source": RIGHT}, headers=forwarded).status_code == 401
    token = server.stderr.readline().split()[-1]
    assert client.get("/questions", headers={**forwarded, "Authorization": f"Bearer {token}"}).is_success


def test_a_new_build_is_picked_up(client, built, sample):
    sample("three_ints").save(built / "three.json")
    until(lambda: client.get("/questions/three-ints").is_success)
    assert client.get("/questions/three-ints").json()["kind"] == "class"


def test_a_full_queue_a_token_and_draining(built):
    with serving(built, "--queue", 0, QUESTIONER_TOKEN=TOKEN) as (client, server), ThreadPoolExecutor() as threads:
        assert client.get("/questions").status_code == 401
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        slow = threads.submit(client.post, GRADE, json={"source": SLOW})
        until(lambda: "questioner_pending 1" in client.get("/metrics").text)
        refused = client.post(GRADE, json={"source": RIGHT})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        server.terminate()
        assert slow.result().json()["verdict"] == "limit_exceeded"


def test_another_address_needs_a_token(built):
    done = run("serve", built, "--host", "0.0.0.0")
    assert (done.returncode, "QUESTIONER_TOKEN" in done.stderr) == (2, True)


@pytest.mark.slow
def test_one_client_cannot_fill_the_queue(built):
    with serving(built, "--queue", 2) as (client, _), ThreadPoolExecutor() as threads:

        def post(name, source):
            return client.post(GRADE, json={"source": source}, headers={"Questioner-Client": name}).status_code

        greedy = []
        for count, source in enumerate((SLOW, RIGHT, RIGHT), 1):
            greedy.append(threads.submit(post, "greedy", source))
            until(lambda count=count: f"questioner_pending {count}" in client.get("/metrics").text)
        assert [post("greedy", RIGHT), post("modest", RIGHT)] == [503, 200]
        assert [each.result() for each in greedy] == [200, 200, 503]


def test_addresses_take_turns_and_new_names_gain_nothing():
    queue = FairQueue()
    for number in range(4):
        queue.add(Client("a", str(number)), f"a{number}")
    assert queue.make_room_for(Client("a", "another")) is None
    assert queue.make_room_for(Client("b")) == "a0"
    queue.add(Client("b"), "b")
    assert [queue.take() for _ in range(len(queue))] == ["a1", "b", "a2", "a3"]
