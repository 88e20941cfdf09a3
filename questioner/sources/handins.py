"""Tells which of a hand-in's files are sources, and in which language."""

from collections.abc import Mapping

from questioner.model.languages import LanguageName, language_of, platform_of
from questioner.model.question import Question
from questioner.sources.projects import Project, readable_texts


def sources_among(files: Mapping[str, bytes], question: Question) -> tuple[LanguageName, dict[str, bytes]]:
    """The language in which the question is answered, and the files in it. With no answer, the commonest one."""
    by_language: dict[LanguageName, dict[str, bytes]] = {}
    for name, content in sorted(files.items()):
        if language := language_of(name):
            by_language.setdefault(language, {})[name] = content

    def rank(language: LanguageName) -> tuple[object, ...]:
        texts = readable_texts(by_language[language], question.bank.encoding)
        return Project(question, texts, language).fit, len(texts), language == question.language

    usable = {name: each for name, each in by_language.items() if platform_of(name) == question.platform}
    by_language = usable or by_language
    chosen = max(by_language, key=rank) if len(by_language) > 1 else next(iter(by_language))
    return chosen, by_language[chosen]
