"""Numbers in a drill's text. All but `table` give LaTeX, to stand between dollar signs."""

from collections.abc import Iterable, Mapping
from typing import Any


def num(value: float) -> str:
    """
    >>> num(0.1 + 0.2), num(-0.0), num(12.0)
    ('0.3', '0', '12')
    """
    return f"{round(float(value), 9) + 0.0:.10g}"


def factor(value: float) -> str:
    """A number that follows a sign."""
    return f"({num(value)})" if value < 0 else num(value)


def vector(values: Iterable[float]) -> str:
    return "(" + r",\ ".join(map(num, values)) + ")"


def total(values: Iterable[float]) -> str:
    """
    >>> total([4, -1, 2])
    '4 - 1 + 2 = 5'
    """
    terms = list(values)
    written = " + ".join(map(num, terms)).replace("+ -", "- ")
    return f"{written} = {num(sum(terms))}" if len(terms) > 1 else num(sum(terms))


def matrix(rows: Iterable[Iterable[float]]) -> str:
    return r"\begin{pmatrix}" + r" \\ ".join(" & ".join(map(num, row)) for row in rows) + r"\end{pmatrix}"


def label_set(labels: Iterable[int]) -> str:
    listed = ", ".join(map(str, sorted(labels)))
    return rf"\lbrace {listed}\rbrace" if listed else r"\varnothing"


def table(rows: Mapping[str, Iterable[Any]]) -> str:
    """A Markdown paragraph with one row for each heading. Entries are numbers or text."""
    cells = [
        [heading, *(entry if isinstance(entry, str) else f"${num(entry)}$" for entry in row)]
        for heading, row in rows.items()
    ]
    cells.insert(1, [":--", *[":-:"] * (len(cells[0]) - 1)])
    return "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in cells) + "\n\n"
