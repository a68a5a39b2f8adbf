"""Cut a text into tokens. Between dollars it is mathematics; elsewhere, whatever does not look like a word is."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from course_kit.proofs.reading import vocabulary as known
from course_kit.proofs.reading.markdown import formula_spans, without_markup
from course_kit.proofs.reading.spelling import spell
from course_kit.proofs.reading.vocabulary import CHARACTERS, COMMANDS, Kind, Sign
from course_kit.word_set import word_set


@dataclass(frozen=True)
class Token:
    kind: Kind
    value: str
    start: int
    end: int
    # The number of the stretch between dollars that holds it, or 0.
    tex: int = 0
    spaced: bool = False
    is_command: bool = False


_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱʲᵏᵖᶜ", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₕᵢⱼₖₗₘₙₚₛₜₓᵤᵦ"
_ARGUMENT = r"\s*(?:\{(?P<braced>[^{}]*(?:\{[^{}]*\}[^{}]*)*)\}|(?P<bare>\\[A-Za-z]+|[^\s\\]))"
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿœ"
_TOKEN = re.compile(
    "|".join(
        [
            r"(?P<paragraph>\n(?:[ \t]*\n)+)",
            r"(?P<line>\n)",
            r"(?P<gap>(?<=\S)(?: {3,}|\t+)(?=\S))",
            r"(?P<space>\s|\\\s)",
            r"(?P<side>\\(?:left|right))\s*\.",
            r"\\(?P<edge>begin|end)\{(?P<environment>[A-Za-z]+)\*?\}(?:\{[lcr|]+\})?",
            r"(?P<row>\\\\(?:\[[\d.]+\w\w\])?)",
            r"\\(?P<command>[A-Za-z]+|.)(?:(?<=operatorname)\*)?",
            r"(?P<number>(?<=[≈=] )0,\d+|\d+(?:(?:\.|\{,\})\d+)?)",
            rf"(?P<letters>[{_LETTER}]+)",
            rf"(?P<raised>[{_RAISED}]+)",
            rf"(?P<lowered>[{_LOWERED}]+)",
            "(?P<sign>" + "|".join(map(re.escape, sorted(CHARACTERS, key=len, reverse=True))) + "|.)",
        ]
    ),
    re.DOTALL,
)
_NEXT_ARGUMENT = re.compile(_ARGUMENT)
_COMBINING = {"\u0305": known.BAR, **{accent: accent for accent in known.ACCENTS}}
_FRACTIONS = {"½": "12", "¼": "14", "¾": "34", "⅓": "13"}
# As in "let's", "il n'y a" and "a-t-on".
_ENDS_OF_WORDS = word_set("s a y t")
_LEFT_TO_HABITS = known.STACKS | known.BRACES | {"not"}


def tokens(text: str, words: frozenset[str], all_tex: bool = False) -> list[Token]:
    """`words` are the names of several letters that the problem uses, such as RSS."""
    spans = [(0, 0, len(text), len(text))] if all_tex else formula_spans(text)
    text, found, place = text if all_tex else without_markup(text, spans), list[Token](), 0
    for number, (opening, start, end, closing) in enumerate(spans, 1):
        _Scanner(text, words, found, 0).scan(place, opening)
        _Scanner(text, words, found, number).scan(start, end)
        place = closing
    _Scanner(text, words, found, 0).scan(place, len(text))
    return found


class _Scanner:
    def __init__(self, text: str, words: frozenset[str], found: list[Token], tex: int) -> None:
        self.text, self.words, self.found, self.tex = text, words, found, tex
        self.spaced, self.is_within_word, self.place, self.end = True, False, 0, 0

    def scan(self, start: int, end: int) -> None:
        self.place, self.end = start, end
        while match := _TOKEN.match(self.text, self.place, end):
            self.place = match.end()
            signs = list(self._signs(match))
            for kind, value in signs:
                facts = self.tex, self.spaced, bool(match["command"])
                self.found.append(Token(kind, value, match.start(), self.place, *facts))
                self.spaced = False
            is_blank = not signs and not (match["command"] or "").isalpha()
            self.spaced = self.spaced or is_blank or match[0].isspace()

    def _signs(self, match: re.Match[str]) -> Iterator[Sign]:
        if match["paragraph"] or match["line"]:
            if not self.tex:
                yield (Kind.PARAGRAPH if match["paragraph"] else Kind.LINE), ""
        elif match["gap"] and not self.tex:
            yield Kind.GAP, ""
        elif match["row"]:
            yield Kind.LINE, "\\\\"
        elif match["edge"]:
            table = known.TABLES.get(match["environment"])
            yield (Kind.OPEN if match["edge"] == "begin" else Kind.CLOSE, table) if table else (Kind.LINE, "")
        elif match["command"]:
            yield from self._command(match["command"])
        elif match["number"]:
            yield Kind.NUMBER, re.sub(r"\{?,\}?", ".", match["number"])
        elif match["letters"]:
            yield from self._letters(match)
        elif small := match["raised"] or match["lowered"]:
            yield (Kind.SUP, "^") if match["raised"] else (Kind.SUB, "_")
            yield from self._grouped(unicodedata.normalize("NFKC", small))
        elif match["sign"]:
            yield from self._character(match["sign"])

    def _letters(self, match: re.Match[str]) -> list[Sign]:
        ends_word = self.is_within_word and (len(match[0]) > 1 or match[0] in _ENDS_OF_WORDS)
        self.is_within_word = False
        if ends_word:
            return [(Kind.WORD, match[0].lower())]
        previous_word = self.found[-1].value if self._follows_word() else ""
        return spell(self.text, match.start(), match.end(), self.words, bool(self.tex), previous_word)

    def _follows_word(self) -> bool:
        return bool(self.found) and self.found[-1].kind is Kind.WORD

    def _character(self, typed: str) -> Iterator[Sign]:
        ahead = self.text[self.place : self.place + 3]
        if typed == "~" and self.tex and not ahead.strip().startswith("N"):
            return  # TeX's space, unless a Gaussian law follows.
        is_apostrophe_or_hyphen = typed in ("'", "’") or (typed in ("-", "–") and ahead[:1].isalpha())
        if is_apostrophe_or_hyphen and self._follows_word() and not self.spaced and not self.tex:
            self.is_within_word = ahead[:1].isalpha()
        elif typed in CHARACTERS:
            yield CHARACTERS[typed]
        elif typed in _COMBINING:
            yield Kind.MARK, _COMBINING[typed]
        elif typed in _FRACTIONS:
            yield from [(Kind.FRAC, "frac"), *((Kind.NUMBER, digit) for digit in _FRACTIONS[typed])]
        elif typed.isalpha():
            letter, *accents = list(unicodedata.normalize("NFKD", typed))
            curly = known.CURLY if "SCRIPT CAPITAL" in unicodedata.name(typed, "") else ""
            yield Kind.NAME, letter + curly
            yield from ((Kind.MARK, _COMBINING.get(accent, accent)) for accent in accents)
        else:
            yield Kind.UNKNOWN, typed

    def _command(self, name: str) -> Iterator[Sign]:
        if name in known.ASIDES:
            self._argument()
        elif name in known.FONTS:
            yield from self._in_font(name, self._argument())
        elif name in known.TEXTS:
            yield from self._as_text(name)
        elif name in _LEFT_TO_HABITS:
            yield Kind.UNKNOWN, name
        elif name in ("xrightarrow", "xlongrightarrow"):
            if self.text.startswith("[", self.place):
                self.place = max(self.text.find("]", self.place, self.end) + 1, self.place)
            self._argument()
            yield Kind.REL, "→"
        elif name in COMMANDS:
            yield COMMANDS[name]
        elif name in self.words:
            yield Kind.NAME, name
        elif name in known.BLACKBOARD:
            yield known.BLACKBOARD[name]
        elif name not in known.LOOKS:
            yield Kind.UNKNOWN, f"\\{name}"

    def _argument(self) -> str:
        if not (match := _NEXT_ARGUMENT.match(self.text, self.place, self.end)):
            return ""
        self.place = match.end()
        return (match["bare"] or match["braced"]).strip()

    def _in_font(self, font: str, letter: str) -> Iterator[Sign]:
        if font in ("mathcal", "mathscr") and len(letter) == 1:
            yield Kind.NAME, letter + known.CURLY
        elif letter in known.BLACKBOARD and (font != "mathbf" or letter in ("1", "E", "P")):
            yield known.BLACKBOARD[letter]
        else:
            yield from self._grouped(letter)

    def _as_text(self, command: str) -> Iterator[Sign]:
        typed = self._argument()
        word = re.sub(r"\\[,;!]|\s", "", typed)
        is_label = any(token.kind in (Kind.SUB, Kind.SUP) for token in self.found[-2:])
        is_called = self.text.startswith(("(", "\\left("), self.place)
        is_name = is_called or command.startswith(("math", "operator"))
        if word in known.SPELLED and (is_name or typed == word):
            yield known.SPELLED[word]
        elif word.isalpha() and (word in self.words or is_label or (is_name and " " not in typed)):
            yield Kind.NAME, word
        else:
            # Only whole formulas within the words are of use, and none of them is worth the risk of a misreading.
            plain = re.sub(r"\$[^$]*\$|\([^()]*\)", " … ", typed)
            yield Kind.WORD, "…"
            for piece in re.findall(r"[^\W\d_]+|[,;]", plain):
                yield (Kind.COMMA, ",") if piece in (",", ";") else (Kind.WORD, piece.lower())

    def _grouped(self, typed: str) -> Iterator[Sign]:
        inner: list[Token] = []
        _Scanner(typed, self.words, inner, 1).scan(0, len(typed))
        signs = [(token.kind, token.value) for token in inner]
        yield from signs if len(signs) == 1 else [(Kind.OPEN, "{"), *signs, (Kind.CLOSE, "}")]
