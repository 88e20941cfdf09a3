"""What calls may spend. A runtime is given these figures, and has none of its own."""

from functools import cache
from typing import Literal

from questioner.model.languages import Platform
from questioner.model.plan import Budget, Limits, Rationing, Size, Tier
from questioner.model.settings import Settings

Purpose = Literal["PLAN", "DRAFT", "PROBE", "LADDER"]
"""In a draft, generated steps that prove costly or bulky are halted early. In a probe, all get a small budget. A
ladder has bulky inputs, and a middling one."""

PYTHON_LIMITS = Limits(
    reference=Budget(lines=2_000_000, depth=3000, output_bytes=1 << 20), graded=Budget(lines=300_000, depth=3000)
)
"""A line of Python takes far longer, and Python itself stops at a depth of 1,000."""
_USUAL_LIMITS: dict[Platform, Limits] = {"jvm": Limits(), "python": PYTHON_LIMITS}
_SMALL_SHARE, _SMALL_SHARE_FOR_THE_REFERENCE = 32, 400
PATIENCE = 10
_TIERS = ((12, 1, _SMALL_SHARE_FOR_THE_REFERENCE), (64, 0.25, _SMALL_SHARE_FOR_THE_REFERENCE), (64, 0.5, 10_000))
"""Every mutant repeats a batch's work. Past so many steps and such a share of one budget, a step gets that fraction."""
_MOST_DRAFT_BULK, _MOST_LADDER_BULK = 2048, 32_768
_EFFORT_BEFORE_SMALL: dict[Purpose, dict[Size, float]] = {
    "DRAFT": {"PLAIN": 3, "LARGE": 3, "EXTREME": 1},
    "PROBE": {"PLAIN": -1, "LARGE": -1, "EXTREME": -1},
}


def limits_for(settings: Settings, platform: Platform) -> Limits:
    """Each of the author's multipliers raises a budget in proportion, once it is above its default."""

    def raised(figure: int, setting: str) -> int:
        return int(figure * max(1, getattr(settings, setting) / Settings.model_fields[setting].default))

    base = _USUAL_LIMITS[platform]
    reference_lines = raised(base.reference.lines, "max_execution_count_multiplier")
    return Limits(
        reference=base.reference.model_copy(update={"lines": reference_lines}),
        graded=Budget(
            lines=base.graded.lines,
            depth=base.graded.depth,
            output_bytes=raised(base.graded.output_bytes, "output_multiplier"),
            allocated_bytes=raised(base.graded.allocated_bytes, "allocation_limit_multiplier"),
        ),
        multiplier=max(2, round(settings.execution_count_timeout_multiplier)),
        cpu_millis=raised(base.cpu_millis, "timeout_multiplier"),
    )


def scaled(limits: Limits, factor: float) -> Limits:
    """For graded code. Only the count of lines is ever lowered."""
    graded, raised = limits.graded, max(1, factor)
    budget = {"lines": int(graded.lines * factor), "allocated_bytes": int(graded.allocated_bytes * raised)}
    cpu_millis = int(limits.cpu_millis * min(raised, PATIENCE))
    return limits.model_copy(update={"graded": graded.model_copy(update=budget), "cpu_millis": cpu_millis})


def rationing_for(purpose: Purpose, limits: Limits) -> Rationing | None:
    if purpose == "PLAN":
        return None
    whole = limits.reference
    if purpose == "LADDER":
        return Rationing(
            small=small(whole),
            effort_before_small=_EFFORT_BEFORE_SMALL["PROBE"],
            skipped_once_stuck=("LARGE", "EXTREME"),
            most_bulk=_MOST_LADDER_BULK,
        )
    tiers = (
        Tier(after_steps=steps, after_lines=int(share * whole.lines), budget=small(whole, divisor))
        for steps, share, divisor in _TIERS
    )
    return Rationing(
        small=small(whole, _SMALL_SHARE_FOR_THE_REFERENCE),
        effort_before_small=_EFFORT_BEFORE_SMALL[purpose],
        skipped_once_stuck=("EXTREME",),
        most_bulk=_MOST_DRAFT_BULK,
        tiers=tuple(tiers),
        meters_libraries=True,
    )


@cache
def small(budget: Budget, divisor: int = _SMALL_SHARE) -> Budget:
    memory_divisor = min(divisor, _SMALL_SHARE_FOR_THE_REFERENCE)
    parts = {name: getattr(budget, name) // memory_divisor for name in ("array_bytes", "allocated_bytes")}
    return budget.model_copy(update={"lines": budget.lines // divisor, **parts})


@cache
def patient(budget: Budget) -> Budget:
    """What a call is given before it is called a hang. A table made once, such as a sieve, can take this long."""
    return budget.model_copy(update={"lines": budget.lines * PATIENCE})


def for_any_size(budget: Budget) -> dict[Size, Budget]:
    return {"PLAIN": budget, "LARGE": budget, "EXTREME": budget}
