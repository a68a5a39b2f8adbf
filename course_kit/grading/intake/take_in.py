"""Sort the files of a download into hand-ins, and keep those that are new."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

from course_kit import paths
from course_kit.errors import CourseError
from course_kit.grading.intake import kinds
from course_kit.grading.intake.archive import File, list_files
from course_kit.grading.intake.choice import OtherUnit, choose_notebook, listed
from course_kit.grading.intake.layout import Layout
from course_kit.grading.intake.names import names_a_group, personal_part
from course_kit.grading.intake.senders import FILE, NAMELESS, Origin, Sender, canvas_origins, moodle_origins
from course_kit.grading.records.backups import GRADEBOOK
from course_kit.grading.records.hand_ins import HandIn, Shelf, kept_name
from course_kit.hashing import digest
from course_kit.notebook.parse import Notebook, Unreadable


@dataclass(frozen=True)
class Parcel:
    """One sender's files, and the hand-in that they make."""

    hand_in: HandIn
    files: dict[str, File]


@dataclass(frozen=True)
class Download:
    parcels: list[Parcel]
    # The paths of the files that are nobody's.
    strays: list[str]


def open_download(
    path: Path,
    course: Path,
    shelf: Shelf,
    master: Notebook,
    is_known: Callable[[str], bool],
    users: Container[str],
) -> Download:
    """Nothing is written yet. `is_known` and `users` tell the names and the Canvas ids that rosters hold."""
    if path.resolve() == course or ((path / "submitted").is_dir() and (path / GRADEBOOK).exists()):
        path = path / "submitted"
    files = _without_other_assignments(list_files(path, leave_out=course), shelf.unit)
    origins = _origins(files, path, shelf.unit, is_known, users)
    sent = defaultdict(list)
    for file, origin in origins.items():
        sent[origin.sender].append(file)
    parcels, mistaken = [], []
    for theirs in sent.values():
        origin = max((origins[file] for file in theirs), key=lambda origin: origin.upload)
        parcel, is_mistaken = _parcel(theirs, origins, origin, shelf, master)
        parcels.append(parcel)
        if is_mistaken:
            mistaken.append(parcel.hand_in.problem)
    # A picture alone is no sign that this is the right folder, unless it may go with what is there, or is a known student's.
    if not parcels or not (
        shelf.hand_ins
        or any(kinds.is_work(file) or len(file.parts) > 1 for file in origins)
        or any(sender.system != FILE or is_known(sender.name) for sender in sent)
    ):
        raise CourseError(f"Found no submission of {shelf.unit} in {path}. {_inventory(files)}")
    if not any(parcel.hand_in.notebook for parcel in parcels) and len(mistaken) > max(1, len(parcels) / 2):
        raise CourseError(f"Found no submission of {shelf.unit} in {path}. For one, {mistaken[0]}.")
    return Download(parcels, ["/".join(file.parts) for file in files if file not in origins])


def keep_download(download: Download, shelf: Shelf, numbers: Iterator[int]) -> None:
    """A hand-in that is known keeps its place in the order, and only learns what its path now says."""
    mark = digest(*sorted(parcel.hand_in.id for parcel in download.parcels))
    # Of two that turn out to be one person's, the file saved last should count.
    for parcel in sorted(download.parcels, key=lambda parcel: max(f.modified for f in parcel.files.values())):
        new = parcel.hand_in
        old = shelf.hand_ins.get(new.id)
        one = old or replace(new, number=next(numbers), seen=datetime.now(UTC).isoformat())
        if old and old.is_partial:
            one = replace(
                new, number=old.number, seen=old.seen, names=old.names, scan_key=old.scan_key or new.scan_key
            )
        if not old or old.is_partial:
            for name, file in parcel.files.items():
                with suppress(Unreadable):
                    shelf.keep_file(one, name, file.read())
        if one.sender.system == FILE and one.sender != new.sender:
            one = replace(one, sender=new.sender, folder=new.folder, names={new.sender.name: one.number})
        learnt = replace(
            one,
            upload=max(one.upload, new.upload),
            is_late=one.is_late and new.is_late,
            sender_doubt=one.sender_doubt and new.sender_doubt,
            timestamps=sorted({*one.timestamps, *new.timestamps}),
            secret=new.secret or one.secret,
            # Only plain names need this, to tell apart two that came side by side.
            downloads=sorted({*one.downloads, mark}) if one.sender.system == FILE else [],
            names=one.names | {new.sender.name: one.names.get(new.sender.name) or next(numbers)},
        )
        if learnt != old:
            shelf.keep(learnt)


def _without_other_assignments(files: list[File], unit: str) -> list[File]:
    """nbgrader's tree holds every assignment: work for another is no submission to this one."""
    others, from_moodle = set(paths.units()) - {unit}, moodle_origins(files)
    return [file for file in files if file in from_moodle or not others & set(file.parts[1:-1])]


