"""Read Moodle's grading worksheet in any language, by the place and content of its columns.

Moodle's order is: identifier, [name, address, ID number…], status, [team], [marker], grade, maximum or scale,
[workflow], whether it can change, [time handed in, online text], time graded, [comments].
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from course_kit.grading.intake.archive import tidy_name
from course_kit.grading.intake.roster import ADDRESS, Member, Roster, address_in
from course_kit.grading.intake.senders import MOODLE
from course_kit.plain_names import squeezed

IDENTIFIER, STATUS, TEAM, GRADE, MAXIMUM, SCALE = "identifier", "status", "team", "grade", "maximum", "scale"
HANDED_IN, GRADED, COMMENTS = "handed in", "graded", "comments"
NUMBER = re.compile(r"-?\d+([.,]\d+)?")

_PARTICIPANT = re.compile(r"([^\W\d][^\d@]{2,})(\d+)")
_CLOCK = re.compile(r"\d[:.h]\d\d")
_YEAR = re.compile(r"\d{4}")
_BRACKET = re.compile(r"[(（]")


@dataclass(frozen=True)
class Status:
    """Moodle joins the parts of a status with dashes. Only an extension has a year, and only lateness
    another number."""

    state: str
    lateness: str
    extension: str

    @classmethod
    def read(cls, cell: str) -> "Status":
        state, *parts = [part.strip() for part in re.split(r"\s-(?:\s|$)", cell)]
        dated = [part for part in parts if _YEAR.search(part)]
        counted = [part for part in parts if re.search(r"\d", part) and part not in dated]
        return cls(state, "".join(counted[:1]), "".join(dated[:1]))

    @property
    def has_a_caveat(self) -> bool:
        """As in "Draft (not submitted)" and "Entwurf (nicht abgegeben)"."""
        return bool(_BRACKET.search(self.state))


def read_worksheet(rows: list[list[str]], senders: Collection[str]) -> Roster | None:
    """None if the table is no worksheet. `senders` are the names in the download, which show the team column."""
    if not (found := _participants(rows)):
        return None
    header, body, first = found
    columns = [[row[place] for row in body] for place in range(len(header))]
    roles = {IDENTIFIER: first, **_closing_columns(columns, first)}
    if GRADE not in roles and not any("-" in column for column in columns):
        return None
    end = min((place for role, place in roles.items() if role != IDENTIFIER), default=len(header))
    between = list(range(first + 1, end))
    roles |= _status_and_team(columns, between, senders)
    personal = [place for place in between if place < roles.get(STATUS, roles.get(TEAM, end))]
    # The name comes first, unless grading is anonymous.
    name = (
        first + 1 if first + 1 in personal and not any(map(ADDRESS.fullmatch, columns[first + 1])) else None
    )
    codes = [place for place in personal if place != name and _is_a_code(columns[place])]
    members = [
        Member(
            key=re.sub(r"^\D+", "", row[first]),
            name="" if name is None else " ".join(tidy_name(row[name]).split()),
            email=address_in([row[place] for place in personal]),
            codes=tuple(row[place] for place in codes if row[place]),
            team=tidy_name(row[roles[TEAM]]) if TEAM in roles else "",
            cells=dict(zip(header, row, strict=True)),
        )
        for row in body
    ]
    return Roster(MOODLE, header, members, {role: header[place] for role, place in roles.items()})


def _participants(rows: list[list[str]]) -> tuple[list[str], list[list[str]], int] | None:
    """The header, the rows with an identifier, and the identifier's column."""
    for place in range(min(len(rows[0]), 2)):
        matches = [_PARTICIPANT.fullmatch(row[place]) for row in rows]
        prefixes = [match[1] if match else "" for match in matches]
        for prefix, count in Counter(filter(None, prefixes[1:])).most_common(1):
            start = prefixes.index(prefix, 1)
            if 2 * count >= len(rows) - start:
                body = [row for row, own in zip(rows[start:], prefixes[start:], strict=True) if own == prefix]
                return rows[start - 1], body, place
    return None


def _closing_columns(columns: list[list[str]], first: int) -> dict[str, int]:
    times = [
        place
        for place, column in enumerate(columns)
        if place > first + 1 and any(column) and all(cell in ("-", "") or _is_a_time(cell) for cell in column)
    ]
    roles: dict[str, int] = {}
    for place in range(first + 2, len(columns)):
        if GRADE in roles and any(roles[GRADE] + 1 < time <= place for time in times):
            break
        if role := _kind_of_maximum(columns[place - 1], columns[place]):
            roles = {GRADE: place - 1, role: place}
    times = [place for place in times if place > roles.get(GRADE, 0)]
    if times:
        roles[GRADED] = times[-1]
    if times[1:]:
        roles[HANDED_IN] = times[0]
    if times and times[-1] + 2 == len(columns):
        roles[COMMENTS] = times[-1] + 1
    return roles


def _kind_of_maximum(grades: list[str], column: list[str]) -> str:
    """The maximum, or the scale, is the same for everyone, and stands just after the grade."""
    if len(set(column)) > 1:
        return ""
    given = {grade for grade in grades if grade not in ("", "-")}
    if NUMBER.fullmatch(column[0]):
        return MAXIMUM if all(map(NUMBER.fullmatch, given)) else ""
    labels = {label.strip() for label in re.split(r"[\n,]", column[0])}
    return SCALE if len(labels) > 1 and given <= labels and not _is_a_time(column[0]) else ""


def _status_and_team(columns: list[list[str]], places: list[int], senders: Collection[str]) -> dict[str, int]:
    worded = [place for place in places if not any(map(ADDRESS.fullmatch, columns[place]))]
    # A download by person names people, which the column after the identifier then holds too.
    names = {squeezed(name) for name in senders} - {squeezed(cell) for p in places[:1] for cell in columns[p]}
    team = max(worded[1:], key=lambda place: len(names & {*map(squeezed, columns[place])}), default=None)
    if team is not None and names & {*map(squeezed, columns[team])} - {""}:
        is_status = team - 1 != places[0] or not _is_a_name(columns[team - 1])
        return {TEAM: team, **({STATUS: team - 1} if is_status else {})}
    statuses = [
        place
        for place in worded
        if all(re.match(r"[^\W\d]\D*$", Status.read(cell).state) for cell in columns[place])
        and (place != places[0] or (len(places) == 1 and not _is_a_name(columns[place])))
    ]
    if not statuses:
        return {}
    status = max(statuses, key=lambda place: _signs_of_a_status(columns[place]))
    return {STATUS: status, **({TEAM: status + 1} if status + 1 in places else {})}


def _signs_of_a_status(column: list[str]) -> tuple[bool, bool]:
    """A department may stand before it, and a team after it. A login has no space."""
    statuses = [Status.read(cell) for cell in column]
    is_detailed = any(status.lateness or status.extension or status.has_a_caveat for status in statuses)
    return is_detailed, not _is_a_code(column)


def _is_a_name(column: list[str]) -> bool:
    """Names have a capital in their last word, where a status has none."""
    return 2 * sum(cell.split()[-1][0].isupper() for cell in column if " " in cell) > len(column)


def _is_a_code(column: list[str]) -> bool:
    given = list(filter(None, column))
    return len(set(given)) == len(given) and all(re.fullmatch(r"[\w.-]+", cell) for cell in given)


def _is_a_time(cell: str) -> bool:
    return len(cell) < 80 and bool(_CLOCK.search(cell)) and len(re.findall(r"\d+", cell)) >= 4
