"""Times costly builds, and features at ten times their usual size. Name the parts to run, or none for all."""

import http.client
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median

from benchmarks import baselines
from benchmarks.baselines import milliseconds
from benchmarks.course import post, serving
from benchmarks.speed import command, show, write_question
from benchmarks.workload import SAMPLES, Handin, handins, sample_questions
from questioner import Builder, Grader, Question, audit, build
from questioner.course.assignments import QuestionAssignment
from questioner.course.handins.collecting import collect_each
from questioner.course.rosters import Entry, Student
from questioner.course.uploads.trees import Folder
from tests.questioner.engine.building.test_costly_solutions import TRIPLES

_NESTED_LOOPS = f"public static {TRIPLES}\n"
_RECORDS = """
  public static void main(String[] args) throws Exception {
    System.out.println("File:");
    String name = new java.util.Scanner(System.in).nextLine();
    try (java.util.Scanner file = new java.util.Scanner(java.nio.file.Paths.get(name))) {
      while (file.hasNextLine()) {
        String[] parts = file.nextLine().split(",");
        int age = Integer.parseInt(parts[1]);
        System.out.println(parts[0] + ", age: " + age + (age == 1 ? " year" : " years"));
      }
    }
  }
"""
_COSTLY = {
    "three nested loops": (_NESTED_LOOPS, "Count the sums a + b = c within 1 to `n`, for `0 <= n <= 100`."),
    "records from a named file": (_RECORDS, "Ask for a file's name, and print the name and age on each of its lines."),
}
_TESTS_A_METHOD = 5
_ANSWERS = 50
_QUESTIONS = 20


def costly(folder: Path) -> None:
    with Builder() as builder:
        builder.build(write_question(folder / "warming", "  public static int f(int a) { return a + 1; }\n"))
        for name, (members, description) in _COSTLY.items():
            time = milliseconds(builder.build, write_question(folder / name, members, description=description))
            show(f"build: {name}", time, the_baseline=baselines.process("java"))


def matching(folder: Path) -> None:
    """The hand-in has a file for each of the first questions."""
    model = build(SAMPLES / "larger_of_two")

    def time_for(size: int) -> float:
        texts = (model.canonical.replace("larger", f"larger{number}") for number in range(size))
        questions = [Question.model_validate_json(text) for text in texts]
        (handin := folder / str(size)).mkdir()
        for question in questions[:_QUESTIONS]:
            (handin / f"{question.slug}.java").write_text(question.tracks["java"].solutions[0])
        entry, assignments = Entry.of(Student("a"), Folder(handin)), list(map(QuestionAssignment, questions))
        return median(milliseconds(collect_each, entry, assignments, questions) for _ in range(3))

    _show_growth(f"matching a hand-in to {_QUESTIONS} questions", time_for(_QUESTIONS), time_for(10 * _QUESTIONS))


def students_tests(folder: Path) -> None:
    """The tests are those of each question's starter."""
    questions = sample_questions(folder)
    with Grader() as grader:
        for language in ("java", "kotlin", "python"):
            times = []
            for question in (each for each in questions if not each.why_tests_are_not_offered(language)):
                tests = grader.starter(question, language).tests
                if tests and (caught := grader.grade_tests(question, tests, language).tests):
                    times.append(milliseconds(grader.grade_tests, question, tests, language) * 10 / caught.total)
            baseline = median(baselines.process(language) for _ in range(3))
            show(f"{language}: a student's tests, for ten mutants", median(times), the_baseline=baseline)


def doubts_and_tests(folder: Path) -> None:
    """Each method has a doubt, and some tests of the author's."""
    with Builder() as builder, Grader() as grader:
        _, small, large = (_through_each_interface(folder / str(size), size, builder, grader) for size in (2, 1, 10))
    for label in small:
        _show_growth(f"doubts and tests: {label}", small[label], large[label])


def _through_each_interface(folder: Path, methods: int, builder: Builder, grader: Grader) -> dict[str, float]:
    source, built = _question_with_tests(folder / "source", methods), folder / "built" / "question.json"
    times = {"build": milliseconds(builder.build, source)}
    question = builder.build(source)
    question.save(built)
    assert len(question.doubtful) == methods and question.author_tests
    solution = question.tracks["java"].solutions[0].rpartition("}")[0]
    answers = (Handin(question, f"{solution} private int n{each}; }}", "java") for each in count())
    (answer := folder / "Question.java").write_text(next(answers).source)

    def warm(grade: Callable[[Handin], object]) -> float:
        return median(milliseconds(grade, each) for each in islice(answers, 9))

    times["grade by the library"] = warm(lambda handin: grader.grade(*handin))
    with serving(built.parent, workers=1) as port:
        times["grade by the service"] = warm(partial(post, http.client.HTTPConnection("127.0.0.1", port)))
    times["grade by the command"] = command("grade", built, answer)
    times["starter by the command"] = command("export", "starter", built, "--out", folder / "starter")
    return times


def _question_with_tests(folder: Path, methods: int) -> Path:
    body = 'String text = ""; for (int i = 0; i < times; i++) text += "{}"; return text;'
    write_question(
        folder, "".join(f"public static String f{n}(int times) {{ {body.format(n)} }}\n" for n in range(methods))
    )
    tests = (
        f'@Test void f{n}Of{times}() {{ assertEquals("{str(n) * times}", Question.f{n}({times})); }}\n'
        for n in range(methods)
        for times in range(_TESTS_A_METHOD)
    )
    imports = "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;\n"
    (folder / "QuestionTest.java").write_text(f"{imports}class QuestionTest {{\n{''.join(tests)}}}\n")
    return folder


def audits(folder: Path) -> None:
    question = build(SAMPLES / "count_vowels")
    question.save(built := folder / "question.json")
    paths = []
    for number, handin in enumerate(islice(handins([question], "java", runaways=0), 10 * _ANSWERS)):
        paths.append(path := folder / f"student{number}.java")
        path.write_text(handin.source)

    def by_the_library(answers: Sequence[Path]) -> float:
        return milliseconds(audit, built, answers)

    _show_growth(f"audit of {_ANSWERS} answers", by_the_library(paths[:_ANSWERS]), by_the_library(paths))


def _show_growth(label: str, small: float, large: float) -> None:
    show(label, small)
    show("  ten times the size", large, the_usual=small)


def main() -> None:
    parts = {part.__name__: part for part in (costly, matching, students_tests, doubts_and_tests, audits)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
