"""What running a notebook gave."""

from dataclasses import dataclass, field

PENDING = "pending"


@dataclass(frozen=True)
class Outcome:
    """What is kept of a verdict: not its evidence, which is a hidden test. With no `score`, a person must mark."""

    status: str
    score: float | None
    message: str = ""
    cause: str = ""
    mistakes: list[str] = field(default_factory=list)
    doubt: str = ""
    drawn_for: str = ""


@dataclass(frozen=True)
class Result:
    outcomes: dict[str, Outcome]
    # Each is what happened, and the exercise or "".
    repairs: list[tuple[str, str]]
    # Each is where in the notebook, and the module of course_lib.
    pasted: list[tuple[str, str]]
    evasions: list[str] = field(default_factory=list)
    # False if the next run should try again, since the machine may be why an answer has no mark.
    is_final: bool = True
