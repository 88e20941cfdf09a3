"""What authors can set: for one question in `@Correct`, and for a bank in questioner.toml."""

import codecs
import re
from difflib import get_close_matches
from typing import Annotated, Self

from pydantic import ConfigDict, Field, ValidationError, field_validator, model_validator
from pydantic.alias_generators import to_camel

from questioner.model.data import Data
from questioner.model.results import Check

Multiplier = Annotated[float, Field(gt=0, le=1e6)]
MAX_STEPS = 100_000


class Settings(Data):
    """The parameters of `@Correct`, under their names there."""

    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")

    name: str = Field(min_length=1)
    author: str
    version: str
    path: str = ""
    author_name: str = ""
    solution_throws: bool = False
    can_test_test: bool = True
    lenient_output: bool = False
    seed: int = 124
    min_test_count: int = Field(default=64, ge=1, le=MAX_STEPS)
    max_test_count: int = Field(default=1024, ge=1, le=MAX_STEPS)
    min_mutation_count: int = Field(default=0, ge=0)
    max_mutation_count: int = Field(default=-1, ge=-1)
    max_extra_complexity: int = Field(default=2, ge=0)
    min_extra_source_lines: int = Field(default=2, ge=0)
    max_dead_code: int = Field(default=0, ge=0)
    timeout_multiplier: Multiplier = 1
    output_multiplier: Multiplier = 8
    source_lines_multiplier: Multiplier = 1.5
    max_line_count_multiplier: Multiplier = 8
    max_complexity_multiplier: Multiplier = 8
    max_class_size_multiplier: Multiplier = 8
    execution_count_failure_multiplier: Multiplier = 4
    execution_count_timeout_multiplier: Multiplier = 16
    max_execution_count_multiplier: Multiplier = 256
    allocation_failure_multiplier: Multiplier = 4
    allocation_limit_multiplier: Multiplier = 16

    @model_validator(mode="after")
    def _minimums_fit(self) -> Self:
        if {"min_test_count", "max_test_count"} <= self.model_fields_set and self.min_test_count > self.max_test_count:
            raise ValueError("minTestCount is above maxTestCount")
        if 0 <= self.max_mutation_count < self.min_mutation_count:
            raise ValueError("minMutationCount is above maxMutationCount")
        return self

    @property
    def most_steps(self) -> int:
        return max(self.max_test_count, self.min_test_count if "min_test_count" in self.model_fields_set else 0)


MEANINGLESS_SETTINGS = {
    "focused": "build the one question by its path instead",
    "publish": "Questioner writes every built question to a file and publishes nothing",
    "fullDesignErrors": "design errors always show what was expected beside what was found",
    "questionWarmTimeoutMultiplier": "verdicts come from counts, which do not depend on warming up",
}
"""Upstream's settings that we accept with a note, and why they have no effect."""


class Bank(Data):
    """The contents of questioner.toml."""

    model_config = ConfigDict(extra="forbid")

    java_release: int | None = Field(default=None, ge=17, le=25)
    encoding: str = "cp1252"
    """For files that are neither UTF-8 nor marked with a byte order mark."""
    restrict_library: bool = False
    max_mutation_count: int = Field(default=256, ge=0)
    libraries: tuple[str, ...] = ()
    checkstyle: bool = False
    ktlint: bool = False
    ruff: bool = False
    hints: bool = True
    weights: dict[Check, Annotated[float, Field(ge=0, le=1)]] = Field(default_factory=dict)
    """The share of the score that each kind of finding costs."""

    @field_validator("libraries")
    @classmethod
    def _are_coordinates(cls, libraries: tuple[str, ...]) -> tuple[str, ...]:
        for library in libraries:
            if not re.fullmatch(r"\w[\w.-]*:\w[\w.-]*:\d[\w.-]*", library):
                raise ValueError(f"write {library!r} as group:artifact:version")
        return libraries

    @field_validator("weights")
    @classmethod
    def _leave_a_score(cls, weights: dict[Check, float]) -> dict[Check, float]:
        if "unspecified" in weights:
            raise ValueError("`unspecified` never costs marks. To count such inputs, run `questioner review`")
        if round(sum(weights.values()), 6) > 1:
            raise ValueError("they add up to more than 1")
        return weights

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, name: str) -> str:
        try:
            b" ".decode(name, "ignore")
        except LookupError:
            raise ValueError(f"there is no text encoding named {name!r}") from None
        return codecs.lookup(name).name


def explain_invalid(error: ValidationError, known: list[str]) -> str:
    first = error.errors()[0]
    name = ".".join(map(str, first["loc"]))
    if first["type"] == "missing":
        return f"`{name}` is required."
    if first["type"] == "extra_forbidden":
        guess = get_close_matches(name, known, n=1)
        return f"there is no setting `{name}`." + (f" Did you mean `{guess[0]}`?" if guess else "")
    return f"{f'`{name}`: ' if name else ''}{first['msg'].removeprefix('Value error, ')}."
