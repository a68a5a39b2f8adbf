"""The grading worksheet and the feedback files that Moodle imports."""

import html
import re
from collections.abc import Sequence

from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.roster import Member, Roster
from course_kit.grading.intake.senders import MOODLE
from course_kit.grading.intake.worksheet import COMMENTS, GRADE, GRADED, IDENTIFIER, MAXIMUM, SCALE
from course_kit.grading.records import marks
from course_kit.grading.records.marks import Row
from course_kit.grading.records.spreadsheet import number
from course_kit.grading.records.unit import Unit
from course_kit.grading.reports.upload import Upload, some
from course_kit.plain_names import squeezed

_IN_ENGLISH = {
    IDENTIFIER: "Identifier",
    "name": "Full name",
    GRADE: "Grade",
    MAXIMUM: "Maximum Grade",
    GRADED: "Last modified (grade)",
    COMMENTS: "Feedback comments",
}


def for_moodle(unit: Unit, rows: Sequence[Row], enrolment: Enrolment) -> Upload:
    keys = {row.id: _participants(row, unit) for row in rows}
    if not any(keys.values()):
        return Upload()
    final = [row for row in rows if row.status == marks.GRADED]
    theirs = {key: row for row in final for key in keys[row.id]}
    upload = Upload(pages={_feedback_name(row, key): row for key, row in theirs.items()})
    if strangers := [row for row in final if not keys[row.id]]:
        upload.remarks.append(
            f"Not in moodle.csv, since Moodle's id for them is not known: {some(strangers)}"
        )
    if enrolment.worksheet:
        _fill_in(
            upload,
            unit,
            enrolment.worksheet,
            [(enrolment.participants[k], r) for k, r in theirs.items() if k in enrolment.participants],
        )
        if unlisted := [row for key, row in theirs.items() if key not in enrolment.participants]:
            upload.remarks.append(f"Not in moodle.csv, since the worksheet lacks them: {some(unlisted)}")
        return upload
    out_of = number(sum(unit.settings.points.values()))
    lines = [
        (
            Member(
                key,
                "",
                cells=dict(
                    zip(
                        _IN_ENGLISH.values(),
                        [f"Participant {key}", row.entry.name, "", out_of, "-", ""],
                        strict=True,
                    )
                ),
            ),
            row,
        )
        for key, row in theirs.items()
    ]
    _fill_in(upload, unit, Roster(MOODLE, list(_IN_ENGLISH.values()), [], _IN_ENGLISH), lines)
    upload.remarks.append(
        f"moodle.csv is in English, out of {out_of}, and takes each folder for one student's. "
        "For anything else, give the grading worksheet as --roster."
    )
    return upload


def _participants(row: Row, unit: Unit) -> list[str]:
    """With a resit, a person is in two assignments. The mark goes to the one that the work came through."""
    keys = row.entry.person.keys_in(f"{MOODLE} {unit.name}")
    work = [*row.entry.hand_ins, *(row.entry.work.copies if row.entry.work else ())]
    return [one.sender.key for one in work if one.sender.system == MOODLE and one.sender.key in keys][
        -1:
    ] or keys


def _feedback_name(row: Row, key: str) -> str:
    """Moodle splits it at underscores, and skips one that begins with a dot."""
    name = re.sub(r"[\W_]+", " ", row.entry.name).strip()[:80] or "Participant"
    return f"{name}_{key}_assignfeedback_file_feedback.html"


def _fill_in(upload: Upload, unit: Unit, sheet: Roster, lines: list[tuple[Member, Row]]) -> None:
    """Moodle looks for the headings in the language of whoever uploads, so its own worksheet goes back."""
    grade = unit.settings.column if unit.settings.column in sheet.header else sheet.roles.get(GRADE)
    if SCALE in sheet.roles:
        upload.remarks.append(
            "There is no moodle.csv: the assignment is graded on a scale, for which Moodle takes no number. "
            "Set its grade type to points, and give the new worksheet as --roster."
        )
        return
    if not grade:
        upload.remarks.append(
            "There is no moodle.csv: the worksheet has no maximum grade, so nothing shows which column is the grade. "
            f'Download it again, or name the column in grading.toml: under [{unit.name}], column = "…"'
        )
        return
    comments = {member.key: _comments(unit, row) for member, row in lines}
    column = sheet.roles.get(COMMENTS) if any(comments.values()) else None
    if any(comments.values()) and not column:
        upload.remarks.append(
            "Your comments are not in moodle.csv, since the worksheet has no column for them."
        )
    # An empty comment erases the one in Moodle, so what follows the time of grading goes back only when it is filled.
    end = (
        sheet.header.index(sheet.roles[GRADED]) + 1
        if GRADED in sheet.roles
        else sheet.header.index(grade) + 2
    )
    header = list(dict.fromkeys(filter(None, [*sheet.header[:end], grade, column])))
    upload.lines, capped = [header], []
    for member, row in lines:
        maximum = float(member.cells.get(sheet.roles.get(MAXIMUM, ""), "0").replace(",", "."))
        maximum = maximum or sum(unit.settings.points.values())
        share = (row.total or 0) / row.out_of
        capped += [row] if share > 1 else []
        cells = member.cells | {grade: number(min(max(share, 0), 1) * maximum)}
        if column:
            cells[column] = (
                _added(cells.get(column, ""), comments[member.key])
                or f"<p>{number(row.total or 0)} / {number(row.out_of)}</p>"
            )
        upload.lines.append([cells.get(heading, "") for heading in header])
    if capped:
        upload.remarks.append(
            f"Given the maximum in moodle.csv, since Moodle skips a grade above it: {some(capped)}"
        )


def _comments(unit: Unit, row: Row) -> str:
    return "".join(
        f"<p><b>{_as_html(unit.bank.exercises[id].title)}:</b> {_as_html(mark.entered.comment)}</p>"
        for id, mark in row.marks.items()
        if mark.entered.comment and not mark.entered.is_comment_outdated
    )


def _added(old: str, new: str) -> str:
    """What Moodle already holds stays, and what went up last week is not said twice."""
    said = _letters(old)
    paragraphs = re.findall(r"<p>.*?</p>", new)
    return old + "".join(p for p in paragraphs if _letters(p) not in said)


def _letters(markup: str) -> str:
    return squeezed(html.unescape(re.sub(r"<[^>]*>", " ", markup)))


def _as_html(text: str) -> str:
    # After an entity's semicolon, a sign would pass for the start of a spreadsheet's formula.
    escaped = re.sub(
        r"(;\s*)([=+@-])", lambda found: f"{found[1]}&#{ord(found[2])};", html.escape(text, quote=False)
    )
    return "<br>".join(escaped.splitlines())
