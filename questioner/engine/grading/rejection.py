"""How a check ends grading."""

from dataclasses import KW_ONLY, dataclass

from questioner.engine.grading.attempt import Attempt, ShownFailure
from questioner.engine.grading.scores import NO_CREDIT, Credit
from questioner.model.languages import LanguageName
from questioner.model.results import CompilerError, Failure, Result, Verdict


@dataclass(eq=False)
class Rejection(Exception):
    verdict: Verdict
    message: str
    _: KW_ONLY
    credit: Credit = NO_CREDIT
    line: int | None = None
    rule: str | None = None
    failure: Failure | None = None
    errors: tuple[CompilerError, ...] = ()

    def result(self, language: LanguageName) -> Result:
        return Result(
            language=language,
            verdict=self.verdict,
            score=0,
            message=self.message,
            line=self.line,
            rule=self.rule,
            failure=self.failure,
            errors=self.errors,
        )


@dataclass(eq=False, kw_only=True)
class FailedCall(Rejection):
    """It has what marks by method and hints start from."""

    attempt: Attempt
    shown: ShownFailure
