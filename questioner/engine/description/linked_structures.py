"""Reads what a description says of linked structures: their form, and the rest as if they were sequences."""

import re
from collections.abc import Mapping, Sequence

from questioner.engine.description.sentences import Sentence, sentences_of
from questioner.model.nodes import Form, Linked, NodeClass, forward_links
from questioner.model.operations import Operation
from questioner.model.shapes import ClassShape

_WHOLE_STRUCTURE = re.compile(r"(?i)root|head|tree|list")
_ONE_NODE = re.compile(r"[pquvxyab]|from|to|start|end|\w*[nN]ode\d?|target\w*")
_ASKS_WHETHER = re.compile(r"\b(?:determine|check|whether|true|decide|tell)\b")
_TREE_FORMS: dict[Form, str] = {
    "perfect": r"\bperfect (?:binary )?tree",
    "complete": r"\bcomplete (?:binary )?tree|tree is (?:guaranteed to be )?complete",
    "full": r"\bfull (?:binary )?tree|(?:(?:0|zero|no) or (?:2|two)|(?:2|two) or (?:0|zero)) (?:child|sub-?node)",
}
_CYCLE = re.compile(r"(?<!no )(?<!without )(?<!not have a )(?<!not contain a )\bcycles?\b|(?:has|contains) a loop")
_ABOUT_FORM: dict[Form, str] = {
    **_TREE_FORMS,
    "looping": r"\bpos\b",
    "circular": "circular",
    "inside": r"exists? in|(?:is|are) (?:a )?(?:nodes? )?(?:in|of) the (?:\w+ )?(?:tree|list|bst)|^\W*\w+ != \w+\W*$",
    "joined": r"\bskip[ab]|intersect",
    "undirected": r"connected|repeated edges|self-loops",
    "graph": r"connected|repeated edges|self-loops",
}
_ALWAYS_SO = (
    r"(?:height|depth) .*\b(?:\d{3,}|10\^[3-9])|\bno cycles?\b|0-indexed|random is null|valid (?:binary )?tree$"
)
_STRUCTURE = r"(?:(?:singly|doubly)[ -])?(?:linked[ -]list|(?:binary |n-ary )?tree|list|graph)"


def linked_parameters(
    operation: Operation, nodes: Sequence[NodeClass], classes: Mapping[str, ClassShape], description: str
) -> dict[int, Linked]:
    sentences = [each.text.replace("`", "").lower() for each in sentences_of(description)]
    names = dict(enumerate(operation.parameter_names))
    linked: dict[int, Linked] = {}
    for position, shape in enumerate(operation.parameters):
        if node := next((each for each in nodes if each.name == shape.name), None):
            first = min(linked, default=None)
            follows_a_whole = first is not None and _WHOLE_STRUCTURE.search(names.get(first, ""))
            is_inside = follows_a_whole and _ONE_NODE.fullmatch(names.get(position, ""))
            form = "inside" if is_inside else _form(node, sentences, is_first=first is None)
            element = next(iter(node.data.values())).substituted(classes[node.name].bindings(shape))
            linked[position] = Linked(node=node, element=element, form=form)
    return linked


def _form(node: NodeClass, sentences: Sequence[str], *, is_first: bool) -> Form:
    text = " ".join(sentences)
    forward = forward_links([link.name for link in node.links])
    if any(link.holder for link in node.links if link.name in forward):
        is_graph = re.search(r"\bgraphs?\b", text) and not re.search(r"acyclic|\bdag\b", text)
        return "any" if not is_graph else "undirected" if "undirected" in text else "graph"
    told = " ".join(_ASKS_WHETHER.split(each)[0] for each in sentences)
    if len(forward) > 1:
        asked = " ".join(part for each in sentences[:2] for part in _ASKS_WHETHER.split(each, maxsplit=1)[1:])
        stated = (form for form, words in _TREE_FORMS.items() if re.search(words, told) and not re.search(words, asked))
        return next(stated, "any")
    if "circular" in text:
        return "circular" if "circular" in told else "looping"
    if not is_first and re.search(r"\bintersect\b|intersection (?:node|point)|\bshare|merge point|converge", text):
        return "joined"
    return "looping" if _CYCLE.search(text) else "any"


def as_sequences(sentence: Sentence, operation: Operation, description: str) -> Sentence:
    """A tree is the sequence of its keys in order, so a search tree is a sorted one. What its form settles goes."""
    linked = operation.domain.linked
    names = [
        operation.parameter_names[at]
        for at, each in linked.items()
        if each.form != "inside" and at < len(operation.parameter_names)
    ]
    if not names:
        return sentence
    settled = "|".join([_ALWAYS_SO, *(_ABOUT_FORM[each.form] for each in linked.values() if each.form != "any")])
    if sentence.is_listed and re.search(settled, sentence.text.replace("`", "").lower()):
        return Sentence("", is_listed=False)
    field, everyone = next(iter(next(iter(linked.values())).node.data)), " and ".join(f"`{name}`" for name in names)
    order = "sorted" if re.search(r"(?i)(?<!no )duplicate|or equal to the node", description) else "strictly increasing"
    named, count = "|".join(names), r"\b(?:the )?(?:total )?number of (?:the )?nodes"
    rewritings = {
        rf"`?\b\w*node\.(?:val|value|data|key|{field})\b`?": ", ".join(f"{name}[i]" for name in names),
        r"\b(?:valid )?(?:binary search tree|bst)(s?)\b(?: \(bsts?\))?": rf"{order} list\1",
        rf"\b{_STRUCTURE}(s?)\b": r"list\1",
        rf"\bthe (`?(?:{named})`?)(?: node)? of (an?|the) ((?:[\w-]+ ){{0,3}}list)\b": r"\2 \3 \1",
        r"\bthe (?:head|root)s?(?: nodes?)? of ": "",
        rf"{count} (?:in|of) (?:the )?(`?(?:{named})\b`?)(?: list)?": r"the length of \1",
        rf"{count}(?: (?:in|of) (?:\w+ ){{0,3}}lists?)?": f"the length of {everyone}",
        r"^(the length of [^,]*?) is `?([a-z])`?\.?$": rf"`\2 == {names[0]}.length`",
        r"\bnode has a (unique|distinct|different) value": r"element is \1",
        r"\bnode's value|\bvalue of (?:each|every) node|\bnode(?: has a)? value\b": "element",
        r"\b(?:node values|values of (?:all )?(?:the )?nodes|nodes)\b": "elements",
        r"\b(?:in|of) the list\b": f"in {everyone}",
    }
    text = sentence.text
    for pattern, replacement in rewritings.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return sentence._replace(text=text)
