"""The marking page's templates, beside those of the reports, whose filters and style they share."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from course_kit.grading.reports.markup import as_typed
from course_kit.grading.reports.pages import templates_in

_PAGE = Path(__file__).with_name("page")


def _relation(text: str) -> Markup:
    """One that was typed as plain text would lose its spaces as a formula."""
    return as_typed(f"$${text.strip('$ ')}$$" if re.search(r"[\\{]", text) else text)


_TEMPLATES = templates_in(_PAGE, relation=_relation)


def render(template: str, **facts: object) -> str:
    return _TEMPLATES.get_template(template).render(facts).strip()


def marking_page(packet: object = None) -> bytes:
    """With a `packet` of answers it is an assistant's, and needs no server. It lets no script run but its own."""
    names = "common", "outbox", "marks", "showing", "turning", "keys", "assistant" if packet else "instructor"
    script = "\n".join((_PAGE / f"{name}.js").read_text(encoding="utf-8") for name in names)
    return render(
        "marking.html",
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        packet=packet and Markup(json.dumps(packet, ensure_ascii=False).replace("<", r"\u003c")),
    ).encode(errors="replace")
