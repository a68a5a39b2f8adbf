"""Files as Moodle and Canvas write them, and a lecturer who grades them through the commands."""

import csv
import io
import shutil
import subprocess
import sys
from contextlib import contextmanager
from zipfile import ZipFile

from nbgrader.api import Gradebook

from tests.grading.submissions import PROOF, UNIT, Work, grade, hdstats, laid_out, table, zipped

# Headings, then the identifier's prefix, the statuses, and how a time is spelt. The wording is model-written.
LANGUAGES = {
    "en": (
        "Identifier|Full name|Email address|Status|Group|Grade|Maximum grade|Grade can be changed|"
        "Last modified (submission)|Last modified (grade)|Feedback comments",
        "Participant |Submitted for grading|Draft (not submitted)|No submission|3 days 2 hours late",
        "Monday, {day} February 2027, {hour}:00",
    ),
    "fr": (
        "Identifiant|Nom complet|Adresse de courriel|Statut|Groupe|Note|Note maximale|La note peut être modifiée|"
        "Dernière modification (travail remis)|Dernière modification (note)|Feedback par commentaires",
        "Participant|Remis pour évaluation|Brouillon (non remis)|Pas de travail remis|En retard de 3 jours 2 heures",
        "lundi {day} février 2027, {hour}:00",
    ),
    "de": (
        "ID|Vollständiger Name|E-Mail-Adresse|Status|Gruppe|Bewertung|Bestwertung|Bewertung kann geändert werden|"
        "Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback als Kommentar",
        "Teilnehmer/in|Zur Bewertung abgegeben|Entwurf (nicht abgegeben)|Keine Abgabe|3 Tage 2 Stunden zu spät",
        "Montag, {day}. Februar 2027, {hour}:00",
    ),
    "es": (
        "Identificador|Nombre completo|Dirección de correo|Estado|Grupo|Calificación|Calificación máxima|"
        "La calificación puede ser cambiada|Última modificación (entrega)|Última modificación (calificación)|"
        "Comentarios de retroalimentación",
        "Participante|Enviado para calificar|Borrador (no enviado)|Sin entrega|3 días 2 horas después",
        "lunes, {day} de febrero de 2027, {hour}:00",
    ),
    "it": (
        "Identificativo|Nome completo|Indirizzo email|Stato|Gruppo|Valutazione|Valutazione massima|"
        "La valutazione può essere cambiata|Ultima modifica (consegna)|Ultima modifica (valutazione)|Commenti",
        "Partecipante|Consegnato per la valutazione|Bozza (non consegnato)|Nessuna consegna|3 giorni 2 ore in ritardo",
        "lunedì, {day} febbraio 2027, {hour}:00",
    ),
    "ru": (
        "Идентификатор|Полное имя|Адрес|Состояние|Группа|Оценка|Максимум|Можно изменить|Изменено (ответ)|"
        "Изменено (оценка)|Отзыв",
        "Участник|Отправлено для оценивания|Черновик (не отправлен)|Нет ответа|Опоздание 3 дн. 2 час.",
        "понедельник, {day} февраля 2027, {hour}:00",
    ),
}
# Worth 2, 2 and 4 points of the 45.
RIDGE, CV, CD = "ridge", "cv_error", "lasso_cd"


def work(*blank, proof="", mark=""):
    """41 points less those of the `blank` exercises. `mark` makes its bytes differ from another's."""
    notebook = Work().blank(*blank).metadata(saved=mark)
    return notebook.answer(**{PROOF: proof}) if proof else notebook


def upload(name, number, file=f"{UNIT}.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def participant(number, name, email=None, *, state="submitted", day=1, hour=10, team="", comment="", more=""):
    email = f"{name.split()[-1].lower()}@example.org" if email is None else email
    return dict(locals())


def worksheet(*rows, language="en", maximum="20.00"):
    headings, statuses, time = LANGUAGES[language]
    prefix, submitted, draft, absent, late = statuses.split("|")
    states = {"submitted": submitted, "draft": draft, "absent": absent, "late": f"{submitted} - {late}"}
    lines = [headings.split("|")]
    for row in rows:
        handed_in = "-" if row["state"] == "absent" else time.format(**row)
        status = " - ".join(filter(None, [states[row["state"]], row["more"]]))
        person = f"{prefix}{row['number']}", row["name"], row["email"]
        lines.append([*person, status, row["team"], "", maximum, "Yes", handed_in, "-", row["comment"]])
    if not any(row["team"] for row in rows):
        lines = [line[:4] + line[5:] for line in lines]
    text = io.StringIO()
    csv.writer(text).writerows(lines)
    return "\ufeff" + text.getvalue()


def canvas_gradebook(*students, assignments=(f"{UNIT} (6)",), possible="100.00"):
    """Each student is a name and an id."""
    lines = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *assignments, "Current Score"],
        ["", "", "", "", "", *("Manual Posting" for _ in assignments), ""],
        ["    Points Possible", "", "", "", "", *(possible for _ in assignments), "(read only)"],
        *([name, id, f"S{id}", f"u{id}@example.org", "A"] for name, id in students),
        ["Student, Test", 999, "", "0123456789abcdef" * 2 + "01234567", "A"],
    ]
    text = io.StringIO()
    csv.writer(text).writerows(lines)
    return text.getvalue()


