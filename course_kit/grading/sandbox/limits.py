"""How much of the machine a student's code may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """For each exercise, and for each statement outside a function."""

    cpu_seconds: float = 30
    memory_mb: float = 1000

    @property
    def wall_seconds(self) -> float:
        return max(10 * self.cpu_seconds, 120)
