"""Parses Python with its own parser, and gives its tree the kinds and roles that every language's has."""

import ast
import io
import re
import tokenize
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from typing import Any

from mutators.syntax import MAX_NESTING, TOO_COMPLEX, Fault, Node, Span, SyntaxTree
from questioner.engine.execution.python.outlining import name_of
from questioner.engine.execution.python.program import parsed
from questioner.engine.execution.runtime import CompileError
from questioner.model.languages import Source

MARKS = {
    "correct": "Correct", "also_correct": "AlsoCorrect", "incorrect": "Incorrect", "starter": "Starter",
    "check": "Check", "precondition": "Precondition", "efficient": "Efficient", "weight": "Weight",
}  # fmt: skip
"""The decorators of `questioner.api`, and the annotations that mean the same."""

_DEEPEST = MAX_NESTING // 4
"""Python's own tools for trees recurse."""
_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.MatMult: "@", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^",
    ast.And: "&&", ast.Or: "||", ast.Not: "!", ast.Invert: "~", ast.UAdd: "+", ast.USub: "-",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_LITERALS = {bool: "boolean", int: "int", float: "double", str: "string", type(None): "null"}
_COMPREHENSION = ("comprehension", {"elt": "element", "key": "element", "value": "element", "generators": "clauses"})
_KINDS: dict[type[ast.AST], tuple[str, dict[str, str]]] = {
    ast.If: ("if", {"test": "condition", "body": "then", "orelse": "else"}),
    ast.While: ("while", {"test": "condition", "body": "body", "orelse": "else"}),
    ast.For: ("for_each", {"target": "variable", "iter": "expression", "body": "body", "orelse": "else"}),
    ast.Try: ("try", {"body": "block", "handlers": "catches", "orelse": "else", "finalbody": "finally_block"}),
    ast.ExceptHandler: ("catch", {"type": "type", "body": "block"}),
    ast.Match: ("switch", {"subject": "expression", "cases": "cases"}),
    ast.match_case: ("case", {"pattern": "labels", "guard": "guard", "body": "body"}),
    ast.Return: ("return", {"value": "expression"}),
    ast.Raise: ("throw", {"exc": "expression"}),
    ast.Assert: ("assert", {"test": "condition", "msg": "detail"}),
    ast.Expr: ("expression_statement", {"value": "expression"}),
    ast.Assign: ("assignment", {"targets": "variable", "value": "expression"}),
    ast.AugAssign: ("assignment", {"target": "variable", "value": "expression"}),
    ast.AnnAssign: ("assignment", {"target": "variable", "value": "expression"}),
    ast.NamedExpr: ("assignment", {"target": "variable", "value": "expression"}),
    ast.Call: ("call", {"func": "callee", "args": "arguments", "keywords": "arguments"}),
    ast.keyword: ("named_argument", {"value": "expression"}),
    ast.Attribute: ("select", {"value": "expression"}),
    ast.Subscript: ("index", {"value": "expression", "slice": "index"}),
    ast.Slice: ("slice", {"lower": "lower", "upper": "upper", "step": "step"}),
    ast.IfExp: ("conditional", {"body": "then", "test": "condition", "orelse": "else"}),
    ast.Lambda: ("lambda", {"body": "body"}),
    ast.Name: ("identifier", {}),
    ast.Import: ("import", {}),
    ast.ImportFrom: ("import", {}),
    ast.comprehension: ("for_each", {"target": "variable", "iter": "expression", "ifs": "condition"}),
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), ("new_array", {"elts": "initializers"})),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), _COMPREHENSION),
}
_STRING_PIECE = re.compile(
    r"""#.*|(?P<prefix>[A-Za-z]{0,2})(?P<quote>"{3}|'{3}|["'])(?P<text>(?s:\\.|[^\\])*?)(?P=quote)"""
)
_OUTSIDE_BRACES = re.compile(r"(?:^|(?<=\}))[^{}]+(?=\{|$)")
_NO_CODE = (tokenize.NEWLINE, tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER, tokenize.COMMENT)


