"""The routes. No response holds a solution or a mutant."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from fastapi import APIRouter, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field, model_validator

from jvm_bridge.errors import SetupError
from questioner.course.assignments import QuestionAssignment, Work
from questioner.course.given_code import given_code
from questioner.course.reports import description_html
from questioner.course.service.access import Access, is_loopback
from questioner.course.service.catalogue import Catalogue
from questioner.course.service.fair_queue import Client
from questioner.course.service.grading_queue import GradingQueue, QueueFull
from questioner.course.service.middleware import RequestChecks
from questioner.course.service.starters import tests_starter
from questioner.course.service.structures import structure_notes
from questioner.model.errors import QuestionerError
from questioner.model.interface import Kind
from questioner.model.languages import LanguageName, language_of
from questioner.model.question import Question
from questioner.model.results import Result
from questioner.sources.notebooks import NotANotebook, is_notebook, python_in
from questioner.workers.grader import SubmittedCode

_STATIC = Path(__file__).with_name("static")
_REFRESH_SECONDS = 1
_RETRY = {"Retry-After": "1"}
_NO_SUCH_QUESTION = "There is no such question."
_REFUSALS: dict[int | str, dict[str, Any]] = {
    404: {"description": _NO_SUCH_QUESTION},
    413: {"description": "The request is too large."},
    503: {"description": "The queue is full. Retry-After says when to try again."},
}
_log = logging.getLogger("questioner")
routes = APIRouter()


class Submission(BaseModel):
    language: LanguageName | None = None
    source: str | None = None
    files: dict[str, str] | None = Field(default=None, min_length=1, max_length=QuestionAssignment.most_files)
    """In place of `source`, each file's text by its path."""
    hint: bool = False

    @model_validator(mode="after")
    def _has_code(self) -> Self:
        if (self.source is None) == (self.files is None):
            raise ValueError("give either source or files")
        return self

    def code_for(self, question: Question) -> tuple[LanguageName, SubmittedCode]:
        """Raises NotANotebook."""
        if self.files is None:
            return self.language or question.usual_language, self.source or ""
        texts = {name: text for name, text in self.files.items() if not is_notebook(name)}
        texts |= {f"{name}.py": python_in(text, name) for name, text in self.files.items() if is_notebook(name)}
        language, files = QuestionAssignment(question).sources(
            Work({name: text.encode(errors="replace") for name, text in texts.items()})
        )
        return language if any(map(language_of, files)) else self.language or language, files


class Listing(BaseModel):
    slug: str
    name: str
    kind: Kind
    languages: list[LanguageName]
    tags: list[str]


class Prompt(BaseModel):
    description: str
    """CommonMark."""
    description_html: str
    """With the rules under it."""
    rules: list[str]
    """Which inputs are tested, and what else can fail an answer. CommonMark."""
    given: str
    """The declarations of the code that students are given. For Kotlin they are in Java."""
    starter: str | None
    takes_tests: bool
    tests_starter: str


class Details(Listing):
    prompts: dict[LanguageName, Prompt]
    offers_hints: bool
    notation_html: str
    """How feedback writes the question's linked structures, if it has any."""


def create_app(folder: Path, *, workers: int, queue: int, token: str | None = None) -> FastAPI:
    """Raises QuestionerError if the folder holds no built question."""
    catalogue = Catalogue(folder)
    catalogue.refresh()
    if not catalogue.questions:
        raise QuestionerError(f"There is no built question in {folder}. Make some with `questioner build`.")
    # The interactive documentation pages would load their scripts from a CDN.
    app = FastAPI(title="Questioner", version=version("questioner"), lifespan=_lifespan, docs_url=None, redoc_url=None)
    app.state.catalogue, app.state.queue = catalogue, GradingQueue(workers, queue)
    app.include_router(routes)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_exception_handler(RequestValidationError, _explain_invalid)
    app.state.access = Access(token)
    app.add_middleware(RequestChecks, access=app.state.access)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    async def warm_up_and_refresh() -> None:
        try:
            await asyncio.to_thread(app.state.queue.warm_up, app.state.catalogue)
        except SetupError as error:
            _log.error("%s", error)
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            await asyncio.to_thread(app.state.catalogue.refresh)

    background = asyncio.create_task(warm_up_and_refresh())
    yield
    background.cancel()
    app.state.queue.close()


