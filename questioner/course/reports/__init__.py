"""Self-contained HTML pages. Everything put into one is escaped, and none loads a resource."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup


def description_html(commonmark: str) -> Markup:
    """Tags in a description, such as the one in List<String>, stay text."""
    return Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(commonmark))


def page(template: str, **context: Any) -> str:
    """Only the script of the same name, if there is one, may run in it."""
    file = files(__name__) / "templates" / template.replace(".html", ".js")
    script = file.read_text("utf-8") if file.is_file() else ""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return _templates().get_template(template).render(context, script=Markup(script), script_digest=digest)


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