class PythonTree(SyntaxTree):
    def __init__(self, text: str) -> None:
        super().__init__("python", text, (), [], [])
        self.module = ast.Module([], [])
        self.statements: dict[ast.stmt, Node] = {}
        """The nodes of the module's statements, of its classes' members, and of functions at any depth."""
        try:
            module = parsed(Source("", text))
            builder = _Builder(self)
            for statement in module.body:
                is_import = isinstance(statement, ast.Import | ast.ImportFrom)
                builder.add(statement, self.root, "imports" if is_import else "members")
        except CompileError as error:
            self.faults = list(error.faults)
        except RecursionError:
            self.faults = [Fault(None, 0, TOO_COMPLEX, "")]
        if self.faults:
            self.root.children.clear()
        else:
            self.module, self.nodes = module, list(self.root.walk())

    @cached_property
    def originals(self) -> dict[Node, ast.stmt]:
        return {node: statement for statement, node in self.statements.items()}

    @cached_property
    def tokens(self) -> list[Span]:
        """Without docstrings, which are no more code than comments are."""
        docstrings = {node.start for node in self.nodes if node.kind == "docstring"}
        spans = [span for kind, span in self._lexemes if kind not in _NO_CODE and span.start not in docstrings]
        fields = [node.span for node in self.nodes if node.role == "expression" and node.is_in("string_literal")]
        return [part for span in spans for part in self._around_fields(span, fields)] if fields else spans

    @cached_property
    def comments(self) -> list[Span]:
        return [span for kind, span in self._lexemes if kind == tokenize.COMMENT] if "#" in self.text else []

    @cached_property
    def _lexemes(self) -> list[tuple[int, Span]]:
        return list(_lexemes_of(self.text, 0))

    def _around_fields(self, token: Span, fields: Sequence[Span]) -> Iterator[Span]:
        """Before Python 3.12, a whole f-string is one token."""
        start = token.start
        for field in fields[bisect_left(fields, token) : bisect_left(fields, Span(token.end, token.end))]:
            if start < field.start and field.end < token.end:
                yield Span(start, field.start)
                lexemes = _lexemes_of(self.text_of(field), field.start)
                yield from (span for kind, span in lexemes if kind not in _NO_CODE)
                start = field.end
        yield Span(start, token.end)

    def span_of(self, node: Any) -> Span:
        """Python counts columns in bytes."""
        return Span(self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno, node.end_col_offset))

    def _offset(self, line: int, column: int) -> int:
        start = self._line_starts[min(line, len(self._line_starts)) - 1]
        before = self.text[start : start + column]
        return start + (column if before.isascii() else len(before.encode()[:column].decode(errors="ignore")))


def _lexemes_of(text: str, offset: int) -> Iterator[tuple[int, Span]]:
    starts = [0, *accumulate(map(len, io.StringIO(text)), initial=offset), offset + len(text)]
    with suppress(tokenize.TokenError, SyntaxError):
        for kind, _, start, end, _ in tokenize.generate_tokens(io.StringIO(text).readline):
            yield kind, Span(starts[start[0]] + start[1], starts[end[0]] + end[1])


