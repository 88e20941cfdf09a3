"""Writes values, calls and declarations as Java."""

from collections.abc import Mapping, Sequence

from questioner.engine.languages.notation import JvmNotation, constructed, library_factory, quoted, simple_name
from questioner.model.operations import Operation
from questioner.model.shapes import CONSTRUCTOR, OBJECT, ClassShape, Declared, MemberShape, Modifier, TypeShape
from questioner.model.values import SCANNER, Value

_KEYWORDS = (Modifier.PUBLIC, Modifier.PROTECTED, Modifier.PRIVATE, Modifier.STATIC)


class JavaNotation(JvmNotation):
    def type(self, shape: TypeShape) -> str:
        arguments = [self.type(argument) for argument in shape.arguments]
        if shape.kind == "array":
            return f"{arguments[0]}[]"
        if shape.kind == "wildcard":
            return "?" if shape.arguments == (OBJECT,) else f"? {shape.name} {arguments[0]}"
        is_generic = shape.kind == "class" and arguments
        return simple_name(shape.name) + (f"<{', '.join(arguments)}>" if is_generic else "")

    def _expression(self, value: Value, parts: Sequence[str], names: Mapping[int, str]) -> str | None:
        listed = ", ".join(parts)
        match value.kind:
            case "array":
                return f"new {simple_name(value.text)}[] {self._initializer(value, names)}"
            case "list" | "set":
                has_null = any(item.kind == "null" for item in value.items)
                return f"Arrays.asList({listed})" if has_null else f"{value.kind.title()}.of({listed})"
            case "map":
                return f"Map.of({listed})"
            case "entry" | "field":
                return listed
            case "record":
                return f"new {simple_name(value.text)}({listed})"
            case "constructed":
                return constructed(f"new {simple_name(value.text)}", value, lambda item: self.value(item, names))
            case "library" if value == SCANNER:
                return "new Scanner(System.in)"
            case "library":
                name = simple_name(value.text)
                return f"{library_factory(value) or f'new {name}'}({quoted(value.items[0].text)})"
            case "lambda":
                body, *parameters = map(self.formula, value.items)
                head = parameters[0] if len(parameters) == 1 else f"({', '.join(parameters)})"
                return f"{head} -> {body}"
            case "opaque":
                return "new Object()"
        forms = {"long": "{}L", "float": "{}f", "byte": "(byte) {}", "short": "(short) {}"}
        return forms[value.kind].format(value.text) if value.kind in forms else None

    def _initializer(self, array: Value, names: Mapping[int, str]) -> str:
        is_nested = array.text.endswith("[]")
        items = (
            self._initializer(item, names) if is_nested and item.kind == "array" else self.value(item, names)
            for item in array.items
        )
        return f"{{{', '.join(items)}}}"

    def _invocation(self, operation: Operation, class_name: str, receiver: str | None, arguments: Sequence[str]) -> str:
        if operation.shape.name == CONSTRUCTOR:
            return f"new {class_name}({', '.join(arguments)})"
        return f"{receiver + '.' if receiver else ''}{operation.shape.name}({', '.join(arguments)})"

    def binding(self, name: str, shape: TypeShape, expression: str) -> str:
        return f"{self.type(shape)} {name} = {expression}"

    def declaration(self, member: MemberShape, class_name: str, *, with_modifiers: bool) -> str:
        head = class_name if member.name == CONSTRUCTOR else f"{self.type(member.type)} {member.name}"
        parameters = f"({', '.join(map(self.type, member.parameters))})" if member.descriptor else ""
        return " ".join([*(_keywords(member, _KEYWORDS) if with_modifiers else ()), head + parameters])

    def header(self, shape: ClassShape) -> str:
        sealed = ["sealed"] if shape.is_sealed else []
        if shape.is_record or shape.has(Modifier.ENUM | Modifier.INTERFACE):
            word = "enum" if shape.has(Modifier.ENUM) else "interface"
            words, extends = [*_keywords(shape, _KEYWORDS[:3]), *sealed, "record" if shape.is_record else word], ""
        else:
            words = [*_keywords(shape, (*_KEYWORDS, Modifier.ABSTRACT, Modifier.FINAL)), *sealed, "class"]
            parent = shape.superclass
            extends = f" extends {self.type(parent)}" if parent and parent != OBJECT else ""
        variables = f"<{', '.join(map(self._variable, shape.variables))}>" if shape.variables else ""
        implements = f" implements {', '.join(map(self.type, shape.interfaces))}" if shape.interfaces else ""
        return f"{' '.join(words)} {simple_name(shape.name)}{variables}{extends}{implements}"

    def _variable(self, variable: TypeShape) -> str:
        bounds = [self.type(bound) for bound in variable.arguments if bound != OBJECT]
        return variable.name + (f" extends {' & '.join(bounds)}" if bounds else "")


def _keywords(declared: Declared, candidates: Sequence[Modifier]) -> list[str]:
    return [str(modifier.name).lower() for modifier in candidates if declared.has(modifier)]
