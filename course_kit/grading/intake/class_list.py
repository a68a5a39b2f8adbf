"""Read a class list or Canvas's gradebook, by its headings."""

import re
from collections.abc import Set

from course_kit.grading.intake.archive import tidy_name
from course_kit.grading.intake.roster import ADDRESS, LIST, Member, Roster, address_in
from course_kit.grading.intake.senders import CANVAS
from course_kit.plain_names import plain_words, squeezed

ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)")
_GIVEN, _FAMILY, _NAME, _CODE, _EMAIL, _TEAM = "given", "family", "name", "code", "email", "team"
# A heading is of the first kind that has one of its words.
_HEADINGS = {
    _EMAIL: "e?mail|courriel|mel|correo|emailaddress",
    _TEAM: "(group|team)(name)?|groupe|gruppe|grupo|gruppo|equipe|binome",
    "": "course|cours|file|fichier|section|teacher|tutor|marker|supervisor|enseignant|phone|telephone",
    _CODE: r"(student|sisuser|sislogin|user)?id|(id|student)?number|identifi\w+|user(name)?|utilisateur|login"
    r"|numero|num|no|n|nr|code|matri[ck]\w+",
    _GIVEN: "first(name)?|given(name)?|forename|prenoms?|vorname",
    _FAMILY: "last(name)?|surname|family(name)?|famille|nachname|cognome|apellidos?",
    _NAME: "(full|student)?names?|noms?|nome|nombre|naam|students?|etudiante?s?|eleves?",
}
_SUMMARY = re.compile(
    r"(grand |sous |sub ?)?(totale?s?|totaux|average|mean|moyenne|sum|somme|summe|gesamt)\b"
)


def read_class_list(rows: list[list[str]]) -> Roster:
    rows = [[" ".join(tidy_name(cell).split()) for cell in row] for row in rows]
    # A title may hold a heading's word too, but the header holds more of them.
    start = max(range(min(len(rows), 20)), key=lambda place: _merit(rows[place]))
    header, *body = rows[start:]
    kinds = [_kind(heading) for heading in header]
    if not {*kinds} - {"", _TEAM} and not any(address_in(row) for row in body):
        raise ValueError(
            "no column is headed Name, Full name, First name and Last name, Student, ID or Email"
        )
    body = [row for row in body if row != header and not _is_a_summary(row)]
    headings = [squeezed(heading) for heading in header]
    if {"id", "section"} <= {*headings} and (
        {"sisloginid", "sisuserid"} & {*headings} or any(map(ASSIGNMENT.fullmatch, header))
    ):
        return _canvas_gradebook(header, body, kinds)
    # Canvas's own list of groups.
    key = headings.index("canvasuserid") if "canvasuserid" in headings else None
    members = [_member(header, row, kinds, key) for row in body]
    return Roster(LIST, header, [member for member in members if member.name])


def _canvas_gradebook(header: list[str], body: list[list[str]], kinds: list[str]) -> Roster:
    key = [squeezed(heading) for heading in header].index("id")
    assignments = [place for place, heading in enumerate(header) if ASSIGNMENT.fullmatch(heading)]
    kinds = ["" if place in assignments else kind for place, kind in enumerate(kinds)]
    members = [_member(header, row, kinds, key) for row in body if row[key].isdigit()]
    # Each assignment's maximum stands in a row with no student.
    maxima = next(
        (row for row in body if not row[key] and any(row[place][:1].isdigit() for place in assignments)), []
    )
    # The test student has no ID number, and at most a hash for a login.
    tests = {
        member.key
        for member in members
        if all(re.fullmatch("[0-9a-f]{32,}", code) for code in member.codes)
        and (member.codes or sorted(plain_words(member.name)) == ["student", "test"])
        and not member.email
    }
    return Roster(
        CANVAS,
        header,
        [member for member in members if member.key not in tests],
        points_possible=dict(zip(header, maxima, strict=False)),
        not_people=frozenset(tests),
    )


def _member(header: list[str], row: list[str], kinds: list[str], key: int | None) -> Member:
    def cells(wanted: Set[str]) -> list[str]:
        return [cell for place, cell in enumerate(row) if kinds[place] in wanted and place != key]

    def first(kind: str) -> str:
        return next(iter(cells({kind})), "")

    given, family = first(_GIVEN), first(_FAMILY)
    # Beside "Prénom", "Nom" is the family name. Beside "Cognome", "Nome" is the given one.
    if _GIVEN in kinds and _FAMILY not in kinds:
        family = first(_NAME)
    elif _FAMILY in kinds and _GIVEN not in kinds:
        given = first(_NAME)
    email = address_in(cells({_EMAIL}) + row)
    codes = tuple(code for code in cells({_CODE}) if code and not ADDRESS.fullmatch(code))
    name = f"{given} {family}".strip() or first(_NAME) or email or next(iter(codes), "")
    teams = [
        row[place]
        for place, kind in enumerate(kinds)
        if kind == _TEAM and "id" not in plain_words(header[place])
    ]
    return Member("" if key is None else row[key], name, email, codes, next(iter(teams), ""), given, family)


def _kind(heading: str) -> str:
    parts = plain_words(heading) if "@" not in heading and len(heading) < 50 else ()
    kinds = [
        kind for kind, pattern in _HEADINGS.items() if any(re.fullmatch(pattern, part) for part in parts)
    ]
    # As in "Nom et prénom", but not "First name".
    if _GIVEN in kinds and (_FAMILY in kinds or "nom" in parts or squeezed(heading) == "namevorname"):
        return _NAME
    return _NAME if squeezed(heading) in ("nomprenom", "prenomnom") else next(iter(kinds), "")


def _merit(row: list[str]) -> tuple[int, int]:
    headings = sum(bool(_kind(cell)) and not re.search(r"\d", cell) for cell in row)
    return headings, sum(map(bool, row)) if headings else 0


def _is_a_summary(row: list[str]) -> bool:
    """A row such as "Total, 42" has no other word, where a student named Total has a given name."""
    text = " ".join(plain_words(" ".join(row)))
    label = _SUMMARY.match(text)
    return label is not None and all(
        word.isdigit() or _kind(word) == _NAME or word == "general" for word in text[label.end() :].split()
    )
