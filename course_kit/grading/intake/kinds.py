"""What each file that was handed in is for."""

import re
from contextlib import suppress

from course_kit.grading.intake.archive import File
from course_kit.notebook.parse import Unreadable

# nbgrader's exchange adds these to what the student sent.
TIMESTAMP, SECRET = "timestamp.txt", "submission_secret.txt"

_MEANT_AS_WORK = re.compile(r"\.(zip|pdf|html?|py|docx?|odt|rar|7z|gz|tar)")
DOCUMENT = re.compile(r"\.(pdf|jpe?g|png|hei[cf]|webp|tiff?|docx?|odt|tex)")
_FOR_CODE = re.compile(r"\.(py|csv|tsv|dat|npy|npz|json|pkl|xlsx|gz)")
_BY_PRODUCT = re.compile(r"\.(aux|log|out|toc|pyc|toml|ya?ml)")


def is_notebook(file: File) -> bool:
    if ".ipynb" in file.name.lower():
        return True
    with suppress(Unreadable):
        if file.suffix in ("", ".json", ".txt") and not is_receipt(file):
            return bool(re.match(rb'\W*\{\s*"(cells|metadata|nbformat)"', file.start(200)))
    return False


def is_work(file: File) -> bool:
    """Whether someone could have sent this file alone."""
    return bool(_MEANT_AS_WORK.fullmatch(file.suffix)) or is_notebook(file)


def is_a_document(file: File) -> bool:
    """One that is likely to be a proof, so that it must not be left aside."""
    return bool(DOCUMENT.fullmatch(file.suffix))


def is_receipt(file: File) -> bool:
    return file.name in (TIMESTAMP, SECRET)


def is_for_code(file: File) -> bool:
    """A module or data that an answer may read."""
    return (bool(_FOR_CODE.fullmatch(file.suffix)) or file.suffix == ".txt") and not is_notebook(file)


def is_scan(file: File) -> bool:
    """Whatever is not known to be something else may hold a proof, and is shown to the marker."""
    if _FOR_CODE.fullmatch(file.suffix) or _BY_PRODUCT.fullmatch(file.suffix) or is_notebook(file):
        return False
    # Moodle makes a page for the text box, even when nothing was typed in it.
    with suppress(Unreadable):
        if file.suffix == ".html" and file.size < 1000:
            return bool(re.sub(rb"<(?!img)[^>]*>|&nbsp;|\s", b"", file.read()))
    return True
