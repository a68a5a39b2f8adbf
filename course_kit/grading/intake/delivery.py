"""Receive a download and its roster together: each helps to read the other, and neither is kept if they clash."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from course_kit.errors import CourseError
from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.names import spellings
from course_kit.grading.intake.senders import CANVAS, MOODLE, Sender
from course_kit.grading.intake.sheets import Rows, as_roster
from course_kit.grading.intake.sightings import gather, label_codes, label_names
from course_kit.grading.intake.take_in import Download, keep_download, open_download
from course_kit.grading.records.hand_ins import HandIn, Sheet, Shelf
from course_kit.notebook.parse import Notebook
from course_kit.plain_names import squeezed


def deliver(
    path: Path | None,
    rosters: Sequence[Rows],
    shelf: Shelf,
    shelves: Mapping[str, Shelf],
    master: Notebook,
    admit: Callable[[list[HandIn]], Notebook] | None = None,
) -> list[str]:
    """Returns the paths of the files that are nobody's. `admit` may refuse the hand-ins, or give another master."""
    numbers = count(max(one.last_number for one in shelves.values()) + 1)
    download = Download([], [])
    if path:
        is_known, users = _known(shelf, shelves, [Sheet(next(numbers), rows) for rows in rosters])
        download = open_download(path, shelf.folder.parents[1], shelf, master, is_known, users)
    arrived = [parcel.hand_in for parcel in download.parcels]
    for rows in rosters:
        _refuse_another_assignments_worksheet(
            rows, [one.sender for one in (*shelf.hand_ins.values(), *arrived)]
        )
    if path and admit and (right := admit(arrived)) != master:
        download = open_download(path, shelf.folder.parents[1], shelf, right, is_known, users)
    keep_download(download, shelf, numbers)
    uploads = {one.hand_in.id for one in download.parcels if one.hand_in.sender.system == MOODLE}
    for rows in rosters:
        known = next((sheet for sheet in shelf.sheets if sheet.rows == rows), None)
        # A known worksheet keeps its place, as a known hand-in does. A list given again is the latest word.
        if known and (as_roster(rows).system == MOODLE or known is shelf.sheets[-1]):
            shelf.keep_sheet(replace(known, describes=sorted(uploads.union(known.describes))))
        else:
            shelf.keep_sheet(Sheet(next(numbers), rows, sorted(uploads)))
    return download.strays


def enrolment_of(shelf: Shelf, more: list[Sheet] | None = None) -> Enrolment:
    senders = [
        Sender(one.sender.system, one.sender.key, name)
        for one in shelf.hand_ins.values()
        for name in one.names
    ]
    return Enrolment(shelf.unit, [*shelf.sheets, *(more or [])], senders)


def _known(
    shelf: Shelf, shelves: Mapping[str, Shelf], new: list[Sheet]
) -> tuple[Callable[[str], bool], set[str]]:
    """A test of whether a label names someone or some team, and the ids that Canvas is known to have given."""
    enrolments = [
        (enrolment_of(one, new if one is shelf else None), one.hand_ins.values()) for one in shelves.values()
    ]
    records = [one for one in gather(enrolments).values() if not one.is_a_label]
    keys = {key for one in records for key in (*one.name_keys, *one.code_keys)}
    keys |= {
        squeezed(team)
        for enrolment, _ in enrolments
        if enrolment.unit == shelf.unit
        for team in enrolment.teams
    }
    users = {one.handle.rpartition(" ")[2] for one in records if one.register == CANVAS}
    return (
        lambda label: not keys.isdisjoint({*label_names(label, shelf.unit), *label_codes(label, shelf.unit)}),
        users,
    )


def _refuse_another_assignments_worksheet(rows: Rows, senders: list[Sender]) -> None:
    """It lists the same people under other ids, and would send these marks to that assignment."""
    uploads = [sender for sender in senders if sender.system == MOODLE]
    roster = as_roster(rows, [sender.name for sender in uploads])
    keys, teams = (
        {member.key for member in roster.members},
        {squeezed(member.team) for member in roster.members},
    )
    if roster.system != MOODLE or any(one.key in keys or squeezed(one.name) in teams for one in uploads):
        return
    names = {spelling for member in roster.members for spelling in spellings(member.name)}
    if twice := [sender for sender in uploads if spellings(sender.name) & names]:
        raise CourseError(
            f"This worksheet seems to be another assignment's: it lists {twice[0].name}, but has none of the "
            "download's participant numbers. Nothing has been taken in. Download the worksheet of this assignment."
        )
