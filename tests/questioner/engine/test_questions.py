"""Each question in tests/questions builds with no flag, and answers in other styles get their verdicts."""

import pytest

from tests.questions.loading import read_entries
from tests.support import CORRECT, write_question

IMPORTS = "edu.illinois.cs.cs125.questioner.lib.*", "questioner.api.*", "java.util.*"
QUICK = {
    "java": {"iterator", "returned_functions"},
    "python": {"account", "script", "strategy"},
}


def completed(text, language):
    """The Java questions leave out their imports and the arguments of their marks."""
    if language == "python":
        return text
    text = text.replace("@Correct", f"@{CORRECT}").replace("@Lenient", f"@{CORRECT[:-1]}, lenientOutput = true)")
    return "".join(f"import {name}; " for name in IMPORTS) + "\n" + text


def case(entry):
    marks = [] if entry.name in QUICK[entry.language] else pytest.mark.slow
    return pytest.param(entry, id=f"{entry.language}-{entry.name}", marks=marks)


@pytest.mark.parametrize("entry", [case(entry) for entry in read_entries()])
def test_it_builds_and_every_answer_gets_its_verdict(builder, grader, tmp_path, entry):
    files = {name: completed(text, entry.language) for name, text in entry.files.items()}
    question = builder.build(write_question(tmp_path, None, files=files))
    assert entry.answers
    faults = []
    for answer in entry.answers:
        imports = "" if answer.language == "python" else "import java.util.*;\n"
        result = grader.grade(question, imports + answer.code, language=answer.language)
        said = "\n".join([result.message, *map(str, result.findings)])
        if result.verdict != answer.verdict or answer.words not in said:
            faults.append(f"{answer.heading}\n{answer.code}got {result.verdict}: {said}")
    assert not faults, "\n\n".join(faults)
