"""The gradebook file and the feedback files that Canvas imports."""

import re
from collections.abc import Iterable, Sequence

from course_kit import paths
from course_kit.grading.intake.class_list import ASSIGNMENT
from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.people import Person
from course_kit.grading.intake.roster import Roster
from course_kit.grading.intake.senders import ANONYMOUS, CANVAS
from course_kit.grading.intake.worksheet import NUMBER
from course_kit.grading.records.marks import GRADED, Row
from course_kit.grading.records.spreadsheet import number
from course_kit.grading.records.unit import Unit
from course_kit.grading.reports.upload import Upload, some
from course_kit.plain_names import plain_words, squeezed


class UnclearColumn(Exception):
    pass


def for_canvas(unit: Unit, rows: Sequence[Row], enrolment: Enrolment) -> Upload:
    senders = [one.sender for row in rows for one in row.entry.hand_ins if one.sender.system == CANVAS]
    if not senders and not enrolment.canvas:
        return Upload()
    final = [row for row in rows if row.status == GRADED]
    names = {row.id: _feedback_name(row, enrolment) for row in final}
    upload = Upload(pages={names[row.id]: row for row in final if names[row.id]})
    if unsent := [row for row in final if not names[row.id] and not row.entry.teammates]:
        upload.remarks.append(
            f"Not in canvas-feedback.zip, since no upload of theirs to Canvas is known: {some(unsent)}"
        )
    if senders and all(sender.key.startswith(ANONYMOUS) for sender in senders):
        upload.remarks.append(
            "There is no canvas.csv: grading is anonymous, and Canvas cannot import marks by anonymous id. "
            "Turn anonymous grading off, and grade a new download: your marks are kept."
        )
        return upload
    try:
        column = assignment_column(enrolment.canvas, unit.settings.column, unit.name)
        shares = [(row.entry.person, (row.total or 0) / row.out_of) for row in final]
        upload.lines = gradebook_lines(enrolment.canvas, column, sum(unit.settings.points.values()), shares)
    except UnclearColumn as unclear:
        upload.remarks.append(f"There is no canvas.csv: {unclear}")
        return upload
    is_new = not ASSIGNMENT.fullmatch(column)
    upload.remarks.append(
        f'canvas.csv fills {"a new" if is_new else "the"} column "{column}". To name another, set `column` in grading.toml.'
    )
    if strangers := [row for row in final if not row.entry.person.keys_in(CANVAS)]:
        upload.remarks.append(
            f"Not in canvas.csv, since Canvas's id for them is not known: {some(strangers)}"
        )
    return upload


def assignment_column(sheet: Roster | None, named: str, unit: str) -> str:
    """The heading under which a unit's marks go. One with no id starts a new assignment."""
    found = {
        heading: parts
        for heading in (sheet.header if sheet else ())
        if (parts := ASSIGNMENT.fullmatch(heading))
    }
    advice = f"Name it in grading.toml: under [{unit}], column = its title or its number."
    if named:
        meant = [
            heading
            for heading, parts in found.items()
            if squeezed(named) in map(squeezed, (heading, *parts.groups()))
        ]
        if len(meant) == 1:
            return meant[0]
        if not found and not named.isdigit():
            return named
        raise UnclearColumn(f'no single assignment of the gradebook given as --roster is "{named}". {advice}')
    others = [squeezed(other) for other in paths.units() if squeezed(other) not in squeezed(unit)]
    titles = {
        h: squeezed(parts["title"]) for h, parts in found.items() if not any(o in squeezed(h) for o in others)
    }
    subject = [word for word in plain_words(unit) if not word.isdigit()]
    exact = [heading for heading, title in titles.items() if title == squeezed(unit)]
    holding = [heading for heading, title in titles.items() if squeezed(unit) in title]
    related = [
        heading
        for heading, title in titles.items()
        if heading in holding or all(word in title for word in subject)
    ]
    if len(exact) == 1 or (len(holding) == 1 and related == holding):
        return (exact or holding)[0]
    if related and (holding or len(related) > 1):
        raise UnclearColumn(
            f"the column may be {' or '.join(f'“{heading}”' for heading in related)}. {advice}"
        )
    return unit


def gradebook_lines(
    sheet: Roster | None, column: str, points: float, shares: Iterable[tuple[Person, float]]
) -> list[list[str]]:
    """Canvas takes an empty cell as an order to clear the grade, so only final marks have a row."""
    stated = sheet.points_possible.get(column, "") if sheet else ""
    if ASSIGNMENT.fullmatch(column) and not NUMBER.fullmatch(stated):
        raise UnclearColumn(
            f'the gradebook gives no points for "{column}". Export it again, with its row of points.'
        )
    possible = float(stated.replace(",", ".")) if NUMBER.fullmatch(stated) else points
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column],
        ["Points Possible", "", "", "", "", number(possible)],
        *(
            [person.name, user, "", "", "", number(share * (possible or points))]
            for person, share in shares
            for user in person.keys_in(CANVAS)
        ),
    ]


def _feedback_name(row: Row, enrolment: Enrolment) -> str:
    """Canvas takes the first two numbers in it for the user and the upload, so a team's name must not hold one."""
    own = {sighting.handle for sighting in row.entry.person.sightings}
    uploads = [one for one in row.entry.hand_ins if one.upload and enrolment.handle(one) in own]
    if not uploads:
        return ""
    one = max(uploads, key=lambda one: (one.upload, one.number))
    name = re.sub(
        r"_(?=\d)", "", "user" + one.sender.name if one.sender.name[0].isdigit() else one.sender.name
    )
    prefix = "" if one.sender.key.startswith(ANONYMOUS) else f"{name}_"
    return f"{prefix}{one.sender.key}_{one.upload}_feedback.html"
