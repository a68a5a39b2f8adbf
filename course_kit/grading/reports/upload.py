"""What the files for Moodle and for Canvas have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from course_kit.files import replacing
from course_kit.grading.records.marks import Row
from course_kit.grading.records.spreadsheet import write_csv
from course_kit.hashing import digest


@dataclass
class Upload:
    """With no `lines` or no `pages`, that file is not written, and `remarks` say why."""

    lines: list[list[str]] | None = None
    # By the name that the system wants.
    pages: dict[str, Row] | None = None
    remarks: list[str] = field(default_factory=list)


def write_upload(folder: Path, system: str, upload: Upload, stamps: Mapping[str, str]) -> list[Path]:
    """`stamps` change with each person's feedback page. Last week's file never stays where it might be uploaded."""
    table, archive = folder / f"{system}.csv", folder / f"{system}-feedback.zip"
    if upload.lines is None:
        table.unlink(missing_ok=True)
    else:
        write_csv(table, upload.lines)
    if upload.pages is None:
        archive.unlink(missing_ok=True)
    else:
        pages = {name: folder / "feedback" / f"{row.id}.html" for name, row in upload.pages.items()}
        _write_zip(
            archive, pages, digest(*pages, *(stamps[row.id] for row in upload.pages.values())).encode()
        )
    return [path for path in (table, archive) if path.exists()]


def some(rows: list[Row]) -> str:
    return shorten("; ".join(row.name for row in rows), 200)


def _write_zip(path: Path, pages: Mapping[str, Path], stamp: bytes) -> None:
    """The zip's comment says what it was made from, so that an idle run does not pack it again."""
    if path.exists() and path.read_bytes().endswith(stamp):
        return
    with replacing(path) as part, ZipFile(part, "w") as archive:
        for name, page in pages.items():
            member = ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, page.read_bytes(), ZIP_DEFLATED, compresslevel=1)
        archive.comment = stamp
