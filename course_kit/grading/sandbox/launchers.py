"""A launcher for each unit, started only when it is wanted."""

from pathlib import Path

from course_kit.errors import CourseError
from course_kit.grading.sandbox import confine
from course_kit.grading.sandbox.launcher import ConfinedLauncher, Launcher


class Launchers:
    """`secrets` are the course folder and the submissions."""

    def __init__(self, confined: bool, secrets: list[Path]) -> None:
        self._confined, self._secrets = confined, [secret.resolve() for secret in secrets]
        self._started: dict[str, Launcher] = {}

    def of(self, unit: str) -> Launcher:
        if unit not in self._started:
            if self._confined and (obstacle := confine.obstacle()):
                ways = "".join(f"\n  {place}. {way}" for place, way in enumerate(confine.advice(), 1))
                raise CourseError(
                    f"This system cannot confine students' code: {obstacle}. Nothing has been run. The ways on:{ways}"
                )
            self._started[unit] = ConfinedLauncher(unit, self._secrets) if self._confined else Launcher(unit)
        return self._started[unit]

    def close(self) -> None:
        while self._started:
            self._started.popitem()[1].close()
