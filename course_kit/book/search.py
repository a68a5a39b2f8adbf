"""An index of passages. Sphinx's knows only pages, and a page here is a whole chapter."""

import json
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

_PASSAGE = nodes.title | nodes.paragraph | nodes.literal_block | addnodes.desc_signature


class Index:
    def __init__(self) -> None:
        # By page: a section's headings, and the anchor and text of each of its passages.
        self._pages: dict[str, list[tuple[list[str], list[tuple[str, str]]]]] = {}

    def add(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        """Gives each passage an anchor."""
        sections: dict[tuple[str, ...], list[tuple[str, str]]] = {}
        for number, node in enumerate(doctree.findall(lambda node: isinstance(node, _PASSAGE))):
            assert isinstance(node, nodes.Element)
            if any(isinstance(above, addnodes.compact_paragraph) for above in (node, *_ancestors(node))):
                continue  # An entry of the contents.
            anchored = (
                node.parent if isinstance(node.parent, nodes.section) and node.parent[0] is node else node
            )
            anchored["ids"] = anchored["ids"] or [f"passage-{number}"]
            sections.setdefault(_headings(node), []).append((anchored["ids"][0], _text(node)))
        self._pages[page] = [(list(headings), passages) for headings, passages in sections.items()]

    def write(self, path: Path) -> None:
        """As a script, since a page on file:// may fetch nothing."""
        pages = json.dumps(self._pages, ensure_ascii=False, separators=(",", ":"))
        path.write_text(f"const PAGES = {pages};", encoding="utf-8")


def _ancestors(node: nodes.Element) -> list[nodes.Element]:
    return [*_ancestors(node.parent), node.parent] if node.parent else []


def _headings(node: nodes.Element) -> tuple[str, ...]:
    """Those of its page, and of its section or of the routine that it describes."""
    found = []
    for above in _ancestors(node):
        if isinstance(above, nodes.section):
            found.append(_text(above[0]))
        elif isinstance(above, addnodes.desc):
            found.append(above.next_node(addnodes.desc_signature)["fullname"])
    return (*found[:1], *found[1:][-1:])


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math | nodes.math_block):
        return rf"\({node.astext()}\)"
    if isinstance(node, nodes.raw | addnodes.only) or "viewcode-link" in getattr(node, "attributes", {}).get(
        "classes", ()
    ):
        return ""
    if isinstance(node, nodes.Text | nodes.literal_block | addnodes.desc_parameterlist):
        return node.astext()
    return "".join(map(_text, node.children))
