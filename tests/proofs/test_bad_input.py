"""Whatever is typed, the checker answers, answers the same, runs nothing, and keeps text as text."""

import json
import os
import re
import subprocess
import sys
from functools import cache
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_kit import proofs
from course_kit.check.bank import Question, load_bank
from course_kit.proofs import Verdict, check_proof, limits, proof_card
from course_kit.proofs.reading import vocabulary
from course_kit.word_set import word_set
from tests.proofs.checking import relations, verdicts

UNIT = "exam_2016"
SETTING = r"""
n = 5
p = 3
any j \in \{1, \dots, p\}
u : vector(p)
v : vector(p)
any t : real
X : matrix(n, p)
\varepsilon \sim N(0, I_n)
"""
QUESTION = Question("1", "", tuple(enumerate(SETTING.strip().splitlines(), 1)))
SOUP = [
    *vocabulary.CHARACTERS,
    *(f"\\{name} " for name in [*vocabulary.COMMANDS, *sorted(vocabulary.STACKS | vocabulary.TEXTS)]),
    *re.findall(r"\S+", r"$ $$ \[ \] \begin{cases} \end{cases} \mathbb \ <b> </div> ** ` ̂ ² ½ 💥"),
    *("\n", "\n\n", "   ", "\x00", "\ue000", " if ", " let ", " for ", " so ", " over ", " otherwise "),
]
COMMON = list("nptjuvX012 =≤+-^_(){}|,")
soups = st.lists(st.sampled_from(SOUP) | st.sampled_from(COMMON), max_size=25).map("".join)
bank = cache(load_bank)


@pytest.fixture(scope="module", autouse=True)
def read_each_source_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proofs, "load_bank", bank)
        yield


def worked_solutions():
    unit = bank(UNIT)
    return {
        name: unit.worked[name] for name, q in unit.questions.items() if q.setting and name in unit.worked
    }


class Page(HTMLParser):
    """What a browser makes of a card."""

    def __init__(self, card):
        super().__init__()
        self.tags, self.attributes, self.text, self.mathematics = set(), set(), "", ""
        self.is_mathematics = False
        self.feed(card._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}
        self.is_mathematics = "mathjax_process" in dict(attributes).get("class", "")

    def handle_endtag(self, tag):
        self.is_mathematics = False

    def handle_data(self, data):
        self.text += data
        self.mathematics += data if self.is_mathematics else ""

    @property
    def is_inert(self):
        own = word_set("div p b span small details summary br em strong code ul ol li h1 h2 h3 h4 h5 h6")
        return self.tags <= own and self.attributes <= {"class", "style", "open", "start"}


def assert_answered(question, text):
    page = Page(proof_card(question, text))
    assert page.is_inert
    assert "I only try each line" in page.text


@settings(max_examples=250)
@given(soups, soups, st.sampled_from(["{}{}", "{} = {}", "${} = {}$", "Let w = {}. Then w ≤ {}"]))
def test_token_soup_gets_a_card(left, right, form):
    assert_answered(QUESTION, form.format(left, right))


@settings(max_examples=20)
@given(st.data())
def test_a_mutilated_proof_gets_verdicts_and_a_card(data):
    name = data.draw(st.sampled_from(sorted(worked_solutions())))
    text = worked_solutions()[name]
    for _ in range(3):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(soups) + text[start + data.draw(st.integers(0, 30)) :]
    assert all(r.reason for r in check_proof(UNIT, name, text) if r.verdict is Verdict.UNCHECKED)
    assert_answered(bank(UNIT).question(name), text)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\\[" * 3_000, id="displays never closed"),
        pytest.param("<!--" * 140, id="comments never closed"),
        pytest.param("(" * 2_000 + "n" + ")" * 2_000 + " = 1", id="brackets"),
        pytest.param("n" + "\u0302" * 2_000 + " = 1", id="accents"),
        pytest.param("Let w = " + r"\frac n" * 198 + " n. Then w = 1", id="fractions without braces"),
        pytest.param("|n|‖n‖n" * 50 + "| = 1", id="bars"),
        pytest.param("w = sup t over ,", id="an empty range"),
    ],
)
def test_a_degenerate_text_gets_a_card(text):
    assert_answered(QUESTION, text)


@pytest.mark.parametrize(
    "form", ["{}", "n = {}", "${} = 1$", "Let w = {}. Then w = 1", "```python\n{}\n```", "{{{}}} = n"]
)
def test_python_is_never_run(form, tmp_path):
    witness = tmp_path / "witness"
    code = f"__import__('pathlib').Path({str(witness)!r}).touch()"
    assert_answered(QUESTION, form.format(code))
    assert not witness.exists()
    eval(code)
    assert witness.exists()


@pytest.mark.parametrize("form", ["{}", "n = {}", "${} = 1$", r"$n = \text{{{}}}$", "**{}**", "`{}`", "# {}"])
@pytest.mark.parametrize(
    "markup",
    ["<script>marker()</script>", '<img onerror="marker()">', "[marker](page)", "</div><hr id=marker>"],
)
def test_html_stays_text(form, markup):
    page = Page(proof_card(QUESTION, form.format(markup)))
    assert page.is_inert
    assert "marker" in page.text


