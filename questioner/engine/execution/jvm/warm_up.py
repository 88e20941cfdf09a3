"""Grades once, so that the JVM can save the classes that it loaded.

Workers map that archive instead of loading them again, which takes a third off a cold start.
"""

from collections.abc import Sequence

from jvm_bridge.hosted import jvm, kotlinc
from jvm_bridge.hosted.javac import javac
from mutators.syntax import MAX_NESTING
from questioner.engine.execution.jvm.runtime import JvmRuntime
from questioner.engine.execution.runtime import Environment
from questioner.model.domain import Domain
from questioner.model.interface import Interface
from questioner.model.languages import Source
from questioner.model.operations import Operation
from questioner.model.plan import Case, Limits, Member, Request, Step
from questioner.model.values import Value

_PROGRAM = """
import java.util.*;
public class A {
  @Override public String toString() { return ""; }
  static List<String> f(int[] values) {
    List<String> texts = new ArrayList<>();
    for (int value : values) { assert value > 0; if (value < 9) texts.add("#" + value); else System.out.println(); }
    texts.removeIf(text -> text.isEmpty());
    return texts;
  }
}
"""


_IN_KOTLIN = """
enum class Kind { A, B }
interface Named { val name: String }
data class Item(override val name: String, var count: Int = 0) : Named

class Store(private val limit: Long) {
  private val items = mutableMapOf<String, Item>()
  init { require(limit > 0) { "not $limit" } }
  fun add(name: String?, kind: Kind): Boolean {
    val item = items.getOrPut(name ?: throw IllegalArgumentException()) { Item(name) }
    when (kind) { Kind.A -> item.count++; else -> item.count -= 2 }
    return item.count in 1..limit && items[name]!!.name.isNotEmpty()
  }
  override fun equals(other: Any?) = other is Store && other.limit == limit
  companion object { const val MOST = 9; @JvmStatic fun of() = Store(MOST.toLong()) }
}

fun f(words: List<String>, values: IntArray): String {
  var total = 0.0
  for (i in values.indices) { if (values[i] % 2 == 0) continue else total += maxOf(values[i], 1) }
  for ((i, word) in words.withIndex()) while (total > i + word.length) total /= 2
  try { println(words.first().toInt()) } catch (e: Exception) { assert(total >= 0) }
  return words.filter { it.length > 1 }.map { it.trim().split(" ") }.sortedBy { it.size }.joinToString(", ")
}
"""


def warm_up_and_exit(options: Sequence[str]) -> None:
    jvm.start(*options)
    for release in {17, jvm.toolchain().jdk.feature}:
        _grade_once(release)
    if jvm.toolchain().has_fetched("kotlin"):
        _compile_kotlin()
    jvm.java_class("java.lang.System").exit(0)


def _compile_kotlin() -> None:
    kotlinc.parse(_IN_KOTLIN)
    JvmRuntime(Environment(jvm.toolchain().jdk.feature)).compile([Source("A.kt", _IN_KOTLIN)], for_authors=True)


def _grade_once(release: int) -> None:
    compiler, runtime = javac(release, for_authors=True), JvmRuntime(Environment(release))
    compiler.tree([Source("A.java", _PROGRAM + "}")], MAX_NESTING, typed=False)
    compiler.tree([Source("A.java", _PROGRAM)], MAX_NESTING, typed=True)
    program = runtime.compile([Source("A.java", _PROGRAM)], for_authors=True)
    _ = program.written_lines, program.fingerprint, program.likeness

    method = next(each for each in program.facts.classes[0].methods if each.name == "f")
    operation = Operation(role="static", shape=method, member=Member(owner="A", name="f", descriptor=method.descriptor))
    interface = Interface(class_name="A", operations=(operation,), classes=program.facts.classes)
    binding, hooks = interface.binding(kotlin=False), interface.hooks(Domain(), common_has_statics=False)
    arrays = [Value("array", "int", (Value("int", number),)) for number in (0, 1, 9)]
    reference = runtime.load_reference(program, binding, hooks, Limits())
    trace = reference.record([Case((Step(0, None, (array,)),)) for array in arrays])
    run = trace.replay(program, binding)
    run.take(Request(budgets={"PLAIN": Limits().graded}))
    _ = trace.observations(range(len(arrays))), trace.irregular_steps(), run.weigh([0]), run.coverage()
