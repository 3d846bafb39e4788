"""The results of `prove` and `verify`."""

from dataclasses import dataclass
from typing import Any

from satdoku.errors import Exit
from satdoku.model.result import Result


@dataclass(frozen=True, slots=True)
class Proof(Result):
    # The folder that was written; None if there is no certificate.
    certificate: str | None = None

    def record(self) -> dict[str, Any]:
        return Result.record(self) | {"certificate": self.certificate}


@dataclass(frozen=True, slots=True)
class Verification(Result):
    """Only an accepted certificate gives a verdict. A rejected one is an `error` that says why."""

    accepted: bool = False

    def __bool__(self) -> bool:
        return self.accepted

    @property
    def exit_status(self) -> Exit:
        return self.trouble or (Exit.DONE if self.accepted else Exit.NEGATIVE)

    def record(self) -> dict[str, Any]:
        return Result.record(self) | {"accepted": self.accepted}
