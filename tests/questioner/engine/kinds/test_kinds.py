"""Each file in `questions` is a question as an instructor would write it, and answers in other styles.

A line `=== Name.java` starts one of the question's files. `=== verdict` starts an answer, and may go on with
`in kotlin`, and with `: words that the feedback must have`.
"""

import re
from pathlib import Path

import pytest

from tests.support import CORRECT, write_question

IMPORTS = "edu.illinois.cs.cs125.questioner.lib.*", "questioner.api.*", "java.util.*"
QUICK = {"efficient", "hash_order", "iterator", "list_cycle", "returned_functions"}
FILES = sorted((Path(__file__).parent / "questions").glob("*.txt"))


def sections(path):
    _, *parts = re.split(r"^=== (.*)\n", path.read_text(), flags=re.MULTILINE)
    return list(zip(parts[::2], parts[1::2], strict=True))


def with_imports(text):
    text = text.replace("@Correct", f"@{CORRECT}").replace("@Lenient", f"@{CORRECT[:-1]}, lenientOutput = true)")
    return "".join(f"import {name}; " for name in IMPORTS) + "\n" + text


@pytest.mark.parametrize(
    "path", [pytest.param(each, id=each.stem, marks=[] if each.stem in QUICK else pytest.mark.slow) for each in FILES]
)
def test_it_builds_and_every_answer_gets_its_verdict(builder, grader, tmp_path, path):
    files = {name: with_imports(text) for name, text in sections(path) if re.fullmatch(r"\S+\.(java|kt)", name)}
    question = builder.build(write_question(tmp_path, None, files=files))
    answers = [(heading, text) for heading, text in sections(path) if heading not in files]
    assert answers
    faults = []
    for heading, text in answers:
        verdict, language, words = re.fullmatch(r"(\w+)(?: in (\w+))?(?:: (.*))?", heading).groups()
        result = grader.grade(question, f"import java.util.*;\n{text}", language=language or "java")
        said = "\n".join([result.message, *map(str, result.findings)])
        if result.verdict != verdict or (words or "") not in said:
            faults.append(f"{heading}\n{text}got {result.verdict}: {said}")
    assert not faults, "\n\n".join(faults)
