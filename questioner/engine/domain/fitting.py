"""The one place that says whether a step is inside the domain, and that brings it in if it is not."""

from collections.abc import Sequence
from contextlib import suppress

from questioner.engine.domain import properties
from questioner.engine.domain.bounds import Bounds
from questioner.engine.domain.formulas import relations_of
from questioner.engine.inputs.node_tables import Table
from questioner.engine.inputs.plain_values import Plain, plain, typed
from questioner.model.domain import Among, Constraint, Date, Domain, Formula, NotNull, Property, Succeeds
from questioner.model.interface import Interface
from questioner.model.operations import Operation
from questioner.model.plan import Case, Step
from questioner.model.values import NULL, Value

_ROUNDS = 4


class Constraints:
    """Those of one operation."""

    def __init__(self, operation: Operation, constraints: Sequence[Constraint]) -> None:
        self._shapes = operation.inputs
        self._linked = {position: each for position, each in operation.domain.linked.items() if each.form != "inside"}
        self._inside = [position for position in operation.domain.linked if position not in self._linked]
        stated = (relation for each in constraints if isinstance(each, Formula) for relation in relations_of(each.text))
        self.relations = list({str(relation): relation for relation in stated}.values())
        others = (each for each in constraints if isinstance(each, Property))
        self.properties = sorted(others, key=lambda each: properties.FITTING_ORDER.index(type(each)))
        self._bounds = Bounds(self._shapes, self.relations)

    def hold_for(self, inputs: list[Plain]) -> bool:
        has_properties = all(properties.holds(each, inputs) for each in self.properties)
        return has_properties and all(relation.holds(inputs) for relation in self.relations)

    def admit(self, step: Step) -> bool:
        """What the author supplied is always admitted."""
        return step.authored or (self._has_forms(step) and self.hold_for(self.inputs_of(step)))

    def inputs_of(self, step: Step) -> list[Plain]:
        return [plain(value, shape) for value, shape in zip(step.inputs, self._shapes, strict=False)]

    def fitted(self, step: Step) -> Step | None:
        """The step itself if it is admitted, or else one like it. The same step always gives the same."""
        if step.authored or (self.hold_for(inputs := self.inputs_of(step)) and self._has_forms(step)):
            return step
        if any(isinstance(each, NotNull) and not properties.holds(each, inputs) for each in self.properties):
            return None
        for attempt in range(_ROUNDS):
            if attempt % 2:
                self._bounds.loosen(inputs)
            self._bounds.fit(inputs)
            for each in self.properties:
                properties.fit(each, inputs, self._bounds)
            if self.hold_for(inputs):
                with suppress(ValueError):
                    return self._holding(step, list(map(typed, inputs, self._shapes)))
                break
        return None

    def _has_forms(self, step: Step) -> bool:
        if self._inside and not self._are_different_nodes(step):
            return False
        structures = ((step.inputs[at], linked.form) for at, linked in self._linked.items() if linked.form != "any")
        return all(Table.of(value).has(form) for value, form in structures if value.kind == "linked")

    def _are_different_nodes(self, step: Step) -> bool:
        whole, nodes = step.inputs[min(self._linked)], [step.inputs[position] for position in self._inside]
        if whole.kind != "linked" or any(node.kind != "node" for node in nodes):
            return False
        return len({node.integer % len(whole.items[0].items) for node in nodes}) == len(nodes)

    def _holding(self, step: Step, values: list[Value]) -> Step | None:
        """A structure keeps its shape, or gets the nearest size that its form allows."""
        for position, linked in self._linked.items():
            before, keys = step.inputs[position], values[position].items
            if keys and not before.is_drawn:
                table = Table.of(before) if before.kind == "linked" else Table.single(linked.node, keys[:1])
                values[position] = table.with_keys(keys, linked.form).value()
            elif not before.is_drawn:
                values[position] = NULL
        fitted = step.with_inputs(values)
        return fitted if not self._linked or self.admit(fitted) else None


