"""Students see how to use the code that they are given, and nothing of how it or the solution works."""

import pytest

from questioner.course.given_code import given_code
from questioner.course.service.structures import structure_notes
from questioner.model.languages import Source
from questioner.model.nodes import Link, NodeClass
from questioner.model.question import Template
from questioner.model.shapes import STRING

JAVA = """
import java.util.*;
/** secret { */
@SuppressWarnings({"secret", "}"})
public class Tree implements Comparable<Tree> {
  public Tree left, right; // secret
  static final Map<String, Integer> SIZES = new HashMap<String, Integer>() {{ put("secret;", 1); }}, MORE = secret();
  int[] codes = {1, 2};
  Colour colour = Colour.RED;
  private Helper secret;
  static { secret('{'); }
  @Override public int compareTo(Tree other) { return Helper.secret(other) == 0 ? 1 : 0; }
  @RandomType static Tree secret(Random random) { return null; }
  interface Visitor { void visit(Point point); }
}
enum Colour { RED("secret") { int shade() { return secret; } }, BLACK("b"); int shade() { return 0; } }
record Point(int x, int y) {}
class Helper { static int secret(Tree tree) { return 0; } }
"""
JAVA_SHOWN = """public class Tree implements Comparable<Tree> {
  public Tree left, right;
  static final Map<String, Integer> SIZES, MORE;
  int[] codes;
  Colour colour;
  public int compareTo(Tree other) { ... }
  interface Visitor {
    void visit(Point point);
  }
}

enum Colour {
  RED, BLACK;
  int shade() { ... }
}

record Point(int x, int y) {}"""
PYTHON = '''
@dataclass
class Point:
    """secret"""
    x: int
    y: int = 0
    tags: list[str] = field(default_factory=secret)
class Node:
    def __init__(self, value: Point, next=None):
        self.value, self.size = value, secret(value)
        self.next = next
        self._secret = 1
    def last(self) -> "Node":
        return secret(self)
    def _secret(self): ...
def secret(node): ...
'''
PYTHON_SHOWN = """class Node:
    def __init__(self, value: Point, next=None):
        self.next = next
        self.value = ...
        self.size = ...

    def last(self) -> 'Node':
        ...

@dataclass
class Point:
    x: int
    y: int = 0
    tags: list[str] = ..."""


def changed(question, common="", **of_the_track):
    track = question.tracks[question.language].model_copy(update=of_the_track)
    return question.model_copy(update={"common": (Source("", common),), "tracks": {question.language: track}})


def test_java(sample):
    assert given_code(changed(sample("tree_height"), JAVA), "java") == JAVA_SHOWN


def test_python(sample):
    assert given_code(changed(sample("largest"), PYTHON, description="Make a `Node`."), "python") == PYTHON_SHOWN


def test_the_class_around_an_answer(sample):
    template = Template(before="class Box { private int size = 7;", after="void add() { size++; } }")
    question = changed(sample("larger_of_two"), template=template)
    assert given_code(question, "java") == "class Box {\n  private int size;\n  void add() { ... }\n}"
    assert given_code(question.model_copy(update={"kind": "snippet"}), "java") == ""


@pytest.mark.parametrize(
    ("links", "example"),
    [
        ([Link("next")], "`[1 -> 2]`"),
        ([Link("prev"), Link("next")], "`[1 <-> 2]`"),
        ([Link("next"), Link("random")], "`[1 next=[2]]`"),
        ([Link("children", "list")], "`[1 children=([2], [3])]`"),
    ],
)
def test_each_kind_of_node_is_explained_in_its_own_terms(sample, links, example):
    question = sample("tree_height")
    node = NodeClass(name="Outer$Node", data={"item": STRING}, links=tuple(links))
    interface = question.interface.model_copy(update={"node_classes": (node,)})
    (note,) = structure_notes(question.model_copy(update={"interface": interface}))
    assert example in note and "`Node` whose `item` is 1" in note
