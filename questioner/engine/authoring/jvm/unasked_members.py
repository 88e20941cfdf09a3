"""Finds the members of a solution that its description gives students no reason to write."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.authoring.annotations import annotations_of
from questioner.engine.authoring.jvm import member_traits as traits
from questioner.engine.authoring.jvm.cleaning import hooks_in, is_used_outside, members_of, uses_outside
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.description.asked_classes import ASKS
from questioner.engine.description.displays import displays_in
from questioner.engine.description.normal_form import words_in
from questioner.engine.description.sentences import sentences_of
from questioner.engine.inputs.read_calls import reads_in
from questioner.engine.languages.kotlin.declarations import has_receiver
from questioner.model.interface import ExtraMembers
from questioner.model.shapes import CONSTRUCTOR

_SIGNATURE = re.compile(r"\b(?:public [\w<>\[\], ]+|fun) (?!main)\w+\(")
_SPEAKS_OF_ACCESSORS = re.compile(r"(?i)\b(?:[gs]etters?|accessors?|propert(?:y|ies)|retriev\w+)\b")
_SPEAKS_OF_HIDING = re.compile(
    r"(?i)\b(?:expos\w+|encapsulat\w+|publicly|immutable|read-only)\b|\bno(?:t| )[^.]*\b[gs]etters?\b"
)
_SPEAKS_OF_OVERLOADS = re.compile(r"(?i)overload|helper|version|\b(?:two|both|second|another) (?:\w+ )?(?:method|func)")
_SPEAKS_OF_DATA = re.compile(r"(?i)\bdata`? class")
_SPEAKS_OF_A_USER = re.compile(r"(?i)\b(?:user|prompt\w*|asks?|keyboard|input|type[sd]|enter\w*|command\w*)\b")
_ASKS_FOR_MAIN = re.compile(rf"(?i)\b(?:{ASKS}) (?:\w+ ){{0,3}}`?main\b")
_SPEAKS_OF_TRYING = re.compile(r"(?i)\b(?:test\w*|try|can|may)\b")
_CUES_FOR_OBJECTS_METHODS = {
    "toString": re.compile(r"(?i)print|string (?:form|representation)|as (?:a )?(?:string|text)"),
    "equals": re.compile(r"(?i)equal|\bsame\b"),
    "hashCode": re.compile(r"(?i)equal|\bsame\b|hash"),
}
_CUES_FOR_GENERATED_METHODS = {"toString": _CUES_FOR_OBJECTS_METHODS["toString"], "equals": re.compile("(?i)equal")}
_IDLE_ANNOTATIONS = {"Override", "SuppressWarnings", "Suppress", "JvmStatic", "Deprecated"}


class UnaskedMembers:
    def __init__(self, file: JvmFile, variants: Sequence[JvmFile], tested: Collection[str]) -> None:
        """`tested` are the names that the author's tests use, which students need as much as the description's."""
        self.tested = tested
        self._file = file
        self._variants = variants
        starters = (each.tree.text for each in variants if "Starter" in each.annotations)
        self._text = "\n".join([file.description, *(each.description for each in variants), *starters])
        self._hooks = hooks_in(file)
        self._keeps_its_members = bool(self._hooks) or "DesignOnly" in file.annotations
        self._owners = list(filter(traits.has_an_api, file.tree.find(*TYPE_DECLARATIONS)))
        groups = (file.tree.root.all("members"), *(members_of(each, file) for each in self._owners))
        self._by_owner = [list(filter(self._is_open, members)) for members in groups if not file.snippet]

    @cached_property
    def nodes(self) -> list[Node]:
        """The author's hooks may be about any member, so with those only a trial `main` goes."""
        members = [each for own in self._by_owner for each in own]
        mains = [each for each in members if each.name == "main"]
        unasked = [each for each in mains if "main" not in self.tested and self._is_a_trial(each, members)]
        is_a_program = len(unasked) < len(mains)
        named = [each for each in members if traits.is_ordinary(each) and self._is_named(each)]
        actions = [
            each for each in members if traits.is_an_action(each) and self._may_go(each) and not self._is_a_helper(each)
        ]
        # One that names a member only in passing does not list what students write.
        names_most = len(named) > len([each for each in actions if each not in named])
        lists_members = is_a_program or names_most or self._gives_signatures
        for own in () if self._keeps_its_members else self._by_owner:
            if is_a_program and not any(map(self._is_shown, own)):
                unasked += own
            else:
                unasked += self._spare_constructors([each for each in own if each.name == CONSTRUCTOR])
                unasked += self._unnamed(own, keeps=() if lists_members else actions if named else members)
        return unasked

    @cached_property
    def types(self) -> list[Node]:
        """Those with nothing left to ask for, such as one that only holds a trial `main`."""
        groups = zip(self._owners, self._by_owner[1:], strict=False)
        emptied = (owner for owner, own in groups if own and all(each in self.nodes for each in own))
        return [each for each in emptied if each is not self._file.subject and not annotations_of(each)]

    @property
    def unused(self) -> list[Node]:
        """Those that can be cut out of the solution, with the private methods that only they call."""
        methods = [each for each in self._file.tree.find("method") if each.role == "members"]
        gone = [each for each in methods if each in self.nodes or (self.nodes and "private" in each.keywords)]
        gone += filter(traits.is_computed, self.nodes)
        while used := [each for each in gone if self._is_used(each, gone)]:
            gone = [each for each in gone if each not in used]
        called = {use.name for each in gone if each in self.nodes for use in each.walk("identifier", "select")}
        return [each for each in gone if each in self.nodes or each.name in called]

    @property
    def extras(self) -> ExtraMembers:
        """What the solution has of its own accord, students may have too."""
        is_shown_wrong = any("design" in str(each.annotations.get("Incorrect", "")) for each in self._variants)
        is_about_hiding = is_shown_wrong or self._hooks or _SPEAKS_OF_HIDING.search(self._text)
        if any(traits.opens_state(each) for each in self.nodes):
            return "any"
        has_a_getter = any(each.kind == "variable" or traits.ACCESSOR.match(each.name) for each in self.nodes)
        return "getters" if has_a_getter or not is_about_hiding else "none"

    def excuses_generated(self, name: str) -> bool:
        """Of a method that the compiler wrote. An author may say `data` without wanting all that comes with it."""
        cue = _CUES_FOR_GENERATED_METHODS.get(name)
        if cue is None or self._keeps_its_members or self._file.language.name != "kotlin":
            return False
        return not (self.mentions(name) or cue.search(self._text) or _SPEAKS_OF_DATA.search(self._text))

    def mentions(self, name: str) -> bool:
        return name in self.tested or re.search(rf"\b{re.escape(name)}\b", self._text) is not None

    def _is_open(self, member: Node) -> bool:
        is_a_plain_parameter = member.role == "parameters" and not {"val", "var"} & set(member.text.split())
        is_hidden = "private" in member.keywords or member in self._hooks or is_a_plain_parameter
        return member.kind in ("method", "variable") and not is_hidden

    def _is_named(self, member: Node) -> bool:
        """A property or an accessor is not asked for by every mention of the thing that it holds."""
        name, text = member.name, self._text
        if name in self.tested:
            return True
        if name in _CUES_FOR_OBJECTS_METHODS:
            return name in text or _CUES_FOR_OBJECTS_METHODS[name].search(text) is not None
        needs_more_than_words = self._gives_signatures or has_receiver(member)
        if member.kind == "method" and needs_more_than_words and self._is_called(member):
            counts = self._argument_counts(name)
            return len(member.all("parameters")) in counts if counts else _is_named_as_a_method(name, text)
        if self._is_a_longer_form(member):
            return False
        has_its_words = set(words_in(traits.ACCESSOR.sub("", name))) <= self._words
        if member.kind == "variable":
            is_code = re.search(rf"(?:[`.]|\b(?:va[lr]|public[\w<>\[\] ]*) ){name}\b", text)
            if traits.only_echoes(member):  # Its name in backticks is the argument's.
                is_code = re.search(rf"(?:\w\.|\bval ){name}\b", text)
            is_described = has_its_words and (_SPEAKS_OF_ACCESSORS.search(text) or "field" in self._words)
            return bool(is_code or (is_described and not {"const", "static"} & {*member.keywords}))
        is_an_accessor = name.startswith(("get", "set")) and traits.ACCESSOR.match(name) and traits.is_short(member)
        is_spoken_of = has_its_words and (not is_an_accessor or _SPEAKS_OF_ACCESSORS.search(text))
        if self._file.language.name == "kotlin" and self._is_called(member):  # It may be public only by default.
            is_spoken_of = False
        return bool(is_spoken_of or re.search(rf"\b{name}\b", text))

    def _is_a_longer_form(self, member: Node) -> bool:
        """An overload through which a namesake does its work, as `sum(values, 0)`, and that is not shown itself."""
        count = len(member.all("parameters"))
        namesakes = [each for each in self._file.tree.find("method") if each.name == member.name != CONSTRUCTOR]
        shorter = (each for each in namesakes if len(each.all("parameters")) < count and self._is_open(each))
        calls = (call for each in shorter for call in each.walk("call") if call["callee"].name == member.name)
        is_used = any(len(call.all("arguments")) == count for call in calls)
        is_recursive = any(call["callee"].name == member.name for call in member.walk("call"))
        is_shown = count in self._argument_counts(member.name) or _SPEAKS_OF_OVERLOADS.search(self._text)
        return is_used and is_recursive and not is_shown

    def _is_shown(self, member: Node) -> bool:
        """Plainly enough to ask for its class too, in a program that would run the same without it."""
        owner = member.enclosing(*TYPE_DECLARATIONS)
        if member.name == CONSTRUCTOR:
            name = owner and owner.name
            return name in self.tested or re.search(rf"\b{name} ?\(|onstructor", self._text) is not None
        return member.name in ("main", *self.tested) or re.search(rf"\b{member.name}[`(]", self._text) is not None

    @cached_property
    def _gives_signatures(self) -> bool:
        """Then the words of a helper's name, which may occur anywhere, do not ask for it."""
        return len(_SIGNATURE.findall(self._text)) > 1

    def _argument_counts(self, name: str) -> set[int]:
        shown = re.findall(rf"\b{name} ?\(((?:[^()]|\([^()]*\))*)\)", self._text)
        return {len(re.sub(r'"[^"]*"|\(.*?\)|<.*?>', "x", each).split(",")) if each.strip() else 0 for each in shown}

    def _is_called(self, member: Node) -> bool:
        mains = [each for each in self._file.tree.find("method") if each.name == "main"]
        return any(not traits.is_of_another_type(use, member) for use in uses_outside(member, mains))

    @cached_property
    def _words(self) -> set[str]:
        return set(words_in(self._text))

    def _unnamed(self, members: Sequence[Node], *, keeps: Sequence[Node]) -> list[Node]:
        """If nothing else would show what an object holds, the members that do so stay."""
        unnamed = [each for each in members if self._may_go(each) and not self._is_named(each)]
        unnamed = [each for each in unnamed if each not in keeps or self._is_a_helper(each)]
        is_observed = any(traits.shows_something(each) for each in members if each not in unnamed)
        shows_through_a_caller = any(traits.prints(each) and self._is_called(each) for each in unnamed)
        are_beside_a_class = all(each.is_in("file") for each in members) and self._file.subject.name != ""
        if is_observed or shows_through_a_caller or are_beside_a_class:
            return unnamed
        showing = list(filter(traits.shows_something, unnamed))
        staying = [each for each in showing if not has_receiver(each)] or showing
        return [each for each in unnamed if each not in staying]

    def _may_go(self, member: Node) -> bool:
        """One that the author marked is meant, and one that overrides is asked for with its supertype."""
        if member.name in ("main", CONSTRUCTOR, "") or annotations_of(member).keys() - _IDLE_ANNOTATIONS:
            return False
        owner = member.enclosing(*TYPE_DECLARATIONS)
        if owner is None or "companion" in owner.keywords or "static" in member.keywords:
            return "operator" not in member.keywords
        has_parents = any(map(owner.get, ("extends_clause", "implements_clause", "supertypes")))
        may_override = has_parents and (self._file.language.name == "java" or "override" in member.keywords)
        is_for_subtypes = owner.kind not in ("class", "object") or {"abstract", "open", "sealed"} & {*owner.keywords}
        is_a_component = member.kind == "variable" and (
            owner is not self._file.subject or (member.role == "parameters" and self._is_a_value(owner))
        )
        return not (may_override or is_for_subtypes or is_a_component or "operator" in member.keywords)

    def _is_a_value(self, owner: Node) -> bool:
        """A data class that is asked for as one, or whose components can hold more than what the caller passed."""
        is_asked_for = _SPEAKS_OF_DATA.search(self._text) is not None
        return "data" in owner.keywords and (is_asked_for or traits.is_made_by_the_solution(owner))

    def _is_a_helper(self, member: Node) -> bool:
        """Where an author must choose to make a member public, only a static one that the solution calls is."""
        is_called = self._is_called(member) and not traits.checks_its_arguments(member)
        if self._file.language.name == "kotlin":
            return is_called or member.role == "parameters" or not traits.is_ordinary(member)
        is_stateless = "static" in member.keywords or "Wrap" in self._file.annotations
        return is_called and is_stateless and member.kind == "method" and not traits.ACCESSOR.match(member.name)

    def _is_a_trial(self, main: Node, members: Sequence[Node]) -> bool:
        """It only tries out the methods that are asked for."""
        others = [
            each for each in members if each.kind == "method" and traits.is_ordinary(each) and self._is_open(each)
        ]
        is_about_others = any(re.search(rf"\b{each.name}(?:`|\()", self._text) for each in others)
        requests = (each.text for each in sentences_of(self._text) if not _SPEAKS_OF_TRYING.search(each.text))
        if annotations_of(main) or any(map(_ASKS_FOR_MAIN.search, requests)) or not others:
            return False
        has_a_run = any(each.typed for each in displays_in(self._text))
        if reads_in(self._file.tree):
            return is_about_others and not (has_a_run or _SPEAKS_OF_A_USER.search(self._text))
        uses_arguments = any(
            use.name == each.name for each in main.all("parameters") for use in main.walk("identifier")
        )
        return not uses_arguments and (is_about_others or not re.search(r"(?i)\b(?:program|main)\b", self._text))

    def _spare_constructors(self, constructors: Sequence[Node]) -> Iterator[Node]:
        """Where the description shows or describes some of several, the others are spare."""
        owner = constructors[0].enclosing(*TYPE_DECLARATIONS) if len(constructors) > 1 else None
        if owner is None or owner.name in self.tested:
            return
        counts = self._argument_counts(owner.name)
        about = " ".join(each.text for each in sentences_of(self._text) if "onstructor" in each.text)
        if re.search(r"(?i)constructors|\b(?:another|second|also|overload|default|empty|no|without)\b|less\b", about):
            return

        def is_asked_for(constructor: Node) -> bool:
            names = [word for each in constructor.all("parameters") for word in words_in(each.name)]
            is_described = bool(names) and set(names) <= set(words_in(about))
            return is_described or len(constructor.all("parameters")) in counts or bool(annotations_of(constructor))

        if any(map(is_asked_for, constructors)):
            yield from (each for each in constructors if not is_asked_for(each) and each.get("body"))

    def _is_used(self, method: Node, gone: Sequence[Node]) -> bool:
        if method.name == "main":
            return False
        if method.name != CONSTRUCTOR:
            return method.name in _CUES_FOR_OBJECTS_METHODS or is_used_outside(method, gone)
        owner = method.enclosing(*TYPE_DECLARATIONS)
        calls = self._file.tree.root.walk("new", "call", skipping=set(gone))
        return any(
            (each.get("identifier") or each["callee"]).text.partition("<")[0] in ("this", "super", owner and owner.name)
            for each in calls
            if len(each.all("arguments")) == len(method.all("parameters"))
        )


def _is_named_as_a_method(name: str, text: str) -> bool:
    """A plain word in backticks may be a command."""
    pattern = rf"[Mm]ethods? `?{name}\b|\b{name}`?[ -]method" if name.islower() else rf"\b{name}\b"
    return re.search(pattern, text) is not None