def _origins(
    files: list[File], path: Path, unit: str, is_known: Callable[[str], bool], users: Container[str]
) -> dict[File, Origin]:
    origins = moodle_origins(files)
    rest = [file for file in files if file not in origins]
    origins |= canvas_origins(
        rest, [file for file in rest if len(file.parts) > 1 or kinds.is_work(file)], users
    )
    plain = Layout(unit, is_known).origins([file for file in rest if file not in origins])
    # One student's own folder or zip may be all that is given.
    label = path.resolve().name.removesuffix(".zip")
    if not origins and is_known(label) and not any(is_known(one.sender.name) for one in plain.values()):
        return dict.fromkeys(files, Origin(Sender(FILE, label, label)))
    for file, origin in plain.items():
        name = origin.sender.name
        is_a_team = names_a_group(name) and name in file.parts[:-1]
        is_from_nbgrader = name != unit and (name, unit) in pairwise(file.parts)
        if personal_part(name, unit) or is_a_team or is_from_nbgrader:
            origins[file] = origin
        else:
            origins[file] = replace(origin, sender=replace(origin.sender, key=origin.sender.key + NAMELESS))
    return origins


def _parcel(
    files: list[File], origins: dict[File, Origin], origin: Origin, shelf: Shelf, master: Notebook
) -> tuple[Parcel, bool]:
    """Also says whether the sender handed in another unit."""
    own = [file for file in files if not kinds.is_receipt(file)] or files
    names = {file: _name_for(file) for file in own}
    content = digest(*sorted(name.partition(".")[0] for name in names.values()))
    sender = origin.sender
    # Two students may well send files of the same name, if that name is nobody's.
    if sender.key.endswith(NAMELESS):
        sender = replace(sender, key=sender.key + content[:6])
    receipts = {file.name: _first_line(file) for file in files if kinds.is_receipt(file)}
    one = HandIn(
        digest(sender.system, sender.key, content),
        sender,
        content=content,
        path=min("/".join(file.parts) for file in own),
        upload=origin.upload,
        is_late=origin.is_late,
        folder=origin.folder,
        sender_doubt=origin.doubt,
        timestamps=[receipts[kinds.TIMESTAMP]] if receipts.get(kinds.TIMESTAMP) else [],
        secret=receipts.get(kinds.SECRET, ""),
    )
    kept = {name: file for file, name in names.items()}
    known = _known(one, set(kept), shelf)
    if known and not known.is_partial:
        return Parcel(replace(one, id=known.id, notebook=known.notebook, is_exam=known.is_exam), kept), False

    choice = choose_notebook(own, {file: origins[file].upload for file in own}, shelf.unit, master)
    readable = [file for file in own if file not in choice.faults]
    scans = [file for file in readable if kinds.is_scan(file)]
    home = choice.file.parts[:-1] if choice.file else ()
    one = replace(
        one,
        id=known.id if known else one.id,
        notebook=names[choice.file] if choice.file else "",
        scans={"/".join(file.parts[-2:]): names[file] for file in scans},
        helpers={_path_from(home, file): names[file] for file in readable if kinds.is_for_code(file)},
        scan_key=" ".join(sorted({names[file] for file in scans})),
        problem="" if choice.file else choice.problem or f"No notebook, only {listed(own)}",
        is_damaged=not choice.file and bool(choice.faults),
        notes=choice.notes + ([f"Also handed in {listed(scans)}"] if scans and choice.file else []),
        doubts=choice.doubts,
        is_exam=choice.is_exam,
    )
    return Parcel(one, kept), any(isinstance(fault, OtherUnit) for fault in choice.faults.values())


def _known(new: HandIn, names: set[str], shelf: Shelf) -> HandIn | None:
    if new.id in shelf.hand_ins:
        return shelf.hand_ins[new.id]
    for old in shelf.hand_ins.values():
        is_theirs = (old.sender.system, old.sender.key) == (new.sender.system, new.sender.key)
        # With more files beside it, a folder that passed for a student may turn out to be a group.
        is_theirs |= old.sender.system == new.sender.system == FILE and old.path == new.path
        if is_theirs and (old.content == new.content or (old.is_partial and old.notebook in names)):
            return old
    return None


def _name_for(file: File) -> str:
    try:
        return kept_name(file.read(), ".ipynb" if kinds.is_notebook(file) else file.suffix)
    except Unreadable as fault:
        return digest(file.name, str(fault), str(file.size))


def _path_from(home: tuple[str, ...], file: File) -> str:
    return "/".join(file.parts[len(home) :]) if file.parts[: len(home)] == home else file.name


def _first_line(file: File) -> str:
    with suppress(Unreadable):
        return file.start(200).decode("utf-8-sig", errors="replace").partition("\n")[0].strip()
    return ""


def _inventory(files: list[File]) -> str:
    if not files:
        return "It holds no files."
    kinds = Counter(file.suffix or "with no extension" for file in files).most_common(5)
    examples = ", ".join("/".join(file.parts) for file in files[:3])
    return f"Its files are {', '.join(f'{count} {kind}' for kind, count in kinds)}, such as {examples}."
