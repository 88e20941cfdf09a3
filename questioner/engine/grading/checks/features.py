"""The stage that hands the author's @CheckFeatures what the solution and the submission use."""

from typing import Any

from questioner.engine.feedback.transcript import clipped
from questioner.engine.grading.attempt import Submission
from questioner.engine.grading.rejection import Rejection
from questioner.engine.languages.frontend import JvmFrontend
from questioner.engine.languages.registry import on_the_jvm
from questioner.engine.languages.submission import Assembly
from questioner.engine.languages.tree_queries import import_name
from questioner.model.results import Finding


def check(submission: Submission) -> None:
    if (hook := submission.question.interface.features) is None:
        return
    language = on_the_jvm(submission.language)
    solution_language, solution = submission.programs.reference_source(language.name)
    verdict = submission.space.oracle.reference.check_features(
        hook,
        language.name,
        features_of(solution, on_the_jvm(solution_language)),
        features_of(submission.assembly, language),
    )
    if verdict.refusal is not None:
        message = f"Your code breaks a rule of this question: {clipped(verdict.refusal) or 'see its description.'}"
        raise Rejection("constraint_failed", message, rule="features")
    submission.findings += (Finding(check="features", message=clipped(remark)) for remark in verdict.remarks)


def features_of(code: Assembly, language: JvmFrontend) -> dict[str, Any]:
    """As the components of the author's `Features` record."""
    trees = [unit.code[0].tree for unit in code.units if unit.code]
    imports = [node for tree in trees for node in tree.root.all("imports")]
    nodes = [*imports, *code.walk()]
    callees = [node["callee"] for node in nodes if node.kind == "call"]
    return {
        "located": [
            {"feature": feature, "location": {"line": node.line, "column": node.column}}
            for node in nodes
            for feature in language.features(node)
        ],
        "imports": list(map(import_name, imports)),
        "methods": [callee.name for callee in callees if callee.kind != "select"],
        "dotted_methods": [callee.name for callee in callees if callee.kind == "select"],
        "types": [node.name or node.text for node in nodes if node.role in ("type", "return_type", "identifier")],
        "identifiers": [node.name for node in nodes if node.kind == "variable"],
    }
