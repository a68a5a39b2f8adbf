"""What the rosters of one unit say together: who is enrolled, and which senders are teams."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from course_kit.grading.intake.names import names_a_group, plain_id, squeezed
from course_kit.grading.intake.roster import LIST, Member, Roster
from course_kit.grading.intake.senders import ANONYMOUS, CANVAS, DEFAULT_TEAM, FILE, MOODLE, Sender
from course_kit.grading.intake.sheets import as_roster
from course_kit.grading.intake.worksheet import IDENTIFIER, TEAM
from course_kit.grading.records.hand_ins import Sheet

# A larger group in a class list is a tutorial group, and hands nothing in together.
_LARGEST_TEAM = 6


class Enrolment:
    """A handle, such as "moodle 04_lasso 101", names one way in which a person has been seen."""

    def __init__(self, unit: str, sheets: Iterable[Sheet], senders: Iterable[Sender]) -> None:
        self.unit, self._senders = unit, set(senders)
        names = [sender.name for sender in self._senders if sender.system == MOODLE]
        read = [(sheet, as_roster(sheet.rows, names)) for sheet in sorted(sheets, key=lambda s: s.number)]
        # Moodle's worksheet may be of one group only, so all of them count. Any other roster replaces the last.
        self.worksheets = [(sheet, roster) for sheet, roster in read if roster.system == MOODLE]
        latest = {roster.system: (sheet, roster) for sheet, roster in read}
        self.sheets = [*self.worksheets, *(latest[system] for system in (CANVAS, LIST) if system in latest)]
        self.worksheet = latest[MOODLE][1] if MOODLE in latest else None
        self.canvas = latest[CANVAS][1] if CANVAS in latest else None
        self.participants = {member.key: member for _, roster in self.worksheets for member in roster.members}

    def members(self) -> Iterator[tuple[str, Member, Sheet, Roster]]:
        """Each row of each roster, with its handle."""
        for sheet, roster in self.sheets:
            seen: Counter[str] = Counter()
            for member in roster.members:
                if member.key:
                    handle = self._handle(MOODLE if roster.system == MOODLE else CANVAS, member.key)
                else:
                    seen[
                        label := plain_id(" ".join([member.name, member.email, *member.codes[:1]]).strip())
                    ] += 1
                    # The same row twice is one person. With only a name, it may be two.
                    copy = 1 if member.email or member.codes else seen[label]
                    handle = f"{LIST} {label}" if copy == 1 else f"{LIST} {label} {copy}"
                yield handle, member, sheet, roster

    def handle(self, sender: Sender) -> str:
        if self.is_a_moodle_team(sender):
            return f"team {self.unit} {sender.key}"
        return self._handle(sender.system, plain_id(sender.key) if sender.system == FILE else sender.key)

    def team(self, sender: Sender) -> list[str]:
        """The handles of its members, if the sender is a team that a roster lists."""
        if sender.system == MOODLE and not self.is_a_moodle_team(sender):
            return []
        members = self.teams.get(squeezed(sender.name), [])
        if not members and sender.system == FILE:
            members = self.teams.get(re.sub(squeezed(self.unit), "", squeezed(sender.name)), [])
        # Canvas names a team's file after one of its members.
        return [*members, self.handle(sender)] if members and sender.system == CANVAS else members

    def is_a_moodle_team(self, sender: Sender) -> bool:
        """A team's folder bears the group's id, which may equal some participant's."""
        if sender.system != MOODLE or self.is_anonymous(sender.name):
            return False
        member = self.participants.get(sender.key)
        if member and member.name and squeezed(member.name) in squeezed(sender.name):
            return False
        if self.worksheet and TEAM in self.worksheet.roles:
            return True
        return self._has_a_default_team or names_a_group(sender.name) or squeezed(sender.name) in self.teams

    def is_anonymous(self, name: str) -> bool:
        """Moodle then gives everyone its word for a participant."""
        return re.sub(r"\d", "", squeezed(name)) in self._anonymous_names

    def is_not_a_person(self, sender: Sender) -> bool:
        """Canvas's test student."""
        if sender.system == CANVAS and self.canvas:
            return sender.key in self.canvas.not_people
        return sender.system == CANVAS and sender.name == "studenttest"

    def _handle(self, system: str, key: str) -> str:
        lasts_the_term = system == CANVAS and not key.startswith(ANONYMOUS)
        return f"{system} {key}" if lasts_the_term else f"{system} {self.unit} {key}"

    @cached_property
    def teams(self) -> dict[str, list[str]]:
        latest = {handle: (member, roster) for handle, member, _, roster in self.members() if member.team}
        teams = defaultdict(list)
        for handle, (member, roster) in latest.items():
            teams[squeezed(member.team), roster.system == MOODLE].append(handle)
        listed = {
            name: team for (name, sure), team in teams.items() if not sure and len(team) <= _LARGEST_TEAM
        }
        return listed | {name: team for (name, sure), team in teams.items() if sure}

    @cached_property
    def _has_a_default_team(self) -> bool:
        return any(sender.system == MOODLE and sender.key == DEFAULT_TEAM for sender in self._senders)

    @cached_property
    def _anonymous_names(self) -> set[str]:
        prefixes = [
            one.cells[roster.roles[IDENTIFIER]] for _, roster in self.worksheets for one in roster.members[:1]
        ]
        keys = {(sender.name, sender.key) for sender in self._senders if sender.system == MOODLE}
        shared = [
            name for name, count in Counter(name for name, _ in keys).items() if count > 1 and " " not in name
        ]
        return {re.sub(r"\d", "", squeezed(name)) for name in ("Participant", *prefixes, *shared)}