def parameters_of(constraint: Constraint) -> set[int]:
    match constraint:
        case Formula(text=text):
            return {at for each in relations_of(text) for at in each.left.parameters | each.right.parameters}
        case Succeeds():
            return set()
        case Date(subject=subject, month=month, day=day):
            return {subject.parameter, month, day}
    return {constraint.subject.parameter, *([constraint.within] if isinstance(constraint, Among) else [])}


class Fitter:
    def __init__(self, interface: Interface, domain: Domain) -> None:
        self._interface = interface
        self._by_operation = {
            index: Constraints(operation, domain.of(index))
            for index, operation in enumerate(interface.operations)
            if domain.of(index) or operation.domain.linked
        }
        self._with_constructor: dict[int | None, Constraints] = {}
        self._constructors = {
            (interface.owner_of(operation).name, len(operation.parameters)): self._by_operation[index]
            for index, operation in enumerate(interface.operations)
            if operation.role == "constructor" and domain.of(index) and interface.written_types
        }
        for scope, constraints in domain.constraints.items():
            signature = interface.signature_in(scope)
            if scope.with_constructor:
                self._with_constructor[scope.operation] = Constraints(signature, constraints)
            elif scope.class_name:
                self._constructors[scope.class_name, len(signature.parameters)] = Constraints(signature, constraints)

    def constraints_on(self, operation: int) -> Constraints:
        return self._by_operation.get(operation) or Constraints(self._interface.operations[operation], ())

    def admits(self, case: Case) -> bool:
        return self.fitted(case).steps == case.steps

    def fitted(self, case: Case) -> Case:
        """Without the steps that cannot be brought in."""
        if not (self._by_operation or self._with_constructor or self._constructors):
            return case
        steps: list[Step] = []
        makers: dict[int | None, Step] = {}
        for step in filter(None, map(self._fitted, case.steps)):
            if step.makes is not None:
                makers[step.makes] = step
            if kept := self._fitted_to_its_object(step, makers.get(step.receiver)):
                steps.append(kept)
        return Case(tuple(steps), case.fresh, case.size, case.magnitude)

    def _fitted_to_its_object(self, step: Step, maker: Step | None) -> Step | None:
        constraints = self._with_constructor.get(step.operation)
        if constraints is None or maker is None or step.authored or any(each.is_drawn for each in maker.arguments):
            return step
        count = len(maker.arguments)
        joint = constraints.fitted(step._replace(arguments=maker.arguments + step.arguments))
        if joint is None or joint.arguments[:count] != maker.arguments:
            return None
        moved = step._replace(arguments=joint.arguments[count:])
        return moved if self._fitted(moved) == moved else None

    def _fitted(self, step: Step) -> Step | None:
        constraints = self._by_operation.get(step.operation)
        fitted = constraints.fitted(step) if constraints else step
        return fitted and self._with_fitted_objects(fitted)

    def _with_fitted_objects(self, step: Step) -> Step | None:
        """An object that is made to be an argument obeys the constraints on its constructor."""
        if not self._constructors or step.authored:
            return step
        try:
            return step._replace(arguments=tuple(map(self._fitted_object, step.arguments)))
        except LookupError:
            return None

    def _fitted_object(self, value: Value) -> Value:
        """Raises LookupError if it cannot be brought in."""
        value = value.holding(map(self._fitted_object, value.items))
        constraints = self._constructors.get((value.text, len(value.items)))
        if constraints is None or value.kind not in ("constructed", "record"):
            return value
        is_record = value.kind == "record"
        call = constraints.fitted(Step(0, None, tuple(item.items[0] if is_record else item for item in value.items)))
        if call is None:
            raise LookupError(value.text)
        pairs = zip(value.items, call.arguments, strict=True)
        return value.holding(item.holding([argument]) if is_record else argument for item, argument in pairs)
