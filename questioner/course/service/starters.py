"""The code that a student starts from when writing tests."""

from questioner.model.languages import LanguageName
from questioner.model.operations import Operation
from questioner.model.question import Question
from questioner.model.shapes import CONSTRUCTOR, VOID

_TESTS: dict[LanguageName, str] = {
    "java": "  @Test\n  void test{title}() {{\n    // {example};\n  }}\n",
    "kotlin": "  @Test\n  fun test{title}() {{\n    // {example}\n  }}\n",
    "python": "def test_{name}():\n    pass  # {example}\n",
}


def tests_starter(question: Question, language: LanguageName) -> str:
    """One empty test for each method, with the form of a check."""
    asked = {
        each.shape.name: each
        for each in question.interface.operations
        if each.shape.name != CONSTRUCTOR and each.role != "both" and not each.shape.name.startswith("__")
    }
    tests = [
        _TESTS[language].format(name=name, title=name[0].upper() + name[1:], example=_example(question, each, language))
        for name, each in asked.items()
    ]
    return "\n\n".join(tests) if language == "python" else "class MyTests {\n" + "\n".join(tests) + "}\n"


def _example(question: Question, operation: Operation, language: LanguageName) -> str:
    use = operation.shape.name + ("" if operation.shape.is_field else f"({', '.join(operation.parameter_names)})")
    if operation.needs_receiver or (operation.role == "shared" and question.kind == "class"):
        use = f"instance.{use}"
    elif question.kind == "class" and language == "java":
        use = f"{question.class_name}.{use}"
    if operation.shape.type == VOID:
        return use
    return f"assert {use} == expected" if language == "python" else f"assertEquals(expected, {use})"
