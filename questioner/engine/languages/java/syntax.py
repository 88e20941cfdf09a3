"""Parses Java with javac, and gives its tree the kinds and roles that every language's has."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from jvm_bridge.hosted import jvm
from jvm_bridge.hosted.javac import javac
from mutators.syntax import MAX_NESTING, FlatNode, SyntaxTree, read_faults
from questioner.engine.execution.runtime import Environment
from questioner.model.languages import Source

_BINARY = {
    "PLUS": "+", "MINUS": "-", "MULTIPLY": "*", "DIVIDE": "/", "REMAINDER": "%",
    "AND": "&", "OR": "|", "XOR": "^", "LEFT_SHIFT": "<<", "RIGHT_SHIFT": ">>", "UNSIGNED_RIGHT_SHIFT": ">>>",
    "LESS_THAN": "<", "LESS_THAN_EQUAL": "<=", "GREATER_THAN": ">", "GREATER_THAN_EQUAL": ">=",
    "EQUAL_TO": "==", "NOT_EQUAL_TO": "!=", "CONDITIONAL_AND": "&&", "CONDITIONAL_OR": "||",
}  # fmt: skip
_UNARY = {
    "UNARY_MINUS": "-", "UNARY_PLUS": "+", "LOGICAL_COMPLEMENT": "!", "BITWISE_COMPLEMENT": "~",
    "PREFIX_INCREMENT": "++", "POSTFIX_INCREMENT": "++", "PREFIX_DECREMENT": "--", "POSTFIX_DECREMENT": "--",
}  # fmt: skip
_OPERATORS = {
    "ASSIGNMENT": ("assignment", "="),
    **{kind: ("binary", operator) for kind, operator in _BINARY.items()},
    **{f"{kind}_ASSIGNMENT": ("assignment", f"{operator}=") for kind, operator in _BINARY.items()},
    **{kind: ("unary", operator) for kind, operator in _UNARY.items()},
}
_KINDS = {
    "COMPILATION_UNIT": "file", "FOR_LOOP": "for", "ENHANCED_FOR_LOOP": "for_each", "WHILE_LOOP": "while",
    "DO_WHILE_LOOP": "do_while", "METHOD_INVOCATION": "call", "MEMBER_SELECT": "select", "NEW_CLASS": "new",
    "CONDITIONAL_EXPRESSION": "conditional", "LAMBDA_EXPRESSION": "lambda", "ARRAY_ACCESS": "index",
    "TYPE_CAST": "cast", "TYPE_ANNOTATION": "annotation",
}  # fmt: skip
_ROLES = {
    "LeftOperand": "left", "RightOperand": "right", "ThenStatement": "then", "ElseStatement": "else",
    "TrueExpression": "then", "FalseExpression": "else", "Statement": "body", "MethodSelect": "callee",
    "TypeDecls": "members",
}  # fmt: skip


@cache
def _role(getter: str) -> str:
    return _ROLES.get(getter) or re.sub(r"(?<!^)(?=[A-Z])", "_", getter).lower()


def _plain(node: list[Any]) -> FlatNode:
    parent, javac_kind, getter, start, end, name, type_ = node
    kind, name = _OPERATORS.get(javac_kind) or (_KINDS.get(javac_kind) or javac_kind.lower(), name)
    return parent, kind, _role(getter), start, end, name, type_


def parse(text: str, environment: Environment) -> SyntaxTree:
    return _tree([Source("Source.java", text)], environment, typed=False)


def typed_tree(source: Source, environment: Environment) -> SyntaxTree:
    return _tree([source, *environment.common_in("java")], environment, typed=True)


def _tree(sources: Sequence[Source], environment: Environment, *, typed: bool) -> SyntaxTree:
    compiler = javac(environment.release, jvm.provided(*environment.libraries), for_authors=typed)
    flat = compiler.tree(sources, MAX_NESTING, typed=typed)
    return SyntaxTree("java", sources[0].text, map(_plain, flat["nodes"]), flat["tokens"], read_faults(flat["faults"]))
