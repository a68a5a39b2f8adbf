"""Which drills a student has got wrong. The record is theirs alone, and carries no marks."""

from contextlib import suppress
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

# How many right answers at the first try make up for a miss.
_OWED_AFTER_A_MISS = 2


class Record:
    """One line for each problem. Lines are only added, so several notebooks may be open at once."""

    def __init__(self) -> None:
        self.path = Path(jupyter_data_dir()) / "hdstats" / "drills.txt"
        self.unsaved: list[str] = []

    def note(self, name: str, is_right: bool) -> None:
        self.unsaved.append(f"{name} {'right' if is_right else 'missed'}")
        # A full or read-only disk must not stop the drill. The panel says that the record is not saved.
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                # The line break comes first, so that a line cut short spoils no other.
                file.write("".join(f"\n{line}" for line in self.unsaved))
            self.unsaved.clear()

    def owed(self) -> dict[str, int]:
        """For each drill that has been tried, the right answers that it still needs."""
        saved: list[str] = []
        with suppress(OSError):
            saved = self.path.read_text(encoding="utf-8", errors="replace").splitlines()
        owed: dict[str, int] = {}
        for line in (*saved, *self.unsaved):
            match line.split():
                case [name, "missed"]:
                    owed[name] = _OWED_AFTER_A_MISS
                case [name, "right"]:
                    owed[name] = max(owed.get(name, 0) - 1, 0)
        return owed
