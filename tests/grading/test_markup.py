"""The course's formulas render offline, and nothing that a student types becomes markup."""

import ast
import re
from html.parser import HTMLParser

import pytest

from course_kit import paths
from course_kit.grading.reports import markup
from course_kit.grading.reports.answers import student_cells
from course_kit.grading.reports.maths import UNREAD_FORMULA
from course_kit.source.load import load_source, parsed


def texts_of(unit):
    """The worked solutions, hints, reasons and rubrics, and each string of a judge cell."""
    source = paths.source(unit)
    outline, bank = load_source(source)
    yield from bank.worked.values()
    yield from (hint for exercise in bank.exercises.values() for hint in exercise.hints)
    yield from (hint for question in bank.questions.values() for hint in question.hints)
    for key in bank.keys.values():
        yield from (getattr(key, "reasons", {}) | getattr(key, "false", {})).values()
        yield from (criterion for _, criterion in getattr(key, "criteria", ()))
    for tree in (parsed(cell, source) for cell in outline.tagged("judge")):
        formatted = [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
        pieces = {id(piece) for node in formatted for piece in ast.walk(node)}
        for node in formatted:
            yield "".join(piece.value if isinstance(piece, ast.Constant) else "1" for piece in node.values)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in pieces:
                yield node.value


def leftovers(page):
    """A formula that was not read, a command shown as it was typed, or a dollar sign outside code."""
    shown = re.sub(r"<code>.*?</code>", "", page, flags=re.DOTALL)
    return re.findall(rf"{UNREAD_FORMULA}.{{40}}|\\[a-zA-Z]+|\$.{{0,30}}|<mi>&amp;", shown)


@pytest.mark.parametrize("unit", paths.units())
def test_every_formula_of_a_bank_converts(unit):
    pages = [markup.markdown(text) for text in texts_of(unit) if "$" in text]
    assert any("<math" in page for page in pages)
    assert [fault for page in pages for fault in leftovers(page)] == []


def test_letters_keep_their_style_without_braces():
    assert re.findall("<mi>(.)</mi>", markup.markdown(r"$\mathbb R \mathcal A$")) == ["ℝ", "𝒜"]


def test_a_formula_that_cannot_be_read_is_shown_as_typed():
    assert r"\left( x &lt; 1" in markup.markdown(r"$\left( x < 1$")
    assert leftovers(markup.markdown(r"$\nosuchcommand$"))


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"$\text{<img src=x onerror=alert(1)>}$",
        r"$\text{&lt;script&gt;}$",
        r"$\href{javascript:alert(1)}{x} \style{color:red}{y}$",
        '$\\hspace{1" onclick="alert(1)}$',
        "[x](javascript:alert(1)) ![x](https://example.org/x.png)",
        '```"><script>\nx\n```',
    ],
)
def test_a_students_text_stays_text(text):
    seen = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: seen.update([tag, *dict(attributes)])
    attachments = {text: {text: text}}
    parser.feed(student_cells([{"cell_type": kind, "source": text} for kind in ("markdown", "code")]))
    assert "p" in seen or "code" in seen
    assert not seen & {"script", "img", "href", "style", "onerror", "onclick"}
    parser.feed(student_cells([{"cell_type": "markdown", "source": "", "attachments": attachments}]))
    assert not seen & {"script", "img", "style", "onerror", "onclick"}


@pytest.mark.parametrize(
    "text", [r"\(a^2\)", r"\[a^2\]", "\\begin{align}\na^2 &= 1 \\\\[2pt] &= 1\n\\end{align}"]
)
def test_other_ways_of_typing_maths_render(text):
    page = student_cells([{"cell_type": "markdown", "source": text}])
    assert "<msup>" in page and not leftovers(page)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a<br>b<sup>2</sup>", "a<br>b<sup>2</sup>"),
        ("if a<b and c>d", "if a&lt;b and c&gt;d"),
        ("<div style='position:fixed'>\n$x$\n</div>", "<div><br>\n<math"),
        (r"$\newcommand{\R}{\mathbb{R}}$ so $\R$", "ℝ"),
        ("![](data:image/png;base64,AAAA) then", 'base64,AAAA"></p><p>then'),
    ],
)
def test_a_proof_reads_as_it_did_in_the_notebook(typed, shown):
    assert shown in student_cells([{"cell_type": "markdown", "source": typed}])


def test_a_students_tags_cannot_close_ours_or_hold_a_relative_link():
    page = student_cells([{"cell_type": "markdown", "source": "</div></section><table><b>[x](/export)"}])
    assert "</div>" not in page and "</section>" not in page and "href" not in page
    assert page.count("<table>") == page.count("</table>") == 1


@pytest.mark.parametrize("trusted", [False, True])
def test_a_conjugate_covers_its_whole_argument_and_big_braces_are_braces(trusted):
    html = markup.markdown(r"$\overline{m(w)} \Big\{x\Big\}$", trusted)
    assert re.search(r'class="overline"><mrow><mi>m</mi>.*\)</mo></mrow></mrow>.*>\{<.*>\}<', html)


def test_a_proof_in_plain_text_keeps_its_lines_and_its_signs():
    page = markup.markdown("2*lambda*|b| + ||b||_1\n= sum_{j} b_j, *by convexity*")
    assert page == "<p>2*lambda*|b| + ||b||_1<br>\n= sum_{j} b_j, <em>by convexity</em></p>\n"