class Lecturer:
    def __init__(self, home, course="course"):
        self.home, self.course, self._given = home, home / course, 0

    def grade(self, files=None, roster=None, *options, unit=UNIT):
        """What the command printed."""
        download, options = self.arguments(files, roster, options)
        return grade(download, self.course, *options, unit=unit)

    def refused(self, files=None, roster=None, *options, unit=UNIT):
        download, options = self.arguments(files, roster, options)
        run = hdstats("grade", unit, *filter(None, [download]), "--course", self.course, *options)
        assert run.exit_code == 1, run.output
        return run.output

    def arguments(self, files, roster, options):
        self._given += 1
        folder = self.home / f"given-{self._given}"
        laid_out(folder, {"download.zip": zipped(files or {}), "roster.csv": roster or ""})
        return files and folder / "download.zip", [
            *(["--roster", folder / "roster.csv"] if roster else []),
            *options,
        ]

    def term(self):
        run = hdstats("term", "--course", self.course)
        assert run.exit_code == 0, run.output
        return run.output

    def configure(self, text):
        laid_out(self.course, {"grading.toml": text})

    def rows(self, unit=UNIT):
        return table(self.course, unit=unit)

    def marks(self, unit=UNIT):
        return {name: (row["status"], row["total"]) for name, row in self.rows(unit).items()}

    def lines(self, name, unit=UNIT):
        with open(self.course / "reports" / unit / name, encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    def moodle(self, unit=UNIT):
        """Grades by participant, in whatever language."""
        header, *lines = self.lines("moodle.csv", unit)
        grades = {headings.split("|")[5] for headings, *_ in LANGUAGES.values()}
        (place,) = [place for place, heading in enumerate(header) if heading in grades]
        return {int("".join(filter(str.isdigit, line[0]))): line[place] for line in lines}

    def canvas(self, unit=UNIT):
        return {line[1]: line[5] for line in self.lines("canvas.csv", unit)[2:]}

    def page(self, name, unit=UNIT):
        return (self.course / "reports" / unit / name).read_text(encoding="utf-8")

    def archive(self, system, unit=UNIT):
        with ZipFile(self.course / "reports" / unit / f"{system}-feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    @contextmanager
    def gradebook(self):
        with Gradebook(f"sqlite:///{self.course}/gradebook.db", "hdstats") as book:
            yield book
            book.db.commit()

    def mark(self, student, score, comment=None, cell=PROOF, unit=UNIT, extra=None):
        """As formgrader saves it."""
        with self.gradebook() as book:
            entry = book.find_grade(cell, unit, unit, student)
            entry.manual_score, entry.extra_credit = score, extra
            entry.needs_manual_grade = score is None and entry.auto_score is None
            if comment:
                book.find_comment(cell.removesuffix("_check"), unit, unit, student).manual_comment = comment

    def students(self):
        with self.gradebook() as book:
            return {one.id: (one.first_name, one.last_name, one.email) for one in book.students}

    def people(self):
        with open(self.course / "people.csv", encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def reassign(self, seen_as, person):
        """Edit people.csv, and save it as a French Excel does."""
        lines = self.people()
        (line,) = [line for line in lines if seen_as in line["seen_as"]]
        line["person"] = person
        with open(self.course / "people.csv", "w", encoding="cp1252", errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(line), delimiter=";")
            writer.writeheader()
            writer.writerows(lines)

    def nbgrader(self, *arguments):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments], cwd=self.course, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    def exported(self):
        """The scores of `nbgrader export`."""
        self.nbgrader("export", "--to", "exported.csv")
        with open(self.course / "exported.csv", newline="") as file:
            return {
                (row["assignment"], row["student_id"]): float(row["score"]) for row in csv.DictReader(file)
            }

    def copy(self, home):
        shutil.copytree(self.course, home / "course")
        return Lecturer(home)
