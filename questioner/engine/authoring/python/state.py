"""What a solution depends on besides its arguments: typed input, and what earlier calls have left."""

import ast

from questioner.engine.authoring.python.asked_code import Asked
from questioner.engine.description.asked_classes import speaks_of_state
from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.execution.python.outlining import name_of, target_of
from questioner.engine.languages.python.names import names_used
from questioner.engine.languages.python.top_level import TopLevel


def reads_input(asked: Asked, function: Function | None) -> bool:
    statements = asked.file.statements
    if not asked.is_script:
        wanted = names_used(function) - {each.name for each in asked.classes} if function else ()
        helpers = TopLevel(statements).definitions(wanted)
        statements = [*helpers, *filter(None, [function])]
    return any(not {"input", "stdin", "sys.stdin"}.isdisjoint(names_used(each)) for each in statements)


def outlives_a_call(asked: Asked) -> bool:
    """A table of earlier results is no state, since the description never speaks of it."""
    code = TopLevel(asked.file.statements).definitions(asked.names)
    shared = {name_of(target_of(each)) for each in code if isinstance(each, ast.Assign | ast.AnnAssign)}
    owners = {"cls", *(each.name for each in asked.classes)}
    nodes = [node for each in code if isinstance(each, Function | ast.ClassDef) for node in ast.walk(each)]
    stored = [
        node for node in nodes if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
    ]
    commands = [node.value.func for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)]
    changed = {
        ast.unparse(each).partition("[")[0].partition(".")[0]
        for each in (*stored, *commands)
        if not isinstance(each, ast.Name)
    }
    if any(isinstance(node, ast.Global) for node in nodes) or changed & owners:
        return True
    return bool(changed & shared) and speaks_of_state(asked.file.description, asked.names)