class _Builder:
    def __init__(self, tree: PythonTree) -> None:
        self._tree = tree
        self._text, self._span = tree.text, tree.span_of
        self._depth = 0

    def add(self, source: ast.AST, parent: Node, role: str) -> Node:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise RecursionError
        node = self._converted(source, parent, role)
        self._depth -= 1
        if (role in ("members", "imports") or node.kind == "method") and isinstance(source, ast.stmt):
            self._tree.statements[source] = node
        return node

    def _converted(self, source: ast.AST, parent: Node, role: str) -> Node:
        match source:
            case ast.Constant() | ast.JoinedStr():
                return self._literal(source, parent, role)
            case ast.BinOp(left, operator, right):
                return self._operation(source, [left, right], [operator], parent, role)
            case ast.Compare(left, operators, others):
                return self._operation(source, [left, *others], operators, parent, role)
            case ast.BoolOp(operator, operands):
                return self._operation(source, operands, [operator] * (len(operands) - 1), parent, role)
            case ast.UnaryOp(operator, operand):
                node = self._node(parent, "unary", role, self._span(source), _OPERATORS[type(operator)])
                self._operand(operand, node, "expression", node.span)
                return node
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return self._declaration(source, parent, role)
            case ast.Expr(ast.Constant(value=str())):
                return self._node(parent, "docstring", role, self._span(source))
            case ast.Expr(ast.Call() as call) if role == "members" and name_of(call) in MARKS and not call.args:
                return self._annotation(call, parent, "annotations", self._span(source))
        return self._by_table(source, parent, role)

    def _node(self, parent: Node, kind: str, role: str, span: Span, name: str = "") -> Node:
        node = Node(self._tree, parent, kind, role, span.start, span.end, name, None)
        parent.children.append(node)
        return node

    def _by_table(self, source: ast.AST, parent: Node, role: str) -> Node:
        own_kind = type(source).__name__.lower()
        kind, roles = _KINDS.get(type(source)) or (own_kind, {each: each for each in source._fields})
        has_place = hasattr(source, "lineno")
        node = self._node(parent, kind, role, self._span(source) if has_place else parent.span, _name(source))
        for field, own_role in roles.items():
            held = getattr(source, field, None)
            if isinstance(held, list) and held and isinstance(held[0], ast.stmt):
                self._block(held, node, own_role)
                continue
            for each in held if isinstance(held, list) else [held]:
                if isinstance(each, ast.AST) and not isinstance(each, ast.expr_context):
                    self.add(each, node, own_role)
        node.children.sort(key=lambda child: child.start)
        if not has_place and node.children:
            node.start, node.end = node.children[0].start, node.children[-1].end
        return node

    def _block(self, statements: Sequence[ast.stmt], parent: Node, role: str) -> None:
        if role == "else" and self._text.startswith("elif", self._span(statements[0]).start):
            self._depth -= 1  # A long chain is not deep to a reader.
            self.add(statements[0], parent, role)
            self._depth += 1
            return
        block = self._node(parent, "block", role, parent.span)
        members = [self.add(each, block, "statements") for each in statements]
        block.start, block.end = members[0].start, members[-1].end

    def _operation(
        self, source: ast.expr, operands: Sequence[ast.expr], operators: Sequence[ast.AST], parent: Node, role: str
    ) -> Node:
        """A chain nests to the left."""
        span, chain = self._span(source), [parent]
        for operator in reversed(operators):
            own_role = role if chain[-1] is parent else "left"
            chain.append(self._node(chain[-1], "binary", own_role, span, _OPERATORS[type(operator)]))
        self._operand(operands[0], chain[-1], "left", span)
        for node, operand in zip(reversed(chain), operands[1:], strict=False):
            node.end = self._operand(operand, node, "right", span).end
        return chain[1]

    def _operand(self, source: ast.expr, parent: Node, role: str, within: Span) -> Node:
        """Python's tree leaves out parentheses."""
        start, end = self._span(source)
        while True:
            before, after = self._text[within.start : start].rstrip(), self._text[end : within.end].lstrip()
            if not (before.endswith("(") and after.startswith(")")):
                break
            start, end = within.start + len(before) - 1, within.end - len(after) + 1
        if (start, end) == self._span(source):
            return self.add(source, parent, role)
        parentheses = self._node(parent, "parenthesized", role, Span(start, end))
        self.add(source, parentheses, "expression")
        return parentheses

    def _literal(self, source: ast.Constant | ast.JoinedStr, parent: Node, role: str) -> Node:
        value = source.value if isinstance(source, ast.Constant) else ""
        is_huge = isinstance(value, int) and value.bit_length() > 128
        kind = "other" if is_huge else _LITERALS.get(type(value), "other")
        name = "" if kind == "other" else str(value).lower() if kind == "boolean" else str(value)
        node = self._node(parent, f"{kind}_literal", role, self._span(source), name.encode(errors="replace").decode())
        if kind == "string":
            for span in self._stretches_of_text(node.span):
                self._node(node, "text", "parts", span)
        for field in source.values if isinstance(source, ast.JoinedStr) else ():
            if isinstance(field, ast.FormattedValue) and self._is_where_it_says(field.value, node.span):
                self.add(field.value, node, "expression")
        node.children.sort(key=lambda child: child.start)
        return node

    def _stretches_of_text(self, literal: Span) -> Iterator[Span]:
        for piece in _STRING_PIECE.finditer(self._text, *literal):
            if piece["text"] and "f" in piece["prefix"].lower():
                start, stretches = piece.start("text"), _OUTSIDE_BRACES.finditer(piece["text"])
                yield from (Span(start + each.start(), start + each.end()) for each in stretches)
            elif piece["text"]:
                yield Span(*piece.span("text"))

    def _is_where_it_says(self, field: ast.expr, literal: Span) -> bool:
        """Before Python 3.12, the places of an f-string's fields can be wrong."""
        span = self._span(field)
        return literal.holds(span) and self._text[literal.start : span.start].rstrip(" (").endswith("{")

    def _declaration(
        self, source: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, parent: Node, role: str
    ) -> Node:
        kind = "class" if isinstance(source, ast.ClassDef) else "method"
        node = self._node(parent, kind, role, self._span(source), source.name.replace("__init__", "<init>"))
        if decorators := source.decorator_list:
            spans = [Span(self._text.rfind("@", 0, start), end) for start, end in map(self._span, decorators)]
            node.start = spans[0].start
            modifiers = self._node(node, "modifiers", "modifiers", Span(node.start, spans[-1].end))
            for decorator, span in zip(decorators, spans, strict=True):
                self._annotation(decorator, modifiers, "annotations", span)
        if isinstance(source, ast.ClassDef):
            for base in source.bases:
                self._node(node, "type", "supertypes", self._span(base), name_of(base))
            for member in source.body:
                self.add(member, node, "members")
            return node
        self._parameters(source.args, node)
        if source.returns:
            self._node(node, "type", "return_type", self._span(source.returns))
        self._block(source.body, node, "body")
        return node

    def _parameters(self, arguments: ast.arguments, function: Node) -> None:
        positional = [*arguments.posonlyargs, *arguments.args]
        defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults, *arguments.kw_defaults]
        for parameter, default in zip([*positional, *arguments.kwonlyargs], defaults, strict=True):
            node = self._node(function, "variable", "parameters", self._span(parameter), parameter.arg)
            if parameter.annotation:
                self._node(node, "type", "type", self._span(parameter.annotation))
            if default:
                node.end = self.add(default, node, "initializer").end

    def _annotation(self, source: ast.expr, parent: Node, role: str, span: Span) -> Node:
        node, name = self._node(parent, "annotation", role, span), name_of(source)
        self._node(node, "type", "annotation_type", span, MARKS.get(name, name))
        for argument in (*source.args, *source.keywords) if isinstance(source, ast.Call) else ():
            self.add(argument, node, "arguments")
        return node


def _name(source: ast.AST) -> str:
    match source:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.keyword(arg=str() as name):
            return name
        case ast.AugAssign(op=operator):
            return f"{_OPERATORS[type(operator)]}="
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
            return "="
        case ast.List() | ast.Tuple() | ast.Set():
            return type(source).__name__.lower()
    return ""
