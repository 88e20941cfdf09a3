"""Picks, from a student's whole project, the files that answer a question and those that they reach."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from questioner.model.errors import QuestionerError
from questioner.model.files import NotText, TooLarge, source_text
from questioner.model.question import Question
from questioner.sources.notebooks import AS_PYTHON
from questioner.sources.outlines import Outline, outline_of
from questioner.sources.programs import could_be_the_program, declares_nothing, is_named_after

Rank = tuple[int, ...]
"""How well a file fits a question. The first figure is 0 for one that has nothing to do with it."""


class Ambiguous(QuestionerError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(
            f"{names[0]} and {names[1]} both answer this question, and they differ, so neither was graded. "
            "Hand in only the one that should count."
        )


class Project:
    def __init__(self, question: Question, texts: Mapping[str, str | None], language: str) -> None:
        """A file whose text is None could not be read, and is known by its name alone."""
        self._question = question
        self._texts = texts
        self._method_names = {operation.shape.name for operation in question.interface.operations}
        self._type_names = set(question.interface.written_types)
        self._is_script_wanted = question.platform == "python" and declares_nothing(question)
        self._outlines = {
            name: Outline(top_level={_stem(name)}, types={_stem(name)}) if text is None else outline_of(text, language)
            for name, text in sorted(texts.items())
        }
        self._imported = {each for name, outline in self._outlines.items() for each in outline.imports - {_stem(name)}}
        self._declarers: dict[str, list[str]] = {}
        for name, outline in self._outlines.items():
            for declared in outline.top_level:
                self._declarers.setdefault(declared, []).append(name)

    @property
    def fit(self) -> Rank:
        return max(map(self._rank, self._outlines), default=(0,))

    def answer_files(self) -> list[str]:
        """Raises Ambiguous. If no file looks like an answer, all are graded, so that the verdict says what is amiss."""
        if not (fit := self.fit)[0]:
            return [name for name in self._outlines if _stem(name) not in ("module-info", "package-info", "__init__")]
        best = self._distinct([name for name in self._outlines if self._rank(name) == fit])
        answered = [self._outlines[name].methods & self._method_names for name in best]
        is_whole = self._is_script_wanted or self._question.class_name in self._declarers
        if len(best) > 1 and (answered[0] & answered[1] or is_whole):
            raise Ambiguous(best)
        if self._is_script_wanted:
            return self._reached_from(best)
        return self._reached_from(best, also=(self._method_names - answered[0]) | self._type_names)

    def test_files(self) -> list[str]:
        """Those that test this question, and not some other lab's."""
        subjects = {self._question.class_name, *self._method_names}
        suites = [name for name, each in self._outlines.items() if self._holds_tests(each)]
        relevant = [name for name in suites if self._outlines[name].mentioned & subjects]
        fixtures = [name for name in self._outlines if suites and PurePosixPath(name).name == "conftest.py"]
        return self._reached_from([*(relevant or suites), *fixtures], but=self._question.class_name) or list(
            self._outlines
        )

    def _holds_tests(self, outline: Outline) -> bool:
        if self._question.platform == "python":
            return any(name.startswith("test") for name in outline.methods)
        return "Test" in outline.mentioned or "test" in outline.methods

    def _rank(self, name: str) -> Rank:
        outline, class_name = self._outlines[name], self._question.class_name
        if self._is_script_wanted:
            is_named, is_likely = is_named_after(name, self._question), could_be_the_program(outline, self._question)
            return (
                outline.is_a_program or is_named,
                is_named and is_likely,
                _stem(name) not in self._imported,
                is_named,
                is_likely,
                not name.endswith(AS_PYTHON),
            )
        methods, has_class = len(outline.methods & self._method_names), class_name in outline.top_level
        by_kind = (has_class, methods) if self._question.kind == "class" else (methods, has_class)
        return (has_class or methods > 0, *by_kind, _stem(name) == class_name, not name.endswith(AS_PYTHON))

    def _reached_from(self, starts: list[str], *, also: set[str] | None = None, but: str = "") -> list[str]:
        if self._question.platform == "python":
            return self._imported_from(starts, also or set(), but)
        # Kotlin's operators are used without being named.
        reached = dict.fromkeys([*starts, *(name for name in self._outlines if starts and self._has_operators(name))])
        pending = list(reached)
        for user in pending:
            outline = self._outlines[user]
            wanted = (outline.mentioned | (also or set())) - outline.types - {but}
            for declared in sorted(wanted & self._declarers.keys()):
                new = [name for name in self._meant_by(declared, user) if name not in reached]
                reached.update(dict.fromkeys(new))
                pending += new
            also = None
        return sorted([*reached, *self._for_unused_imports(reached)])

    def _imported_from(self, starts: list[str], also: set[str], but: str) -> list[str]:
        reached = list(starts)
        declared = {name for start in starts for name in self._outlines[start].top_level}
        reached += self._distinct(
            [
                name
                for each in sorted(also - declared)
                for name in self._declarers.get(each, ())[:1]
                if name not in starts
            ]
        )
        for user in reached:
            imported = self._modules_imported_by(user)
            reached += [name for name in imported if name not in reached and but not in self._outlines[name].top_level]
        return sorted(reached)

    def _modules_imported_by(self, user: str) -> Iterator[str]:
        """Of several with one name, those beside the user or in a package that it names."""
        imports, folder = self._outlines[user].imports, PurePosixPath(user).parent
        namesakes: dict[str, list[PurePosixPath]] = {}
        for path in map(PurePosixPath, self._outlines):
            module = path.parent if path.stem == "__init__" else path
            namesakes.setdefault(_stem(module.name), []).append(path)
        for paths in (namesakes[each] for each in sorted(imports & namesakes.keys())):
            likely = [each for each in paths if each.parent == folder or each.parent.name in imports]
            yield from (name for name in self._outlines if PurePosixPath(name) in (likely or paths[-1:]))

    def _for_unused_imports(self, reached: Collection[str]) -> list[str]:
        """One file of each package that is imported whole but not used, since the import needs it to exist."""
        imports = {path for name in reached for path in self._outlines[name].imports}
        present = {self._outlines[name].package for name in reached}
        by_package = {outline.package: name for name, outline in self._outlines.items() if self._texts[name]}
        return [name for package, name in by_package.items() if f"{package}.*" in imports and package not in present]

    def _has_operators(self, name: str) -> bool:
        outline = self._outlines[name]
        return name.endswith(".kt") and "operator" in outline.mentioned and bool(outline.top_level - outline.types)

    def _meant_by(self, declared: str, user: str) -> list[str]:
        """The files that a name leads to, in the order in which a compiler looks."""
        outline, declarers = self._outlines[user], self._declarers[declared]
        if user in declarers:
            declarers = [
                name for name in declarers if "main" not in self._outlines[name].methods and declared != "main"
            ]
        paths = (each.split(".") for each in outline.imports)
        prefixes = {".".join(path[: path.index(declared)]) for path in paths if declared in path}
        if prefixes:
            return self._distinct([name for name in declarers if self._outlines[name].package in prefixes])
        beside = [name for name in declarers if PurePosixPath(name).parent == PurePosixPath(user).parent]
        visible = [name for name in declarers if self._is_visible(self._outlines[name].package, outline)]
        return self._distinct(beside or visible)

    @staticmethod
    def _is_visible(package: str, user: Outline) -> bool:
        is_spelled_out = bool(package) and user.mentioned.issuperset(package.split("."))
        return package == user.package or is_spelled_out

    def _distinct(self, names: list[str]) -> list[str]:
        """Build tools leave copies."""
        by_text: dict[str, str] = {}
        for name in names:
            by_text.setdefault(self._texts[name] or name, name)
        return list(by_text.values())


def readable_texts(files: Mapping[str, str | bytes], encoding: str) -> dict[str, str | None]:
    texts: dict[str, str | None] = dict.fromkeys(files)
    for name, content in files.items():
        with suppress(NotText, TooLarge):
            texts[name] = source_text(content, encoding)
    return texts


def _stem(name: str) -> str:
    return PurePosixPath(name).name.partition(".")[0]
