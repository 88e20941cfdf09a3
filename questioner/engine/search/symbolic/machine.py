"""Follows every path through a method, on unknown values."""

from collections import deque
from collections.abc import Sequence
from typing import Any

import z3

from questioner.engine.execution.bytecode import Method, signature
from questioner.engine.search.symbolic import terms
from questioner.engine.search.symbolic.model import ELEMENT, Classes, Model
from questioner.engine.search.symbolic.paths import LOOP_IN_AN_EXPRESSION, Ending, Frame, Path, Unsupported
from questioner.engine.search.symbolic.terms import NULL, SORTS, WORLD, Term, kind_of, length, narrowed, number, unknown
from questioner.model.shapes import Modifier

_MOST_PATHS = 160
_MOST_STEPS = 3000
_LONGEST_PATH = 800
_MOST_HARD_TERMS = 3
_DEEPEST_CALL = 4
_CONSTANT_KINDS = {"Integer": "I", "Long": "J", "Float": "F", "Double": "D"}
_NEW_ARRAY_KINDS = dict(enumerate("BCFDBSIJ", 4))
# How many words each copies, and how many more it buries the copy under.
_DUPLICATIONS = {
    "DUP": (1, 0),
    "DUP_X1": (1, 1),
    "DUP_X2": (1, 2),
    "DUP2": (2, 0),
    "DUP2_X1": (2, 1),
    "DUP2_X2": (2, 2),
}


