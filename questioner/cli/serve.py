"""`questioner serve`."""

import os
import socket
from pathlib import Path

import click

from questioner.model.errors import QuestionerError
from questioner.workers.machine import default_workers

_DRAIN_SECONDS = 60


@click.command()
@click.argument("folder", metavar="BUILT_DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs a token in QUESTIONER_TOKEN.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(min=1), help="Submissions to grade at once.  [default: one a core]")
@click.option("--queue", type=click.IntRange(min=0), default=128, show_default=True, help="How many more may wait.")
def serve(folder: Path, host: str, port: int, workers: int | None, queue: int) -> None:
    """Serve a grading API and a practice page for the built questions in BUILT_DIR."""
    try:
        import uvicorn

        from questioner.course.service.access import is_loopback
        from questioner.course.service.app import create_app
    except ImportError as error:
        raise QuestionerError("This needs FastAPI and uvicorn. Install Questioner with its `serve` extra.") from error

    token = os.environ.get("QUESTIONER_TOKEN", "").strip() or None
    if token is None and not is_loopback(host):
        raise QuestionerError(
            f"To serve on {host}, set QUESTIONER_TOKEN to a secret, such as `openssl rand -hex 16` prints."
        )
    app = create_app(folder, workers=workers or default_workers(), queue=queue, token=token)
    access = app.state.access
    if access.why_private and not is_loopback(host):
        raise QuestionerError(f"To serve on {host}, {access.why_private}.")
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise QuestionerError(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    click.echo(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/", err=True)
    if access.is_token_generated:
        click.echo(f"If you are asked for a token, it is {access.token}", err=True)
    config = uvicorn.Config(
        app,
        http="h11",  # It bounds the size of headers. httptools, which uvicorn prefers if it is installed, does not.
        log_level="warning",
        access_log=False,
        proxy_headers=False,  # Access depends on the real address of the client.
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )
    uvicorn.Server(config).run([listener])