@pytest.mark.parametrize("form", ["{} = 1", "${} = 1$", r"\[n = \text{{{}}}\]", r"$n \) \( {}$"])
@pytest.mark.parametrize("command", ["href", "require", "def", "newcommand", "style", "class", "unicode"])
def test_tex_that_acts_on_the_page_is_shown_and_not_typeset(form, command):
    page = Page(proof_card(QUESTION, form.format(rf"\{command}{{n}}{{p}}")))
    assert f"\\{command}" in page.text
    assert f"\\{command}" not in page.mathematics


def test_harmless_tex_is_typeset():
    assert r"\frac{n}{p}" in Page(proof_card(QUESTION, r"$\frac{n}{p} = 1$")).mathematics


PROOF = r"Let w = u + v. Then ‖w‖² = ‖u‖² + ‖v‖², and $E\|X^T\varepsilon\|^2 = tr(X^T X)$. So q + z ≤ 1."
IN_ANOTHER_PROCESS = """
import json, sys
from course_kit.check.bank import Question
from course_kit.proofs import proof_card
setting, text = json.load(sys.stdin)
print(json.dumps(proof_card(Question("1", "", tuple(map(tuple, setting))), text).html))
"""


def test_earlier_texts_change_nothing():
    first = proof_card(QUESTION, PROOF)
    assert {"holds", "false", "unchecked"} <= set(verdicts(SETTING, PROOF))
    for other in "Let u = 2v. Let n = 9. Then u = v.", "Suppose t > 0. Let w = 0, q = 1.", "E(ε_1^4) = 3":
        proof_card(QUESTION, other)
    assert proof_card(QUESTION, PROOF) == first


def test_another_process_gives_the_same_card():
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    printed = subprocess.check_output(
        [sys.executable, "-c", IN_ANOTHER_PROCESS],
        input=json.dumps([QUESTION.setting, PROOF]),
        text=True,
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": seed},
    )
    assert json.loads(printed) == proof_card(QUESTION, PROOF).html


def test_a_proof_past_the_longest_is_refused():
    longest = "n + p = 8".ljust(limits.LONGEST_PROOF)
    assert verdicts(SETTING, longest) == ["holds"]
    assert "it has over 20,000 characters" in proof_card(QUESTION, longest + " ").text


def ones(count):
    return f"{' + '.join('1' * count)} = {count}"


def nested(depth):
    return f"{'(' * depth}n{')' * depth} + 1 = 6"


def fractions(depth):
    return "$" + r"\frac 1 " * depth + "1 = 1$"


def terms(count):
    return rf"$\sum_{{i=1}}^{{{count}}} i = {count * (count + 1) // 2}$"


def definitions(count):
    """Each function calls the one before it, deep within a formula."""
    names = "fghkmqrswz"[: count + 1]
    steps = [f"Let {outer}(t) := 1 + (0 + (0 + (0 + {inner}(t))))." for inner, outer in pairwise(names)]
    return f"Let f(t) := t. {' '.join(steps)} Then 0 + {names[-1]}(0) = {count}."


@pytest.mark.parametrize(
    ("text", "within", "past", "reason"),
    [
        (ones, 200, 201, "over 400 symbols"),
        (nested, 12, 13, "nested over 12 deep"),
        (fractions, 12, 13, "nested over 12 deep"),
        (terms, 200, 201, "over 200 terms"),
        (definitions, 2, 9, "nested too deep"),
    ],
)
def test_each_limit_gives_its_reason(text, within, past, reason):
    assert verdicts(SETTING, text(within)) == ["holds"]
    [relation] = relations(SETTING, text(past))
    assert relation.verdict is Verdict.UNCHECKED
    assert reason in relation.reason


def costly(size):
    products = " + ".join(f"(a t + {shift} b)^2" for shift in range(30))
    return rf"$\sum_{{a=1}}^{{{size}}} \sum_{{b=1}}^{{{size}}} ({products}) \ge 0$. "


def test_a_costly_relation_is_left_and_the_next_is_checked(monkeypatch):
    text = costly(10) + "So n + p = 8."
    assert verdicts(SETTING, text) == ["holds", "holds"]
    monkeypatch.setattr(limits, "WORK_OF_A_RELATION", 50 * limits.WORK_OF_A_VISIT)
    first, second = relations(SETTING, text)
    assert (first.verdict, second.verdict) == ("unchecked", "holds")
    assert "too long to compute" in first.reason


def test_the_rest_of_a_costly_proof_is_left():
    first, *_, last = relations(SETTING, "".join(map(costly, range(100, 125))) + "So n + p = 8.")
    assert (first.verdict, last.verdict) == ("holds", "unchecked")
    assert "too long to compute" in last.reason


def test_a_proof_with_too_many_relations_is_refused():
    most = "n + p = 8.\n" * limits.MOST_RELATIONS
    assert len(verdicts(SETTING, most)) == limits.MOST_RELATIONS
    assert "it has over 150 relations" in proof_card(QUESTION, most + "n + p = 8").text


def test_a_tower_of_sums_is_left_unchecked():
    assert verdicts(SETTING, "$" + r"\sum_{a=1}^1 " * 34 + "n = n$") == ["unchecked"]
