"""What went wrong, as data. `present.messages` turns it into a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Problem:
    """A code and its arguments.

    Some arguments give the place: `file`, `row`, `set_name`, `method` and `setting`.
    """

    code: str
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def at(self, **place: Any) -> "Problem":
        return Problem(self.code, {**self.arguments, **place})


class ProblemError(Exception):
    """Input that can't be used, as opposed to a fault in the program."""

    def __init__(self, code: str, /, **arguments: Any) -> None:
        super().__init__(code)
        self.problem = Problem(code, arguments)

    def at(self, **place: Any) -> "ProblemError":
        self.problem = self.problem.at(**place)
        return self
