"""What the rosters of one unit say together: who is enrolled, and which senders are teams."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property

from course_kit.grading.intake.names import names_a_group, plain_id, spellings
from course_kit.grading.intake.roster import LIST, Member, Roster
from course_kit.grading.intake.senders import ANONYMOUS, CANVAS, DEFAULT_TEAM, FILE, MOODLE, Sender
from course_kit.grading.intake.sheets import as_roster
from course_kit.grading.intake.worksheet import IDENTIFIER
from course_kit.grading.records.hand_ins import HandIn, Sheet
from course_kit.plain_names import plain_words, squeezed

# A larger group in a class list is a tutorial group, and hands nothing in together.
_LARGEST_TEAM = 6


class Enrolment:
    """A handle, such as "moodle 04_lasso 101", names one way in which a person has been seen."""

    def __init__(self, unit: str, sheets: Iterable[Sheet], senders: Iterable[Sender]) -> None:
        self.unit, self._senders = unit, list(dict.fromkeys(senders))
        self._spellings: dict[object, dict[Hashable, list[str]]] = {}
        self._names: dict[tuple[str, str], list[str]] = defaultdict(list)
        for sender in reversed(self._senders):
            self._names[sender.system, sender.key].append(sender.name)
        names = [sender.name for sender in self._senders if sender.system == MOODLE]
        read = [(sheet, as_roster(sheet.rows, names)) for sheet in sorted(sheets, key=lambda s: s.number)]
        self.worksheets = [(sheet, roster) for sheet, roster in read if roster.system == MOODLE]
        latest = {roster.system: (sheet, roster) for sheet, roster in read}
        # Those of several groups add up. A list replaces an earlier one of the same people, which it may correct.
        self.sheets = [
            (sheet, roster)
            for place, (sheet, roster) in enumerate(read)
            if roster.system == MOODLE or not any(_overlap(roster, later) for _, later in read[place + 1 :])
        ]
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
                    label = plain_id(" ".join([member.name, member.email, *member.codes[:1]]).strip())
                    seen[label] += 1
                    # The same row twice is one person. With only a name, it may be two.
                    copy = 1 if member.email or member.codes else seen[label]
                    handle = f"{LIST} {label}" if copy == 1 else f"{LIST} {label} {copy}"
                yield handle, member, sheet, roster

    def handle(self, one: HandIn) -> str:
        """Each plain file has its own, since two people may use one name."""
        sender = one.sender
        if self.is_a_moodle_team(sender):
            return f"team {self.unit} {sender.key}"
        return self._handle(
            sender.system, f"{plain_id(sender.name)} {one.id[:6]}" if sender.system == FILE else sender.key
        )

    def team(self, sender: Sender) -> list[str]:
        """The handles of its members, if the sender is a team that a roster lists."""
        if sender.system == MOODLE and not self.is_a_moodle_team(sender):
            return []
        names = (
            [sender.name, sender.name.replace(self.unit, "")]
            if sender.system == FILE
            else self.names_of(sender)
        )
        members = next(filter(None, map(self._team_named, names)), [])
        # Canvas names a team's file after one of its members.
        return (
            [*members, self._handle(CANVAS, sender.key)] if members and sender.system == CANVAS else members
        )

    def names_of(self, sender: Sender) -> list[str]:
        """A person or a team may have been renamed between downloads."""
        return self._names.get((sender.system, sender.key), [sender.name])

    def is_a_moodle_team(self, sender: Sender) -> bool:
        """A team's folder bears the group's id, which may equal some participant's."""
        if sender.system != MOODLE or self.is_anonymous(sender.name):
            return False
        if self._bears_the_participants_name(sender):
            return False
        return self._is_in_teams or (names_a_group(sender.name) and not self.participants.get(sender.key))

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

    def _bears_the_participants_name(self, sender: Sender) -> bool:
        """Some versions give each member a copy, named after the team and the member."""
        member, name = self.participants.get(sender.key), squeezed(sender.name)
        return bool(
            member and member.name and squeezed(member.name) in name and squeezed(member.team) != name
        )

    def _team_named(self, name: str) -> list[str]:
        """A download drops some signs from a name. They are overlooked only if no other team then fits."""
        for spelling in str.casefold, plain_words, squeezed:
            if fitting := self._spelt(spelling).get(spelling(name)):
                return self.teams[fitting[0]] if len(fitting) == 1 else []
        return []

    def _spelt(self, spelling: Callable[[str], Hashable]) -> dict[Hashable, list[str]]:
        if spelling not in self._spellings:
            self._spellings[spelling] = defaultdict(list)
            for name in self.teams:
                self._spellings[spelling][spelling(name)].append(name)
        return self._spellings[spelling]

    @cached_property
    def teams(self) -> dict[str, list[str]]:
        latest = {handle: (member, roster) for handle, member, _, roster in self.members() if member.team}
        teams = defaultdict(list)
        for handle, (member, roster) in latest.items():
            teams[member.team, roster.system == MOODLE].append(handle)
        listed = {
            name: team for (name, sure), team in teams.items() if not sure and len(team) <= _LARGEST_TEAM
        }
        return listed | {name: team for (name, sure), team in teams.items() if sure}

    @cached_property
    def _is_in_teams(self) -> bool:
        """Whether Moodle's assignment is. A worksheet may list groups even if it is not."""
        uploads = [sender for sender in self._senders if sender.system == MOODLE]
        strangers = [sender for sender in uploads if not self._bears_the_participants_name(sender)]
        if any(one.key == DEFAULT_TEAM or self._spelt(squeezed).get(squeezed(one.name)) for one in strangers):
            return True
        are_all_strangers = len(strangers) == len(uploads)
        return are_all_strangers and any(names_a_group(sender.name) for sender in uploads)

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


def _overlap(first: Roster, second: Roster) -> bool:
    ours, theirs = (
        {one.key or one.email or squeezed(one.name) for one in roster.members} for roster in (first, second)
    )
    are_the_same_names = {min(spellings(one.name), default="") for one in first.members} & {
        min(spellings(one.name), default="") for one in second.members
    }
    return first.system == second.system and (
        bool(ours & theirs) or 2 * len(are_the_same_names) > len(first.members)
    )
