"""Sorts a control file's functions and classes into those that students write, are given, or never see."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from questioner.engine.authoring.annotations import HOOKS
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.description import asked_classes
from questioner.engine.description.sentences import sentences_of
from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of
from questioner.engine.languages.python.names import Declaration, names_used
from questioner.engine.languages.python.top_level import TopLevel

_WRITES_A_CLASS = re.compile(rf"(?i)\b(?:{asked_classes.ASKS})\b(?:(?!function|method).)*?\b{asked_classes.KIND}\b")
_SPECIAL_MENTIONS = {
    "__str__": r"\bstr\(|\bprint(?:s|ing|ed)?\b|string (?:form|representation)|as a string",
    "__repr__": r"\brepr\b",
    "__eq__": r"==|\bequal",
    "__hash__": r"\bhash|\bin a set|(?:dict|dictionary) keys?",
    "__lt__": r"\bcompar|\bsort|\border",
    "__len__": r"\blen\b",
    "__iter__": r"\biter|for[ -]loop|\bfor \w+ in\b",
    "__contains__": r"`(?:\w+ )?in(?: \w+)?`|\bin operator",
    "__getitem__": r"\w\[\w+\]|\bindexing",
    "__setitem__": r"\w\[\w+\] =",
    "__add__": r"\baddition|\bbe added\b|\badding two\b",
    "__sub__": r"\bsubtract(?:ion|ed|ing)",
    "__mul__": r"\bmultipl(?:ication|ying)|\bbe multiplied",
    "__truediv__": r"\bdivision",
    "__bool__": r"\bbool\(|\btruthy|\bfalsy",
    "__call__": r"\bcallable|\bcalling",
}
"""How a description asks for a special method without naming it."""
_OPERATORS = {
    "__add__": "+", "__sub__": "-", "__mul__": "*", "__truediv__": "/", "__floordiv__": "//", "__mod__": "%",
    "__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">=", "__ne__": "!=", "__iadd__": "+=", "__isub__": "-=",
}  # fmt: skip


class Asked:
    def __init__(self, file: PythonFile) -> None:
        """`file` holds no wrong or further answers."""
        self.file = file
        self._description = file.description
        self._words = set(re.findall(r"\w+", self._description))
        self.hooks = [each for each in file.declarations if isinstance(each, Function) and file.marks_on(each) & HOOKS]
        self._own = {each.name: each for each in file.declarations if each not in self.hooks}
        self.subject = next((each for each in file.declarations if file.tree.statements[each] is file.subject), None)

    @property
    def is_script(self) -> bool:
        subject = self.subject
        return subject is None or (isinstance(subject, Function) and subject.name == "main" and not subject.args.args)

    @cached_property
    def functions(self) -> list[Function]:
        """A helper is asked for only if the description names it as code, and not as a word that it happens to be."""
        candidates = [each for each in self._own.values() if isinstance(each, Function) and not self.is_script]
        return [
            each
            for each in candidates
            if each is self.subject or (each.name != "main" and self._is_named_as_code(each.name, "function"))
        ]

    @cached_property
    def classes(self) -> list[ast.ClassDef]:
        """The marked one comes first."""
        candidates = [each for each in self._own.values() if isinstance(each, ast.ClassDef) and not self.is_script]
        asked = [each for each in candidates if each is self.subject or self._is_to_be_written(each)]
        solution = {each.name for each in (*asked, *self.functions)}
        for each in candidates:  # It could not be given without the answer.
            if each not in asked and self.is_described(each.name) and self._names_needed_by(each) & solution:
                asked.append(each)
                solution.add(each.name)
        return sorted(asked, key=lambda each: each is not self.subject)

    @cached_property
    def given(self) -> list[ast.ClassDef]:
        """Those that the description names, or that show in what students write."""
        members = [*self.functions, *(method for each in self.classes for method in self.methods_of(each))]
        shown = {name for each in members for hint in _hints_of(each) for name in names_used(hint, with_hints=True)}
        aliases = TopLevel(self.file.statements, with_hints=True).definitions(shown)
        shown.update(each.name for each in aliases if isinstance(each, ast.ClassDef))
        others = [each for each in self._own.values() if isinstance(each, ast.ClassDef) and each not in self.classes]
        others = [each for each in others if not self.is_script and not self._names_needed_by(each) & self.names]
        return [each for each in others if each.name in shown or self.is_described(each.name)]

    @cached_property
    def names(self) -> set[str]:
        return {each.name for each in (*self.functions, *self.classes)}

    def is_described(self, name: str) -> bool:
        return name in self._words

    def lineage(self, shape: ast.ClassDef) -> list[ast.ClassDef]:
        return lineage_of(shape, self._own)

    def methods_of(self, shape: ast.ClassDef) -> list[Function]:
        """If the description names some of its methods, the others are helpers. `__init__` may be inherited."""
        methods: dict[str, Function] = {}
        for owner in self.lineage(shape):
            for each in owner.body:
                if isinstance(each, Function) and (
                    owner is shape or owner not in self.classes or each.name == "__init__"
                ):
                    methods.setdefault(each.name, each)
        public = [each for each in methods.values() if not each.name.startswith("_")]
        named = [each for each in public if self.is_described(each.name)]
        special = [each for each in methods.values() if each.name.startswith("__") and self._asks_for(each.name)]
        if not any(self._is_named_as_code(each.name, "method") for each in named):
            used = {(each.name, node.attr) for each in methods.values() for node in _attributes_of_self(each)}
            named = [each for each in public if not any(name == each.name != user for user, name in used)] or named
        return [each for each in methods.values() if each in (*named, *special)]

    def setter_of(self, shape: ast.ClassDef, getter: Function) -> Function | None:
        """One that the description says nothing of may be only the solution's way of working."""
        is_asked_for = re.search(rf"(?i)\bset(?:s|ting|ters?|table)?\b|\bassign|\.{getter.name} = ", self._description)
        methods = (each for owner in self.lineage(shape) for each in owner.body if isinstance(each, Function))
        setters = (
            each for each in methods if each.name == getter.name and "setter" in map(name_of, each.decorator_list)
        )
        return next(setters, None) if is_asked_for else None

    def attributes_of(self, shape: ast.ClassDef) -> list[str]:
        """Prose may speak of a balance and leave the name of what holds it open."""
        lineage = self.lineage(shape)
        stored = (
            node.attr for each in lineage for node in _attributes_of_self(each) if isinstance(node.ctx, ast.Store)
        )
        listed = (name_of(node.target) for each in lineage for node in each.body if isinstance(node, ast.AnnAssign))
        names = [name for name in dict.fromkeys([*listed, *stored]) if not name.startswith("_")]
        about = [
            each
            for each in self._sentences
            if re.search(r"(?i)attribute|propert|\bfield|instance variable|dataclass", each)
        ]
        return [
            name
            for name in names
            if re.search(rf"\w\.{name}\b(?!\()", self._description)
            or any(re.search(rf"\b{name}\b", each) and not re.search("(?i)private|internal", each) for each in about)
        ]

    @cached_property
    def _sentences(self) -> list[str]:
        return [each.text for each in sentences_of(self._description)]

    def _asks_for(self, special: str) -> bool:
        if special == "__init__" or self.is_described(special):
            return True
        if special in _OPERATORS and re.search(
            rf"(?:`|[\w,)] ){re.escape(_OPERATORS[special])}[`\s,.]", self._description
        ):
            return True
        if special == "__next__":
            return re.search(r"(?i)\bnext\(|\biterator\b", self._description) is not None
        return re.search(_SPECIAL_MENTIONS.get(special, "(?!)"), self._description, re.IGNORECASE) is not None

    def _is_named_as_code(self, name: str, noun: str) -> bool:
        is_no_word = not name.islower() or "_" in name.strip("_")
        as_code = rf"`(?:\w+\.)?{name}\b|\b{name}\(|\b{noun}s?,? (?:called |named )?{name}\b|\b{name} {noun}\b"
        return self.is_described(name) and (is_no_word or re.search(as_code, self._description) is not None)

    def _is_to_be_written(self, shape: ast.ClassDef) -> bool:
        about = asked_classes.sentences_about(self._description, shape.name)
        if not about or asked_classes.is_said_to_be_given(self._description, shape.name):
            return False
        if asked_classes.asks_for_class(self._description, shape.name):
            return True
        has_described_methods = isinstance(self.subject, ast.ClassDef) and any(
            isinstance(each, Function) and not each.name.startswith("_") and self._is_named_as_code(each.name, "method")
            for each in shape.body
        )
        return has_described_methods or any(_WRITES_A_CLASS.search(each) for each in about)

    def _names_needed_by(self, shape: ast.ClassDef) -> set[str]:
        needed = TopLevel(self.file.statements).definitions([shape.name])
        return {each.name for each in needed if isinstance(each, Declaration)} - {shape.name}


def lineage_of(shape: ast.ClassDef, declared: Mapping[str, Declaration]) -> list[ast.ClassDef]:
    """It, and then those of its ancestors that are declared."""
    lineage = [shape]
    for each in lineage:
        parents = (declared.get(name_of(base)) for base in each.bases)
        lineage += [parent for parent in parents if isinstance(parent, ast.ClassDef) and parent not in lineage]
    return lineage


def _hints_of(function: Function) -> Iterator[ast.expr]:
    hints = (each.annotation for each in ast.walk(function.args) if isinstance(each, ast.arg))
    return filter(None, [*hints, function.returns])


def _attributes_of_self(code: ast.AST) -> Iterator[ast.Attribute]:
    return (
        node for node in ast.walk(code) if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"
    )
