"""Signs and scripts that mean the same wherever they stand."""

from collections.abc import Sequence

from course_kit.proofs.reading.tree import Group, Name, Node, Number, Product, Sum, product

MARKS = "*", "′", "⊤", "!", "+", "-", "⊥"
TRANSPOSES = "⊤", "T"
THE_LINE = "ℝ", "R"
PARITIES = {"even": 0, "odd": 1}
# A setting defines a notation for every vector under this name, as in □^{(j)}.
ANYTHING = "□"


def is_in_round_brackets(script: Node) -> bool:
    return isinstance(script, Group) and script.brackets == "()"


def two_indices(subs: Sequence[Node]) -> list[Node]:
    """Those of X_{ij}, V_{11} and β_{-1k}. Any other subscripts stay as they are."""
    match subs:
        case [Number(text)] if len(text) == 2:
            return [Number(digit) for digit in text]
        case [Product(items) | Group(items=items)] if len(items) == 2:
            return list(items)
        case [Sum(signs, (*terms, Product((*last_term, Name() as second))))]:
            return [Sum(signs, (*terms, product(tuple(last_term)))), second]
    return list(subs)
