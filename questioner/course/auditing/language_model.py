"""Asks a language model for code, through the OpenAI-compatible API, and keeps each reply for the author to read."""

import hashlib
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt
from slugify import slugify

from questioner.course.auditing.records import text_of
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically

if TYPE_CHECKING:
    from openai import OpenAI

_SECONDS = 300
_RETRIES = 3
_LONGEST_REPLY = 100_000
_LONGEST_QUOTATION = 300
_SETTINGS = "OPENAI_BASE_URL and OPENAI_API_KEY"


class LanguageModel:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder / (slugify(name, max_length=80) or "model")

    def code_for(self, prompt: str, label: str, number: int) -> str:
        """The code in its reply. A prompt is sent once for each number, and never again. Raises QuestionerError."""
        path = self.folder / f"{label}-{hashlib.sha256(prompt.encode(errors='replace')).hexdigest()[:8]}-{number}.md"
        if not path.exists():
            write_atomically(path, self._reply(prompt)[:_LONGEST_REPLY].encode(errors="replace"))
        reply = text_of(path).rpartition("</think>")[2]
        blocks = [each.content for each in MarkdownIt().parse(reply) if each.type == "fence"]
        return max(blocks, key=len, default=reply)

    @cached_property
    def _client(self) -> "OpenAI":
        try:
            from openai import OpenAI
        except ImportError as error:
            raise QuestionerError("--model needs the OpenAI client. Install Questioner's `model` extra.") from error
        key, address = os.environ.get("OPENAI_API_KEY"), os.environ.get("OPENAI_BASE_URL") or None
        if not (key or address):
            raise QuestionerError(
                "--model needs a service. Set OPENAI_BASE_URL for one of your own, such as llama.cpp or Ollama, "
                "and OPENAI_API_KEY for one that has a key."
            )
        # The client insists on a key, though a local server has none.
        return OpenAI(api_key=key or "none", base_url=address, timeout=_SECONDS, max_retries=_RETRIES)

    def _reply(self, prompt: str) -> str:
        client = self._client
        import openai

        service = f"The service at {client.base_url.host}"
        try:
            answer = client.chat.completions.create(model=self.name, messages=[{"role": "user", "content": prompt}])
            choice = answer.choices[0]
            text, refusal = choice.message.content, choice.message.refusal or choice.finish_reason == "content_filter"
        except openai.APITimeoutError as error:
            raise self._stopped(f"{service} did not answer within {_SECONDS} seconds") from error
        except openai.APIConnectionError as error:
            raise self._stopped(f"{service} cannot be reached. Check {_SETTINGS}") from error
        except openai.RateLimitError as error:
            raise self._stopped(f"{service} says that you are over its rate limit or quota") from error
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            raise self._stopped(f"{service} does not accept the key. Check {_SETTINGS}") from error
        except openai.APIStatusError as error:
            reason = error.message[:_LONGEST_QUOTATION]
            raise self._stopped(f"{service} turned down a request for {self.name} ({reason})") from error
        except (openai.APIError, ValueError, TypeError, AttributeError, LookupError) as error:
            raise self._stopped(f"{service} did not answer as the OpenAI API does. Check {_SETTINGS}") from error
        if refusal or not (isinstance(text, str) and text.strip()):
            raise self._stopped(f"{self.name} {'refused to answer' if refusal else 'gave an empty answer'}")
        return text

    def _stopped(self, reason: str) -> QuestionerError:
        return QuestionerError(f"{reason}. Replies so far are kept, so you can run the same command again.")
