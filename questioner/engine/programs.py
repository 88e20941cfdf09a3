"""The author's programs for one question, and how anyone's answer to it is made into a program."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from mutators.syntax import SyntaxTree
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import Privilege, Program, Runtime
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.read_calls import Reading
from questioner.engine.languages.frontend import Frontend
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.registry import frontend_for, runtime_for
from questioner.engine.languages.submission import FORMS, Assembly, AssemblySpec
from questioner.engine.languages.tree_queries import condition_lines, literal_texts
from questioner.model.languages import LanguageName, Source, suffix_of
from questioner.model.plan import MODULE, SCRIPT, Binding
from questioner.model.question import Question, Template
from questioner.model.shapes import LibraryUse, Modifier


class Programs:
    """Each program is compiled once."""

    def __init__(self, question: Question, runtime: Runtime, control: Program) -> None:
        self.question = question
        self.runtime = runtime
        self.control = control
        self._prepared: dict[tuple[LanguageName, str], Runnable] = {}
        self._whole: dict[LanguageName, Runnable] = {}
        self._assembled: dict[LanguageName, Assembly] = {}

    def revised(self, question: Question) -> "Programs":
        """Keeps what has been compiled, so the revision must not change any source."""
        programs = Programs(question, self.runtime, self.control)
        programs._prepared, programs._whole = self._prepared, self._whole
        programs.reference_tree, programs.constants = self.reference_tree, self.constants
        programs.reading = self.reading
        return programs

    @cached_property
    def for_students(self) -> "Programs":
        """Its runtime lacks the solution's helpers, so it serves only to assemble and compile submissions."""
        if self.question.given is None:
            return self
        environment = replace(self.runtime.environment, common=self.question.given)
        return Programs(self.question, runtime_for(self.question.language, environment), self.control)

    def spec(self, language: LanguageName) -> AssemblySpec:
        question = self.question
        track, measures = question.tracks.get(language), question.measures_for(language)
        method_names = frozenset(operation.shape.name for operation in question.interface.operations)
        is_script = question.interface.operations[:1] and question.interface.operations[0].member.name == SCRIPT
        return AssemblySpec(
            form="statements" if is_script else FORMS[question.kind],
            class_name=question.class_name,
            method_names=method_names,
            template=track.template if track else Template(),
            environment=self.runtime.environment,
            asked_names=method_names | self._design_names,
            wants_recursion=bool(measures and measures.recursion_depths),
            given_names=self.common_names,
            top_level_names=self.top_level_names,
            supplied=track.supplied if track else (),
            has_state=question.interface.has_receivers or question.interface.has_static_state,
        )

    def spec_for_tests(self, language: LanguageName, solution: Program) -> AssemblySpec:
        question = self.question
        statics = {
            shape.name: tuple(each.name for each in (*shape.fields, *shape.methods) if each.has(Modifier.STATIC))
            for shape in (*solution.facts.classes, *self.runtime.common.facts.classes)
            if not shape.is_file
        }
        return AssemblySpec(
            form="file",
            class_name=f"Test{question.class_name}",
            method_names=frozenset(),
            template=Template(),
            environment=self.runtime.environment,
            given_names=self.common_names | {question.class_name, *question.interface.written_types},
            given_statics=statics,
            file_stem="Suite",
            top_level_names=self.top_level_names,
        )

    @cached_property
    def common_names(self) -> frozenset[str]:
        classes = [shape for shape in self.runtime.common.facts.classes if shape.outer is None]
        functions = [each.name for shape in classes if shape.name == MODULE for each in shape.methods]
        kotlin_files = [shape for shape in classes if shape.is_file and shape.name != MODULE]
        offered = (each for shape in kotlin_files for each in (*shape.fields, *shape.methods) if each.is_reachable)
        functions += (name for each in offered for name in (each.name, each.property_name) if name)
        return frozenset([*functions, *(shape.name for shape in classes if shape not in kotlin_files)])

    @cached_property
    def top_level_names(self) -> frozenset[str]:
        interface = self.question.interface
        functions = (each.shape.name for each in interface.operations if each.member.owner == MODULE)
        return frozenset([*functions, *(shape.name for shape in interface.classes if not shape.is_file)])

    @cached_property
    def _design_names(self) -> frozenset[str]:
        classes = self.question.interface.classes
        members = [member for shape in classes for member in (*shape.fields, *shape.methods)]
        declared = [simple_name(each.name) for each in (*classes, *members)]
        properties = [member.property_name for member in members if member.property_name]
        return frozenset([self.question.class_name, *declared, *properties])

    def prepare(self, language: LanguageName, text: str) -> Runnable:
        """Compiles and binds one of the author's programs. Raises whatever grading would turn into a verdict."""
        if (language, text) not in self._prepared:
            frontend = frontend_for(language)
            assembly = frontend.assemble({"": text}, self.spec(language))
            program = self.runtime.compile(assembly.sources)
            binding = frontend.bind(self.question.interface, self.question.kind, program.facts, assembly)
            self._prepared[language, text] = Runnable(program, with_texts(binding, assembly))
        return self._prepared[language, text]

    def whole_solution(self, language: LanguageName) -> Runnable:
        """The reference as its author laid it out, which is how tests know it."""
        question, source = self.question, self.whole_source(language)
        if language not in self._whole:
            program = self.runtime.compile([source])
            binding = frontend_for(language).bind(question.interface, question.kind, program.facts)
            self._whole[language] = Runnable(program, binding)
        return self._whole[language]

    def whole_source(self, language: LanguageName) -> Source:
        return Source(f"Solution{suffix_of(language)}", self.question.tracks[language].reference)

    def solutions(self, language: LanguageName) -> list[Runnable]:
        """The reference comes first."""
        track = self.question.tracks.get(language)
        return [self.prepare(language, text) for text in track.solutions] if track else []

    def peers(self, judged: Runnable) -> list[Runnable]:
        """The solutions, other than the reference, that must agree on a case before it is held against a program."""
        own = self.question.language
        peers = [*self.solutions(own)[1:], *self.rivals]
        # Kotlin's solutions have no say on Java, which must be graded without starting their compiler.
        language: LanguageName = "kotlin" if judged.binding.kotlin else self.question.usual_language
        return peers if language == own else peers + self.solutions(language)

    @property
    def rivals(self) -> list[Runnable]:
        """Where one of these differs from the reference, the question leaves the answer open."""
        left_open = (each for each in self.question.domain.rulings if each.standing != "in")
        return [self.prepare(self.question.language, each.rival) for each in left_open if each.rival]

    @property
    def reference(self) -> Runnable:
        """The control class's solution, as a student would hand it in."""
        return self.solutions(self.question.language)[0]

    @property
    def reference_line_shift(self) -> int:
        """How many lines further down its code is than in the control file."""
        _, assembly = self.reference_source(self.question.language)
        return assembly.units[0].lines_added

    def reference_source(self, language: LanguageName) -> tuple[Frontend, Assembly]:
        """The reference in that language if there is one, and else the control class's."""
        if language not in self.question.tracks:
            language = self.question.language
        frontend = frontend_for(language)
        if language not in self._assembled:
            files = {"": self.question.tracks[language].solutions[0]}
            self._assembled[language] = frontend.assemble(files, self.spec(language))
        return frontend, self._assembled[language]

    @cached_property
    def reference_tree(self) -> SyntaxTree:
        language = self.question.language
        return frontend_for(language).parse(self.question.tracks[language].reference, self.runtime.environment)

    @cached_property
    def constants(self) -> Constants:
        return Constants.of(self.reference_tree.nodes, self.question.tracks[self.question.language].description)

    @cached_property
    def reading(self) -> Reading:
        return Reading.of(self.reference_tree)

    @cached_property
    def condition_lines(self) -> set[int]:
        """Those of the reference that hold a choice, and that students write too."""
        language = self.question.language
        solution = self.question.tracks[language].solutions[0].split("\n")
        lines = condition_lines(self.reference_tree.nodes, frontend_for(language).is_choice)
        return {line for line in lines if line <= len(solution) and solution[line - 1].strip()}

    def refusal(
        self, uses: Iterable[LibraryUse], language: LanguageName, extra: Sequence[Privilege] = ()
    ) -> LibraryUse | None:
        """The first use that this question's programs may not make. A member says more than its class does."""
        refused = self.runtime.refused(uses, language, [*self._privileges, *extra])
        refused = [use for use in refused if not self._vouches_for(use)]
        return min(refused, key=lambda use: use.use == "class", default=None)

    @property
    def _privileges(self) -> list[Privilege]:
        operations = self.question.interface.operations
        privileges: list[Privilege] = []
        if self.question.interface.has_files:
            privileges.append("files")
        if self.question.kind != "snippet" and any(operation.shape.is_main for operation in operations):
            privileges.append("programs")
        return privileges

    def _vouches_for(self, use: LibraryUse) -> bool:
        """A library of the bank's may do anything, so only the classes that the author chose are let through."""
        if not use.is_third_party:
            return False
        question = self.question
        chosen = {*question.rules.imports, *question.interface.class_names}
        for track in question.tracks.values():
            if track.measures is None:  # The build is still learning what the solutions use.
                return True
            chosen.update(track.measures.library)
        return use.top_level in chosen or use.owner.startswith(question.rules.whitelist or ())


def with_texts(binding: Binding, code: Assembly) -> Binding:
    return binding.model_copy(update={"texts": literal_texts(code.walk())})
