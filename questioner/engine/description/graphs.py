"""Reads what a promise says of a graph that is given as a list of edges."""

import re

from questioner.engine.domain.constraints import Misfit, Stating
from questioner.model.domain import Constraint, GraphForm

_FORMS: dict[GraphForm, str] = {
    "tree": r"\b(?:is|be|are|forms?|represents?|makes?) an? (?:valid )?(?:undirected )?tree\b",
    "connected": r"graph is connected|(?:reach|path between) any\b(?! of)",
    "acyclic": r"\bacyclic|\b(?:no|not (?:have|contain)(?: any)?) cycles|\bdag\b",
    "simple": r"\bno (?:self[ -](?:loops|edges|p\d+)|(?:repeated|duplicate|multiple|parallel) (?:edges|p\d+))"
    r"|at most 1 \w+ (?:between|connecting) any|not be any multiple \w+ between",
}
_MORE_THAN_THAT = re.compile(r"\b(?:binary|rooted|if|except|directed tree)\b")


def read_graph(promise: str, say: Stating) -> list[Constraint] | None:
    forms = [form for form, words in _FORMS.items() if re.search(words, promise)]
    grids = [each for each in say.subjects if say.is_grid(each)]
    named = [each for each in grids if say.term(each) in promise or "edge" in say.names[each.parameter]]
    candidates = [each for each in named or grids if not re.search(r"graph|adj|grid|mat", say.names[each.parameter])]
    if not forms or len(candidates) != 1 or _MORE_THAN_THAT.search(promise):
        return None
    try:
        return [say.edges(candidates[0], forms[0])]
    except Misfit:
        return None