class Machine:
    """An exact machine stops at each loop's head, and lets a call that it does not follow change anything.

    One that is not exact unrolls loops, gives up on long paths, and takes such calls to leave memory alone.
    That is no basis for a proof, but is good for guessing at inputs.
    """

    def __init__(self, classes: Classes, model: Model, *, is_exact: bool, most_steps: int = _MOST_STEPS) -> None:
        self.is_complete = True
        """No path was given up."""
        self._most_steps = most_steps
        self.facts: list[Term] = []
        """What holds of new objects and constants on every real run."""
        self.opaque_calls: set[str] = set()
        self._classes = classes
        self._model = model
        self._is_exact = is_exact
        self._pending: deque[Path] = deque()
        self._endings: list[Ending] = []
        self._known: Sequence[tuple[Term, Term]] = ()

    def run(self, start: Frame, known: Sequence[tuple[Term, Term]] = (), *, peels: bool = False) -> list[Ending]:
        """Raises Unsupported.

        `known` gives the values of some terms, which rule out paths. With `peels`, a path that comes to a loop goes
        round once before it stops.
        """
        self._known = known
        if self._is_exact and start.method.handlers:
            raise Unsupported("it catches exceptions")
        stops = {at: f"loop {index}" for index, at in enumerate(start.method.loop_heads) if self._is_exact}
        self._pending, self._endings = deque([Path([start], dict(self._model.heap))]), []
        for _ in range(self._most_steps):
            if not self._pending or len(self._pending) + len(self._endings) > _MOST_PATHS:
                break
            path = self._pending.popleft()
            is_at_loop = len(path.frames) == 1 and path.frame.at in stops
            if is_at_loop and (not path.steps or (peels and path.frame.at not in path.loops_entered)):
                path.loops_entered |= {path.frame.at}
                self._step(path)
            elif is_at_loop:
                if path.frame.stack:
                    raise Unsupported(LOOP_IN_AN_EXPRESSION)
                self._end(path, stops[path.frame.at])
            elif self._is_exact or (path.steps < _LONGEST_PATH and path.hard_terms <= _MOST_HARD_TERMS):
                self._step(path)
            else:
                self.is_complete = False
        self.is_complete &= not self._pending
        if self._pending and self._is_exact:
            raise Unsupported("it has too many paths")
        return self._endings

    def _end(self, path: Path, how: str, *values: Term) -> None:
        self._endings.append(Ending(how, list(values), path))

    def _step(self, path: Path) -> None:
        frame = path.frame
        mnemonic, *operands = frame.method.code[frame.at]
        frame.at += 1
        path.steps += 1
        if mnemonic.startswith("IF") or mnemonic == "SWITCH":
            self._branch(path, mnemonic, operands)
        elif mnemonic == "ATHROW":
            self._end(path, "throw", *frame.pop(1))
        elif mnemonic.endswith("RETURN") and len(path.frames) == 1:
            self._end(path, "return", *frame.pop(mnemonic != "RETURN"))
        else:
            families = (self._move, self._constant, self._compute, self._array, self._object, self._call)
            if not any(family(path, mnemonic, operands) for family in families):
                raise Unsupported(f"it uses the instruction {mnemonic.lower()}")
            self._pending.append(path)

    def _branch(self, path: Path, mnemonic: str, operands: list[Any]) -> None:
        frame = path.frame
        if mnemonic == "SWITCH":
            (value,), (keys, targets) = frame.pop(1), operands
            conditions = [*(value == key for key in keys), z3.And(*(value != key for key in keys))]
        else:
            relation = {"IFNULL": "EQ", "IFNONNULL": "NE"}.get(mnemonic, mnemonic[-2:])
            jumps = terms.RELATIONS[relation](*(frame.pop(2) if "CMP" in mnemonic else [*frame.pop(1), 0]))
            conditions, targets = [z3.Not(jumps), jumps], [frame.at, operands[0]]
        for condition, target in zip(conditions, targets, strict=True):
            if self._is_possible(condition):
                fork = path.forked(condition)
                fork.turns.append((frame.method.lines[frame.at - 1], frame.at, target))
                fork.frame.at = target
                self._pending.append(fork)

    def _is_possible(self, condition: Term) -> bool:
        return not z3.is_false(z3.simplify(z3.substitute(condition, *self._known) if self._known else condition))

    def _raise_if(self, path: Path, condition: Term, exception: str, *details: Term) -> None:
        if self._is_possible(condition):
            if self._is_exact:
                self._end(path.forked(condition), exception, *details)
            path.condition &= z3.Not(condition)

    def _push(self, path: Path, term: Term) -> None:
        if z3.is_fp(term) and self._model.is_blind_to_signed_zero:
            # We follow the run in which every -0.0 is replaced by 0.0 as soon as it arises.
            if z3.is_fp_value(term) or z3.is_app_of(term, z3.Z3_OP_FPA_NEG):
                term = z3.If(z3.fpIsZero(term), z3.fpPlusZero(term.sort()), term)
            self.facts.append(z3.Not(term == z3.fpMinusZero(term.sort())))
        path.frame.push(term)

    def _move(self, path: Path, mnemonic: str, operands: list[Any]) -> bool:
        frame, stack = path.frame, path.frame.stack
        if mnemonic[1:] == "LOAD":
            self._push(path, frame.local((operands[0], kind_of(mnemonic))))
        elif mnemonic[1:] == "STORE":
            (frame.locals[operands[0], kind_of(mnemonic)],) = frame.pop(1)
        elif mnemonic == "IINC":
            frame.locals[operands[0], "I"] = frame.local((operands[0], "I")) + operands[1]
        elif mnemonic in _DUPLICATIONS:
            words, under = _DUPLICATIONS[mnemonic]
            stack[-words - under : -words - under] = stack[-words:]
        elif mnemonic in ("POP", "POP2"):
            del stack[-1 if mnemonic == "POP" else -2 :]
        elif mnemonic == "SWAP":
            stack[-2:] = stack[:-3:-1]
        elif mnemonic == "GOTO":
            frame.at = operands[0]
        elif mnemonic.endswith("RETURN"):
            for result in path.frames.pop().pop(mnemonic != "RETURN"):
                path.frame.push(result)
        else:
            return False
        return True

    def _constant(self, path: Path, mnemonic: str, operands: list[Any]) -> bool:
        if mnemonic == "ACONST_NULL":
            term = NULL
        elif mnemonic[1:7] == "CONST_":
            term = number(kind_of(mnemonic), int(mnemonic[7:].replace("M", "-")))
        elif mnemonic in ("BIPUSH", "SIPUSH"):
            term = number("I", operands[0])
        elif mnemonic == "LDC" and (kind := _CONSTANT_KINDS.get(operands[0])):
            term = number(kind, float(operands[1]) if kind in "FD" else int(operands[1]))
        elif mnemonic == "LDC":
            self.facts.append((term := z3.Const(" ".join(operands), SORTS["A"])) != NULL)
        else:
            return False
        self._push(path, term)
        return True

    def _compute(self, path: Path, mnemonic: str, operands: list[Any]) -> bool:
        frame, operation = path.frame, mnemonic[1:]
        if operation in terms.BINARY:
            left, right = frame.pop(2)
            if operation in ("DIV", "REM") and not z3.is_fp(right):
                self._raise_if(path, right == 0, "division by zero")
            if not self._is_exact:
                path.overflows.append(terms.overflows(operation, left, right))
            is_hard = terms.is_nonlinear(operation, left, right)
            path.hard_terms += is_hard * (1 if operation == "MUL" else 2)
            is_opaque = self._is_exact and is_hard
            result = (
                unknown(operation, left.sort(), left, right) if is_opaque else terms.arithmetic(operation, left, right)
            )
        elif operation == "NEG":
            result = -frame.pop(1)[0]
        elif operation[0] == "2":
            result = terms.converted(frame.pop(1)[0], kind_of(operation[1]))
        elif operation.startswith("CMP"):
            left, right = frame.pop(2)
            result = terms.order(left, right, 1 if operation == "CMPG" else -1)
        else:
            return False
        self._push(path, result)
        return True

    def _array(self, path: Path, mnemonic: str, operands: list[Any]) -> bool:
        frame, kind = path.frame, kind_of(mnemonic)
        if mnemonic == "ARRAYLENGTH":
            frame.push(length(self._non_null(path, *frame.pop(1))))
        elif mnemonic[1:] in ("ALOAD", "ASTORE"):
            array, index, *stored = frame.pop(2 if mnemonic[1:] == "ALOAD" else 3)
            self._raise_if(path, z3.UGE(index, length(self._non_null(path, array))), "index out of bounds", index)
            if mnemonic == "AASTORE":
                self._effect(path, "check that it fits the array", [array, *stored], "V")
            if stored:
                path.heap[kind] = z3.Store(path.heap[kind], z3.Concat(array, index), narrowed(kind, stored[0]))
            else:
                self._push(path, narrowed(kind, path.heap[kind][z3.Concat(array, index)]))
        elif mnemonic in ("NEWARRAY", "ANEWARRAY", "MULTIANEWARRAY"):
            sizes = frame.pop(operands[1] if operands[1:] else 1)
            self._raise_if(path, z3.Or(*(size < 0 for size in sizes)), "negative size")
            array = self._allocate(path, f"new array {operands}", sizes)
            self.facts.append(z3.Implies(path.condition, length(array) == sizes[0]))
            if not self._is_exact and (element := _NEW_ARRAY_KINDS.get(operands[0], "")) in path.heap:
                at = z3.Const("at", ELEMENT)
                is_new = z3.Extract(47, 32, at) == array
                path.heap[element] = z3.Lambda([at], z3.If(is_new, number(element, 0), path.heap[element][at]))
        else:
            return False
        return True

    def _object(self, path: Path, mnemonic: str, operands: list[Any]) -> bool:
        frame = path.frame
        if mnemonic == "NEW":
            self._allocate(path, f"new {operands[0]}", [])
        elif mnemonic in ("INSTANCEOF", "CHECKCAST"):
            (value,) = frame.pop(1)
            fits = z3.And(value != NULL, unknown(f"is {operands[0]}", z3.BoolSort(), value))
            if mnemonic == "CHECKCAST":
                self._raise_if(path, z3.And(value != NULL, z3.Not(fits)), "wrong class", value)
            frame.push(value if mnemonic == "CHECKCAST" else z3.If(fits, number("I", 1), number("I", 0)))
        elif mnemonic == "GETFIELD":
            owner = self._non_null(path, *frame.pop(1))
            self._push(path, narrowed(operands[2][0], path.heap[self._model.place(operands)][owner]))
        elif mnemonic == "PUTFIELD":
            (owner, value), place = frame.pop(2), self._model.place(operands)
            path.heap[place] = z3.Store(path.heap[place], self._non_null(path, owner), value)
        elif mnemonic == "GETSTATIC" and operands[1] == "$assertionsDisabled":
            frame.push(number("I", 0))
        elif mnemonic in ("GETSTATIC", "PUTSTATIC"):
            if operands[0] != frame.method.owner and not operands[0].startswith("java/"):
                self._effect(path, f"initialise {operands[0]}", [], "V")
            if mnemonic == "PUTSTATIC":
                (path.heap[self._model.place(operands, "static")],) = frame.pop(1)
            else:
                self._push(path, narrowed(operands[2][0], path.heap[self._model.place(operands, "static")]))
        else:
            return False
        return True

    def _call(self, path: Path, mnemonic: str, operands: list[Any]) -> bool:
        if not mnemonic.startswith("INVOKE"):
            return False
        (owner, name, descriptor), has_receiver = operands, mnemonic not in ("INVOKESTATIC", "INVOKEDYNAMIC")
        (parameters, result), callee = signature(descriptor), f"{owner}.{name}{descriptor}"
        arguments = path.frame.pop(len(parameters) + has_receiver)
        if has_receiver:
            self._non_null(path, arguments[0])
        if callee == "java/lang/String.charAt(I)C":
            self._raise_if(path, z3.UGE(arguments[1], length(arguments[0])), "index outside a string", arguments[1])
        if method := self._followable(path, owner, name + descriptor):
            path.frames.append(entered(method, arguments))
        elif (value := self._model.pure(callee, arguments)) is not None:
            self._push(path, narrowed(result[0], value))
        elif self._model.is_query(callee):
            state = [path.heap["world"], *(term for place, term in path.heap.items() if place == "A"), *arguments]
            self._raise_if(path, unknown(f"{callee} throws", z3.BoolSort(), *state), f"thrown by {callee}", *state)
            self._push(path, narrowed(result[0], unknown(callee, SORTS[result[0]], *state)))
        else:
            self.opaque_calls.add(callee)
            self._effect(path, f"{mnemonic} {callee}", arguments, result[0])
        return True

    def _followable(self, path: Path, owner: str, key: str) -> Method | None:
        """A method of the same class that nothing overrides."""
        declared = [each.methods[key] for each in self._classes.values() if key in each.methods]
        if len(declared) != 1 or len(path.frames) > _DEEPEST_CALL or key.startswith("<"):
            return None
        method = declared[0]
        if owner != method.owner or owner != path.frame.method.owner or not method.code:
            return None
        is_recursive = any(frame.method is method for frame in path.frames)
        return None if self._is_exact and (method.handlers or method.loop_heads or is_recursive) else method

    def _non_null(self, path: Path, reference: Term) -> Term:
        self._raise_if(path, reference == NULL, "null pointer")
        return reference

    def _allocate(self, path: Path, what: str, sizes: Sequence[Term]) -> Term:
        self._effect(path, what, sizes, "A")
        if not self._is_exact:
            path.frame.stack[-1] = number("A", 256 + path.steps)  # Distinct from the arguments, and from each other.
        self.facts.append(path.frame.stack[-1] != NULL)
        return path.frame.stack[-1]

    def _effect(self, path: Path, what: str, arguments: Sequence[Term], result: str) -> None:
        """Needs no path on which it throws: two programs that end in one world made the same calls in one state."""
        seen = path.heap.values() if self._is_exact else [path.heap["world"]]
        world = unknown(what, WORLD, *seen, *arguments)
        if self._is_exact:
            path.heap = {place: unknown(f"{place} in", term.sort(), world) for place, term in path.heap.items()}
        path.heap["world"] = world
        if result != "V":
            self._push(path, narrowed(result, unknown(f"result {result}", SORTS[result], world)))


def entered(method: Method, arguments: Sequence[Term]) -> Frame:
    frame, slot = Frame(method), 0
    for argument in arguments:
        frame.locals[slot, next(kind for kind in "IJFDA" if SORTS[kind] == argument.sort())] = argument
        slot += 2 if terms.is_wide(argument) else 1
    return frame


def any_arguments(method: Method) -> list[Term]:
    kinds = [parameter[0] for parameter in signature(method.descriptor)[0]]
    receiver = [] if method.has(Modifier.STATIC) else [number("A", 255)]
    return receiver + [narrowed(kind, z3.Const(f"argument {at}", SORTS[kind])) for at, kind in enumerate(kinds)]