async def _explain_invalid(request: Request, error: Exception) -> Response:
    """FastAPI's own answer would echo the whole submission."""
    faults = error.errors() if isinstance(error, RequestValidationError) else []
    return JSONResponse(
        {"detail": [{"loc": each["loc"], "msg": each["msg"], "type": each["type"]} for each in faults]}, 422
    )


@routes.get("/", include_in_schema=False)
async def practice_page() -> FileResponse:
    return FileResponse(_STATIC / "index.html")


@routes.get("/health", responses={503: {"description": "It is still warming up."}})
async def health(request: Request) -> dict[str, str]:
    if not request.app.state.queue.is_warm:
        raise HTTPException(503, "The workers are warming up.", _RETRY)
    return {"status": "ok"}


@routes.get("/metrics")
async def metrics(request: Request) -> Response:
    return Response(generate_latest(request.app.state.queue.registry), media_type=CONTENT_TYPE_LATEST)


@routes.get("/questions")
async def list_questions(request: Request) -> list[Listing]:
    return list(map(_listing, request.app.state.catalogue.questions.values()))


@routes.get("/questions/{slug}", responses={404: _REFUSALS[404]})
async def describe_question(slug: str, request: Request) -> Details:
    question = _question(slug, request)
    prompts = {
        language: Prompt(
            description=track.description,
            description_html=description_html(question.prompt(language)),
            rules=question.rules_for(language),
            given=given_code(question, language),
            starter=track.starter,
            takes_tests=question.why_tests_are_not_offered(language) is None,
            tests_starter=tests_starter(question, language),
        )
        for language, track in question.tracks.items()
    }
    notation = description_html("\n\n".join(structure_notes(question)))
    return Details(
        **dict(_listing(question)), prompts=prompts, offers_hints=question.bank.hints, notation_html=notation
    )


@routes.post("/questions/{slug}/grade", responses=_REFUSALS)
async def grade_solution(slug: str, submission: Submission, request: Request) -> Result:
    return await _graded(slug, submission, request, tests=False)


@routes.post("/questions/{slug}/grade-tests", responses={**_REFUSALS, 409: {"description": "It takes no tests."}})
async def grade_tests(slug: str, submission: Submission, request: Request) -> Result:
    return await _graded(slug, submission, request, tests=True)


async def _graded(slug: str, submission: Submission, request: Request, *, tests: bool) -> Result:
    queue: GradingQueue = request.app.state.queue
    question = _question(slug, request)
    try:
        # Picking among many files takes a while, and other requests must not wait for it.
        pick = partial(submission.code_for, question)
        language, code = await asyncio.to_thread(pick) if submission.files else pick()
        return await queue.grade(_client(request), question, code, language, tests=tests, hint=submission.hint)
    except NotANotebook as error:
        raise HTTPException(422, str(error)) from None
    except QueueFull:
        raise HTTPException(503, "The grader is busy. Try again in a moment.", _RETRY) from None
    except QuestionerError as error:
        raise HTTPException(409, str(error)) from None
    except SetupError as error:
        _log.error("%s", error)
        message = "This machine cannot grade that, which says nothing about your code. Tell the course staff."
        return Result(language=language, verdict="error", score=None, message=message)


def _client(request: Request) -> Client:
    """Only a proxy on this machine is believed about an address, and it adds the one that it saw last."""
    address = request.client.host if request.client else ""
    if is_loopback(address):
        address = ",".join(request.headers.getlist("x-forwarded-for")).rpartition(",")[2].strip() or address
    return Client(address, request.headers.get("questioner-client", ""))


def _question(slug: str, request: Request) -> Question:
    catalogue: Catalogue = request.app.state.catalogue
    if (question := catalogue.questions.get(slug)) is None:
        raise HTTPException(404, _NO_SUCH_QUESTION)
    return question


def _listing(question: Question) -> Listing:
    return Listing(
        slug=question.slug,
        name=question.name,
        kind=question.kind,
        languages=list(question.tracks),
        tags=list(question.tags),
    )
