"""The Frontend for Kotlin."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from jvm_bridge.hosted.linters import lint
from mutators.nodes import KOTLIN_CHECKS, is_safe_call
from mutators.syntax import LOOPS, Edit, Fault, Node, SyntaxTree, insertion, read_faults
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.frontend import JvmFrontend, MemberOwner
from questioner.engine.languages.kotlin import design, skeletons, syntax
from questioner.engine.languages.kotlin.assembly import KotlinAssembler
from questioner.engine.languages.kotlin.features import features
from questioner.engine.languages.kotlin.notation import KotlinNotation
from questioner.engine.languages.submission import Assembly, AssemblySpec, Unit
from questioner.engine.languages.wording import CHECK_THE_NAME, MUST_RETURN
from questioner.model.interface import Interface, Kind
from questioner.model.plan import Binding
from questioner.model.shapes import Facts, MemberShape

_OWN_COLLECTIONS = {f"java.util.{name}" for name in ("List", "Set", "Map", "Collection", "Iterator")}
_ADVICE = {
    "UNSAFE_CALL": "This value may be null. Check it first, or use ?. to skip the call when it is.",
    "UNRESOLVED_REFERENCE": f"{CHECK_THE_NAME}, and its import.",
    "VAL_REASSIGNMENT": "A val and a parameter cannot change. Declare a var, and change that.",
    "NO_RETURN_IN_FUNCTION_WITH_BLOCK_BODY": f"{MUST_RETURN.format('function')}.",
    "RETURN_TYPE_MISMATCH": "Check the return type after the parameters. A function with none returns Unit.",
    "NO_ELSE_IN_WHEN": "A when that gives a value must cover every case. Add `else ->`.",
}


class KotlinFrontend(JvmFrontend):
    name = "kotlin"
    suffix = ".kt"
    linter = "ktlint"
    notation = KotlinNotation()
    basic_packages = ("java.util.", "java.io.BufferedReader")
    test_imports = (
        *("org.junit.jupiter.api.*", "org.junit.jupiter.api.Assertions.*"),
        *(
            "org.junit.jupiter.api.Assertions.assertNull",
            "org.junit.jupiter.api.Assertions.assertNotNull",
        ),  # Both have these.
        *("org.junit.jupiter.params.*", "org.junit.jupiter.params.provider.*"),
        *("org.junit.Assert", "com.google.common.truth.Truth"),
    )

    def parse(self, text: str, environment: Environment) -> SyntaxTree:
        return syntax.parse(text)

    def assemble(self, files: Mapping[str, str], spec: AssemblySpec) -> Assembly:
        return KotlinAssembler(spec, syntax.parse).assemble(files)

    def bind(self, interface: Interface, kind: Kind, facts: Facts, code: Assembly | None = None) -> Binding:
        return design.KotlinDesign(self, interface, kind, facts, code).bind()

    owners = staticmethod(design.owners)

    def is_written(self, member: MemberShape, owners: Sequence[MemberOwner]) -> bool:
        return not design.is_plumbing(member, owners[0].shape)

    def is_not_null(self, parameter: Node) -> bool:
        written = parameter.get("type")
        return written is None or not written.text.endswith("?")

    def template_imports(self, own: Sequence[str], asked: Sequence[str]) -> list[str]:
        """Java's List would hide Kotlin's."""
        return [*own, *(name for name in asked if name not in _OWN_COLLECTIONS)]

    def opened(self, declaration: Node) -> list[Edit]:
        return [] if "open" in declaration.keywords else [insertion(declaration.start, "open ")]

    def paths(self, node: Node) -> int:
        match node.kind:
            case "method" | "if" | "catch":
                return 1
            case "throw" | "call":
                return int((node.kind == "throw" or _is_check(node)) and not any(map(_is_check, node.ancestors())))
            case "binary":
                return int(node.name in ("&&", "||", "?:"))
            case "select":
                return int(is_safe_call(node) or node["expression"].name == "!!")
            case "case":
                return len(node.all("labels"))
        return int(node.kind in LOOPS)

    def style_violations(self, unit: Unit) -> Iterator[Fault]:
        last_line = unit.text.count("\n") + 1
        faults = read_faults(lint(self.linter, textwrap.dedent(unit.text)))
        return (each for each in faults if 0 < each.line <= last_line)

    def advice(self, fault: Fault) -> str | None:
        return next((hint for prefix, hint in _ADVICE.items() if fault.code.startswith(prefix)), None)

    features = staticmethod(features)
    skeletons = skeletons
    stub = staticmethod(skeletons.stub)


def _is_check(node: Node) -> bool:
    return node.kind == "call" and node["callee"].name in KOTLIN_CHECKS
