"""What students write, what they are given, and which of the author's code is the solution's alone."""

import re
from collections.abc import Iterable, Iterator, Sequence

from mutators.syntax import TYPE_DECLARATIONS
from questioner.engine.building.draft import Draft
from questioner.engine.description.asked_classes import hands_out_class
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.tree_queries import import_name
from questioner.model.languages import LanguageName, Source, language_of, suffix_of
from questioner.model.plan import SCRIPT
from questioner.model.question import Question, Track
from questioner.model.results import Shares


def with_helpers_hidden(draft: Draft) -> Draft:
    """It comes last, since the author's own wrong answers may use them."""
    given = draft.authored.given_sources(set(_known_names(draft.question)))
    if given == draft.question.common:
        return draft
    hidden = [each for each in draft.question.common if each not in given]
    tracks = {name: _measured_with(hidden, track, draft) for name, track in draft.question.tracks.items()}
    return draft.having(given=given, tracks=tracks)


def _measured_with(hidden: Sequence[Source], track: Track, draft: Draft) -> Track:
    """Students must write for themselves what the helpers do, so the limits allow for those."""
    runtime, measures = draft.programs.runtime, track.measures
    assert measures
    languages = [frontend_for(language_of(each.name) or draft.question.language) for each in hidden]
    trees = [language.parse(each.text, runtime.environment) for language, each in zip(languages, hidden, strict=True)]
    paths = sum(language.paths(node) for language, tree in zip(languages, trees, strict=True) for node in tree.nodes)
    more = {
        "complexity": measures.complexity + paths,
        "source_lines": measures.source_lines + sum(len(set(tree.code_lines(tree.root.span))) for tree in trees),
        "size": measures.size + runtime.common.facts.size,
    }
    return track.model_copy(update={"measures": measures.model_copy(update=more)})


def with_given_types(draft: Draft) -> Draft:
    """Those that could not be common code, since they need what students write or stand in the solution's file."""
    question = draft.question
    if question.platform == "python":
        return draft
    tracks = {
        name: track.model_copy(update={"supplied": tuple(_supplied(draft, name))})
        for name, track in question.tracks.items()
    }
    if tracks == question.tracks:
        return draft
    for name in (each for each in ("java", "kotlin") if not (each in tracks and tracks[each].supplied)):
        message = f"An answer in {name.title()} must include the given types: no solution in {name.title()} has them."
        draft = draft.noting(draft.remark("given", message))
    return draft.having(tracks=tracks)


def _supplied(draft: Draft, language: LanguageName) -> Iterator[Source]:
    question = draft.question
    track = question.tracks[language]
    root = frontend_for(language).parse(track.reference, draft.programs.runtime.environment).root
    imports = "".join(f"import {import_name(node)};\n" for node in root.all("imports"))
    for node in root.all("members"):
        is_another = node.kind in TYPE_DECLARATIONS and node.name != question.class_name
        if is_another and hands_out_class(track.description, node.name):
            yield Source(node.name + suffix_of(language), imports + node.text)


def _known_names(question: Question) -> Iterator[str]:
    """Those that students can read, and those of the types that their code meets."""
    for track in question.tracks.values():
        yield from re.findall(r"\w+", f"{track.description} {track.starter or ''} {track.template!r}")
    interface = question.interface
    members = [
        *(each.shape for each in interface.operations),
        *(it for each in interface.classes for it in each.fields),
    ]
    types = [each for member in members for each in (member.type, *member.parameters)]
    types += (each for shape in (*interface.classes, *interface.hinted_classes) for each in shape.parents)
    names = [*(part.name for each in types for part in each.walk()), *(each.name for each in interface.hinted_classes)]
    yield from (part for name in names for part in re.split(r"[.$]", name))


def shares_of(draft: Draft) -> Shares:
    programs = draft.programs
    given = programs.for_students.common_names
    supplied = {each.name.partition(".")[0] for each in draft.question.tracks[draft.question.language].supplied}
    return Shares(
        written=tuple(each for each in dict.fromkeys(_written(draft.question)) if each not in supplied),
        given=_listed(given | supplied),
        hidden=_listed(programs.common_names - given),
    )


def _written(question: Question) -> Iterator[str]:
    interface = question.interface
    for operation in (each for each in interface.operations if not each.is_given and each.role != "both"):
        if question.kind != "snippet" and operation.member.name != SCRIPT:
            is_whole = operation.owner or (question.kind == "class" and operation.member.owner == interface.class_name)
            yield simple_name(interface.owner_of(operation).name) if is_whole else operation.shape.written_name
    yield from map(simple_name, interface.written_types)


def _listed(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(each for each in names if each.isidentifier()))
