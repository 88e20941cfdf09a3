"""The questions that a worker keeps loaded."""

from cachetools import LRUCache

from questioner.engine.execution.jvm import host
from questioner.engine.loaded_question import LoadedQuestion
from questioner.model.jobs import Ask, QuestionQuery
from questioner.model.question import Question

_MOST_QUESTIONS = 32
_MOST_HEAP_BYTES = 176 << 20
_GARBAGE_BYTES = 64 << 20
"""How far the heap may grow before it is worth collecting it to see what is really in use."""


class QuestionCache:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._loaded: LRUCache[str, LoadedQuestion] = LRUCache(_MOST_QUESTIONS)
        self._next_collection = _MOST_HEAP_BYTES + _GARBAGE_BYTES

    def get(self, question_hash: str) -> LoadedQuestion:
        if question_hash not in self._loaded:
            self._loaded[question_hash] = LoadedQuestion.of(Question.model_validate_json(self._ask(QuestionQuery())))
        return self._loaded[question_hash]

    def make_room(self) -> None:
        """Recordings share the heap with the submission, so older questions go when they take too much of it."""
        if host.heap_bytes() <= self._next_collection:
            return
        while not host.collect_down_to(_MOST_HEAP_BYTES) and len(self._loaded) > 1:
            for _ in range(len(self._loaded) // 2):
                self._loaded.popitem()
        self._next_collection = max(host.heap_bytes(), _MOST_HEAP_BYTES) + _GARBAGE_BYTES
