"""The pieces of syntax that instrumenting adds to a program. Names that start with `$` are the host's.

Nothing changes a piece once it is made, so programs share those that hold none of their own code.
"""

import ast
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from questioner.python_host.metering.meter import ACTIVE, COVERED, METER

N = TypeVar("N", bound=ast.AST)

_shared = lru_cache(maxsize=4096)


class Snippets(NamedTuple):
    """All at one line, which is that of the code that they stand beside."""

    line: int

    def made(self, kind: type[N], **fields: Any) -> N:
        place: dict[str, Any] = {"lineno": self.line, "end_lineno": self.line, "col_offset": 0, "end_col_offset": 0}
        return kind(**fields, **place)

    def name(self, name: str) -> ast.Name:
        return self.made(ast.Name, id=name, ctx=ast.Load())

    def number(self, value: int) -> ast.Constant:
        return self.made(ast.Constant, value=value)

    def statement(self, expression: ast.expr) -> ast.stmt:
        return self.made(ast.Expr, value=expression)

    @_shared
    def attribute(self, owner: str, name: str, use: type[ast.expr_context] = ast.Load) -> ast.Attribute:
        return self.made(ast.Attribute, value=self.name(owner), attr=name, ctx=use())

    @_shared
    def item(self, owner: str, index: int, use: type[ast.expr_context] = ast.Load) -> ast.Subscript:
        return self.made(ast.Subscript, value=self.name(owner), slice=self.number(index), ctx=use())

    def call(self, owner: str, name: str, *arguments: ast.expr) -> ast.Call:
        return self.made(ast.Call, func=self.attribute(owner, name), args=list(arguments), keywords=[])

    @_shared
    def payment(self, lines: int, *, checks: bool) -> tuple[ast.stmt, ...]:
        left = self.attribute(METER, "left", ast.Store)
        payment = self.made(ast.AugAssign, target=left, op=ast.Sub(), value=self.number(lines))
        if not checks:
            return (payment,)
        renewal = self.statement(self.call(METER, "renew"))
        return payment, self._if_more(self.number(0), self.attribute(METER, "left"), renewal)

    @_shared
    def covering(self, block: int) -> ast.stmt:
        return self.made(ast.Assign, targets=[self.item(COVERED, block, ast.Store)], value=self.number(1))

    def counting_activations(self, function: int, body: list[ast.stmt], *, recurses: bool) -> list[ast.stmt]:
        """Without `recurses`, a call from inside another returns at once."""
        one, active = self.number(1), self.item(ACTIVE, function)
        enter, leave = (
            self.made(ast.AugAssign, target=self.item(ACTIVE, function, ast.Store), op=operator, value=one)
            for operator in (ast.Add(), ast.Sub())
        )
        note = self.made(ast.Assign, targets=[self.attribute(METER, "recursion", ast.Store)], value=active)
        body = [self._if_more(active, self.attribute(METER, "recursion"), note), *body]
        if not recurses:
            body.insert(0, self._if_more(active, one, self.made(ast.Return, value=None)))
        return [enter, self.made(ast.Try, body=body, handlers=[], orelse=[], finalbody=[leave])]

    def _if_more(self, left: ast.expr, right: ast.expr, statement: ast.stmt) -> ast.If:
        test = self.made(ast.Compare, left=left, ops=[ast.Gt()], comparators=[right])
        return self.made(ast.If, test=test, body=[statement], orelse=[])


def beside(origin: Any) -> Snippets:
    return Snippets(origin.lineno)
