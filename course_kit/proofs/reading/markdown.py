"""Where the dollars are, and what in the rest of a text is only layout or a reference."""

import re

# From the opening delimiter, the formula's start and end, to the end of the closing delimiter.
Span = tuple[int, int, int, int]

_NO_BLANK_LINE = r"(?:\\.|[^$\\\n]|\n(?![ \t]*\n))"
_FORMULA = re.compile(
    r"\\\$|\$\$((?:[^$]|\$(?!\$))+)\$\$"
    # The search stops at the next opening, or a text of openings alone would take a time quadratic in its length.
    r"|(?<!\\)\\\[((?:\\[^\[$]|[^$\\])+?)\\\]|(?<!\\)\\\(((?:\\[^($]|[^$\\])+?)\\\)"
    rf"|(\\begin\{{(?:align|equation|gather|eqnarray|multline)[^$]+?\\end\{{(?:align|equation|gather|eqnarray|multline)\w*\*?\}})"
    rf"|\$({_NO_BLANK_LINE}+)\$",
    re.DOTALL,
)
_QUESTION = r"(?:[PEQ]\d ?)?\d{1,2}"
_PART = r"(?:\([a-h]\)(?:\([iv]+\))?|\.?[a-h](?![\w(^]))"
_LAYOUT = re.compile(
    "|".join(
        [
            # Comments, pictures, HTML and backticks.
            r"<!--(?:(?!<!--).)*?-->|!\[[^\]\n]*\]\([^)\n]*\)|</?(?:br|details|summary|p|div)\b[^<>\n]*>|`+",
            # Headings, quotations, bullets and the numbers of a list.
            r"^[ \t]*(?:#+ |> (?=[^\W\d]{2}|\$)|[*•] |\(?(?:\d{1,2}|[a-h]|[iv]+)\) |\d{1,2}\. )",
            # The dash of "- x > 0: …", and [2a] at the end of a line.
            r"^- (?=[^\n:=]{1,12}[=<>≤≥∈∉][^\n:]{1,16}:)|(?<= )\[(?:[qQ]?\d{1,2}[a-h]?|\d\([a-h]\))\](?= *$)",
            # A dash before a word, and a rule.
            r"^[ \t]*- (?=[^\W\d_]{2,}[ ,:'] ?[^\s=+<>-]|\$|\*)|^[ \t]*[-=*]{3,}[ \t]*$",
            # A tag such as (*) or (1), at the end of a line, or a reference to one.
            r"(?<=\s)\((?:\*+|★+|[IV]{2,3})\)|(?<=  )\((?:\d\w?|I)\)[ \t.]*$",
            # A reason in brackets: (Q2), (3b), (KKT).
            r"(?<=[^=+*/<>≤≥-] )\((?:[qQ]\.? ?\d\S*|\d{1,2}\.?[a-h]|[A-Z]{2,3}|C-S)\)(?=[ \t]*(?:[.,:]|$|[a-z]{2}))",
            # One without brackets: C-S, P1 2(a), Q3b.
            r"(?<= )C[-.]?S\b\.?(?= *$| [a-z]{2}|[,:)])",
            r"\b[PEQ]\d \d\S*|\b[Qq]\.?\d(?:\.?[a-h]|\([a-h]\))?(?![\w^]| ?[=+*/-])",
            # As in "2a + 2b gives".
            r"(?:^|(?<=[a-z+] ))\d[a-h](?: \+ \d[a-h])?(?= ?:| [a-zé]{3})",
        ]
    ),
    re.MULTILINE | re.DOTALL,
)
# As in "2(a)", "question 3" and "by (ii)". A group holds the reference, where a word before it is kept.
_REFERENCE = re.compile(
    rf"(?<![\w^_)/*+=<>-])(?<![=+*/<>≤≥-] ){_QUESTION}\([a-h]\)(?:\([iv]+\))?"
    rf"|(?i:(?:questions?|step|étape|case|cas|part|partie|exercise|exercice|property|propriété|axiom|axiome) )"
    rf"(\({_QUESTION}\)|{_QUESTION}{_PART}?)"
    rf"|(?i:\b(?:by|from|using|use|in|par|après|dans|de|du|with|avec|and|et|of) )"
    rf"(\((?:{_QUESTION}[a-h]?|[a-h]|[IV]+|[iv]+)\)|{_QUESTION}{_PART}|\d(?=[,:)]| (?:we|on|and|et)\b))"
    r"(?! ?[=<>≤≥^_+*/-])"
)
_EMPHASIS = re.compile(r"(?<![^\s(])(\*\*|\*(?=[^\W\d]{2}|\$))(?=\S)([^\n]{1,200}?)(?<=\S)\1(?![\w(])")
_ABBREVIATION = re.compile(
    r"\b(?:b\.o\.n|o\.n\.b|i\.e|e\.g|i\.i\.d|a\.s|a\.e|p\.s|p\.p|s\.t|t\.q|c\.-?à\.?-?d|w\.r\.t|resp|cf)\b\.?|(?<= )w/(?= )"
)


def formula_spans(text: str) -> list[Span]:
    found = (match for match in _FORMULA.finditer(text) if match.lastindex)
    return [(match.start(), *match.span(match.lastindex or 0), match.end()) for match in found]


def without_markup(text: str, spans: list[Span]) -> str:
    """Of the same length, so that places in it are places in `text`."""
    prose = _with_formulas(text, spans, "$" * len(text))
    prose = _EMPHASIS.sub(lambda match: " " * len(match[1]) + match[2] + _blank(match[1]), prose)
    prose = _LAYOUT.sub(lambda match: _blank(match[0]), prose)
    prose = _REFERENCE.sub(_without_reference, prose)
    prose = _ABBREVIATION.sub(_as_one_word, prose)
    return _with_formulas(prose, spans, text)


def _with_formulas(text: str, spans: list[Span], source: str) -> str:
    characters = list(text)
    for opening, _, _, closing in spans:
        characters[opening:closing] = source[opening:closing]
    return "".join(characters)


def _blank(found: str) -> str:
    """A dash parts the formulas on either side."""
    return "—".ljust(len(found)) if found.strip("`") else " " * len(found)


def _as_one_word(abbreviation: re.Match[str]) -> str:
    return re.sub(r"\W", "", abbreviation[0].replace("w/", "at")).ljust(len(abbreviation[0]))


def _without_reference(match: re.Match[str]) -> str:
    kept = match.start(match.lastindex) - match.start() if match.lastindex else 0
    return match[0][:kept] + _blank(match[0][kept:])
