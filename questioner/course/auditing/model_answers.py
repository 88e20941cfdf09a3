"""Has a language model answer a question from what students are shown."""

from collections.abc import Iterator

from questioner.course.auditing.language_model import LanguageModel
from questioner.course.given_code import given_code
from questioner.course.rosters import Entry, Student
from questioner.model.question import Question
from questioner.workers.grader import Grader

# One model makes the same mistake every time unless it is led along different paths.
_APPROACHES = (
    "Write it in the most straightforward way.",
    "Use plain loops and conditions, and as little of the library as you can.",
    "Use the standard library wherever it helps.",
    "First list the edge cases that the description covers, and then write it.",
    "Think of the most obvious method, and then use a different one.",
    "Write it as briefly as you can.",
)


def answers_by(model: LanguageModel, question: Question, grader: Grader) -> Iterator[Entry]:
    language = question.language
    prompt = [f"Solve this exercise in {language.title()}.", question.prompt(language)]
    if given := given_code(question, language):
        prompt.append(f"This exists already, so do not write it:\n```\n{given}\n```")
    if question.kind == "snippet":
        names = ", ".join(question.interface.operations[0].parameter_names)
        prompt.append("Write only the statements." + f" These variables exist already: {names}." * bool(names))
    else:
        prompt.append(f"Keep these declarations:\n```\n{grader.starter(question, language).declarations}\n```")
    prompt.append("Give the whole answer in one code block, with no tests.")
    for number, approach in enumerate(_APPROACHES, 1):
        code = model.code_for("\n\n".join([*prompt, approach]), "answer", number)
        yield Entry(Student(f"{model.name} {number}"), language=language, source=code.encode(errors="replace"))
