"""The student's text as HTML, with a mark over each relation. Nothing that they typed becomes markup."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape

from markdown_it import MarkdownIt

from course_kit.check.cards import BLUE, card_style
from course_kit.proofs.reading import vocabulary as known
from course_kit.proofs.reading.markdown import formula_spans
from course_kit.proofs.reading.sentences import Formula
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.showing.tex import sign, tex
from course_kit.word_set import word_set

# MathJax has commands that make links, load code or change the page, so only known ones reach it.
_HARMLESS = {
    *known.COMMANDS,
    *known.LOOKS,
    *known.ASIDES,
    *known.FONTS,
    *known.TEXTS,
    *word_set("begin end underbrace overbrace overset underset stackrel not xrightarrow"),
    *word_set("mathopen mathclose mathfrak"),
}
_HOLE = "\ue000{}\ue001"
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "heading", "list", "newline", "backticks"]
)


@dataclass(frozen=True)
class HtmlCard:
    """MathJax reads only what `mathematics` has marked in it."""

    html: str
    text: str
    colour: str = BLUE

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        classes = "hdstats-card hdstats-proof mathjax_ignore tex2jax_ignore"
        style = f"{card_style(self.colour)};max-width:min(60em,100%)"
        return f'<div class="{classes}" style="{style}">{self.html}</div>'


def mathematics(source: str, is_display: bool = False) -> str:
    opening, closing = (r"\[", r"\]") if is_display else (r"\(", r"\)")
    return f'<span class="mathjax_process tex2jax_process">{opening}{escape(source)}{closing}</span>'


def typeset(text: str, formulas: list[Formula], marks: Mapping[Token, str]) -> str:
    """`marks` are in LaTeX."""
    pieces = sorted([*_between_dollars(text, marks), *_in_plain_text(text, formulas, marks)])
    prose, filled, place = [], list[str](), 0
    for start, end, html in pieces:
        if start >= place:
            prose += [re.sub("[\ue000\ue001]", "", text[place:start]), _HOLE.format(len(filled))]
            filled.append(html)
            place = end
    page = _MARKDOWN.render("".join(prose) + re.sub("[\ue000\ue001]", "", text[place:]))
    page = re.sub(_HOLE.format(r"(\d+)"), lambda hole: filled[int(hole[1])], page)
    # A display ends its own line.
    return re.sub(r"<br />\s*(?=<span[^>]*>\\\[)|(?<=\\\]</span>)<br />", "", page)


def _marked(typed: str, mark: str | None) -> str:
    return rf"\mathrel{{\overset{{{mark}}}{{{typed}}}}}" if mark else typed


def _between_dollars(text: str, marks: Mapping[Token, str]) -> Iterator[tuple[int, int, str]]:
    for opening, start, end, closing in formula_spans(text):
        source = text[start:end]
        if set(re.findall(r"\\([A-Za-z]+)", source)) - _HARMLESS or re.search(
            r"\\[()\]]|(?<!\\)\\\[", source
        ):
            yield opening, closing, f"<code>{escape(text[opening:closing])}</code>"
            continue
        for token in sorted(
            (token for token in marks if start <= token.start < end), key=lambda token: -token.start
        ):
            marked = _marked(text[token.start : token.end], marks[token])
            source = source[: token.start - start] + marked + source[token.end - start :]
        yield opening, closing, mathematics(source, not re.match(r"\$[^$]|\\\(", text[opening:closing]))


def _in_plain_text(
    text: str, formulas: list[Formula], marks: Mapping[Token, str]
) -> Iterator[tuple[int, int, str]]:
    by_place = {token.start: mark for token, mark in marks.items()}
    for formula in formulas:
        for token in (token for token in formula.signs if not token.tex):
            yield (
                token.start,
                token.end,
                mathematics("{}" + _marked(sign(token.value), by_place.get(token.start)) + "{}"),
            )
        for side in (
            side for side in formula.sides if side.tokens and not any(token.tex for token in side.tokens)
        ):
            start, end = min(token.start for token in side.tokens), max(token.end for token in side.tokens)
            if side.is_readable and formula.signs:
                yield start, end, mathematics(tex(side.tree))
            else:
                yield start, end, escape(text[start:end])
