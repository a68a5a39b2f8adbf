"""The verdicts on a proof, and the notation of a question."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from course_kit.check.cards import AMBER, BLUE, GREEN, GREY, RED
from course_kit.english import counted
from course_kit.proofs.judging.findings import CounterExample, Definition, Relation, Report, Verdict
from course_kit.proofs.settings.setting import Setting
from course_kit.proofs.showing.tex import tex
from course_kit.proofs.showing.typeset import HtmlCard, mathematics, typeset


class _Look(NamedTuple):
    symbol: str
    colour: str
    words: str


# A tick would say more than the checker knows, and so would a green card.
_LOOKS = {
    Verdict.HOLDS: _Look(r"\bullet", GREEN, "no counter-example found"),
    Verdict.FALSE: _Look(r"\boldsymbol{\times}", RED, "false"),
    Verdict.CONDITIONAL: _Look("?", AMBER, "true only under a condition"),
    Verdict.UNCHECKED: _Look(r"\circ", GREY, "not checked"),
}
_TINTS = {Verdict.FALSE: RED, Verdict.CONDITIONAL: AMBER, Verdict.HOLDS: BLUE}
_CLAIM = {
    True: "Your lines reach the claim of the question.",
    False: "I did not find steps that lead to the claim of the question. I may have missed them.",
    None: "",
}
_CAVEAT = (
    "I only try each line on small examples. That cannot show that it follows, or that the proof is complete."
)
_INSET = (
    "background:var(--jp-layout-color0);border-radius:4px;padding:0.6em 0.9em;margin:0.6em 0;overflow-x:auto"
)
_TWO_COLUMNS = "display:grid;grid-template-columns:auto 1fr;gap:0.3em 1.5em"


def of_report(label: str, text: str, report: Report) -> HtmlCard:
    if report.refusal:
        words = f"This proof was not checked: {report.refusal}."
        return HtmlCard(f"<p>{escape(words)}</p>", words, GREY)
    noted = [relation for relation in report.relations if relation.verdict is not Verdict.HOLDS]
    numbers = {relation.sign: number for number, relation in enumerate(noted, 1)}
    marks = {one.sign: _mark(one.verdict, numbers.get(one.sign)) for one in report.relations}
    counts = Counter(relation.verdict for relation in report.relations)
    heading, claim = _heading(counts), _CLAIM[report.reaches_claim]
    legend = [f"{mathematics(_mark(v))} {_LOOKS[v].words} ({counts[v]})" for v in Verdict if counts[v]]
    advice = f'For the symbols that I know, run <code>check.notation("{escape(label)}")</code>.'
    parts = [
        f"<p><b>{heading}</b></p>",
        f'<div style="{_INSET};line-height:2">{typeset(text, report.formulas, marks)}</div>',
        f"<p><small>{' &ensp; '.join(legend)}</small></p>",
        *_notes(noted),
        _fold("How I read your notation", [*map(_definition, report.definitions)]),
        f"<p>{claim}</p>",
        f"<p><small>{_CAVEAT} {advice}</small></p>",
    ]
    lines = [heading, *map(_plain_line, report.relations), claim]
    colour = next((colour for verdict, colour in _TINTS.items() if counts[verdict]), GREY)
    return HtmlCard("".join(parts), "\n".join(filter(None, lines)), colour)


def _plain_line(relation: Relation) -> str:
    line = f"{_LOOKS[relation.verdict].words}: {relation.text}"
    return f"{line} ({relation.reason})" if relation.reason else line


def _heading(counts: Counter[Verdict]) -> str:
    total, false = counts.total(), counts[Verdict.FALSE]
    if false:
        return "One relation is false" if false == 1 else f"{false} relations are false"
    if total == counts[Verdict.UNCHECKED]:
        return "Nothing here could be checked" if total else "I found no relation to check"
    checked = total - counts[Verdict.UNCHECKED]
    return f"No false line found: {checked} of {counted(total, 'relation')} checked"


def _mark(verdict: Verdict, number: int | None = None) -> str:
    look = _LOOKS[verdict]
    note = rf"\,[{number}]" if number else ""
    return rf"\color[RGB]{{{look.colour}}}{{{look.symbol}{note}}}"


def _notes(noted: list[Relation]) -> Iterator[str]:
    """A slip often makes the next line false too, so only the first gets a counter-example."""
    first = next((relation for relation in noted if relation.verdict is Verdict.FALSE), None)
    unchecked = []
    for number, relation in enumerate(noted, 1):
        note = f"{mathematics(_mark(relation.verdict, number))} {_sentence(_said(relation))}"
        if relation.verdict is Verdict.UNCHECKED:
            unchecked.append(note)
        elif relation is first or relation.reason:
            yield f"<p>{note}</p>"
        if relation is first and relation.counter_example:
            yield _counter_example(relation.counter_example)
    yield _fold("Why some were not checked", unchecked, is_open=len(unchecked) <= 2)


def _said(relation: Relation) -> str:
    if relation.verdict is not Verdict.FALSE:
        return relation.reason
    return f"this is false: {relation.reason}" if relation.reason else "this is false"


def _sentence(words: str) -> str:
    return escape(f"{words[:1].upper() if words[:1].isascii() else words[:1]}{words[1:]}.")


def _counter_example(example: CounterExample) -> str:
    """The numbers and the two sides come first. Vectors and matrices wait in a fold."""
    values = [
        (len(value) < 12, f"{mathematics(tex(form))} = {_value(value)}") for form, value in example.symbols
    ]
    numbers = ", ".join(html for is_brief, html in values if is_brief)
    sides = " and ".join(
        f"the {name} side is {_value(value)}"
        for name, value in zip(("left", "right"), example.sides, strict=False)
    )
    rest = _fold("The rest of this example", [html for is_brief, html in values if not is_brief])
    opening = f"In an example with {numbers}" if numbers else "In one example"
    return f'<div style="margin-left:1.6em"><p>{opening}, {sides or "it fails"}.</p>{rest}</div>'


def _value(text: str) -> str:
    return f'<span style="display:inline-block;vertical-align:middle;white-space:pre">{escape(text)}</span>'


def _definition(definition: Definition) -> str:
    remark = f", {escape(definition.remark)}" if definition.remark else ""
    return mathematics(tex(definition.formula)) + remark


def _fold(title: str, items: list[str], is_open: bool = False) -> str:
    rows = "".join(f'<div style="margin:0.3em 0 0.3em 1.2em">{item}</div>' for item in items)
    opening = "<details open" if is_open else "<details"
    return (
        f'{opening} style="margin-bottom:0.6em"><summary>{title}</summary>{rows}</details>' if items else ""
    )


def of_notation(label: str, setting: Setting) -> HtmlCard:
    groups = {
        "The objects of the problem": [entry for entry in setting.entries.values() if not entry.is_generic],
        "Letters that stand for any value, until you define them": [
            e for e in setting.entries.values() if e.is_generic
        ],
    }
    html, text = [f"<p><b>What I know in {escape(label)}</b></p>"], [f"What I know in {label}"]
    for title, entries in ((title, entries) for title, entries in groups.items() if entries):
        cells = [f"<div>{mathematics(entry.tex)}</div><div>{escape(entry.note)}</div>" for entry in entries]
        html.append(f'<p>{title}</p><div style="{_INSET};{_TWO_COLUMNS}">{"".join(cells)}</div>')
        text += [title, *(f"  {entry.tex}: {entry.note}" for entry in entries)]
    if setting.assumptions:
        assumed = " and ".join(
            mathematics(tex(part)) for group in setting.assumptions for part in group.children()
        )
        html.append(f"<p>I assume {assumed} throughout.</p>")
    closing = "Define any other symbol before you use it, as in “Let r = Y - Xβ”."
    return HtmlCard("".join([*html, f"<p><small>{closing}</small></p>"]), "\n".join([*text, closing]))
