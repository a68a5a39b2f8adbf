"""What is written out member by member: pairs, (a_1, …, a_n), (a_j)_j, matrices and cases."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from course_kit.proofs.evaluating import algebra
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.ranges import read_range, usual_values
from course_kit.proofs.evaluating.reach import Items
from course_kit.proofs.evaluating.values import (
    Array,
    Interval,
    Listed,
    Value,
    condition,
    coordinates,
    is_condition,
    is_number,
    is_zero,
    number,
    numeric,
    real,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import general_term
from course_kit.proofs.reading.tree import Group, Name, Node, Number, Sum, factors, head


def listed(env: Env, node: Group) -> Value:
    """Several conditions, a finite set, an interval, a row, or blocks."""
    values = [env.value(item) for item in node.items]
    if all(map(is_condition, values)):
        return reduce(np.logical_and, map(condition, values))
    if node.brackets == "{}":
        return Listed(tuple(map(scalar, values)))
    if not all(map(is_number, values)):
        if env.choose(("blocks side by side", node)) == 0:
            return _stacked(env, [numeric(value) for value in values])
    elif len(values) == 2 and (node.brackets != "()" or env.decide(("interval", node), "∞" in node.names)):
        low, high = (real(scalar(value)) for value in values)
        return Interval(low, high, node.brackets == "⟦⟧", node.brackets.replace("⟦⟧", "[]"))
    return algebra.side_by_side([numeric(value) for value in values])


def with_dots(env: Env, node: Group) -> Value:
    """As in {1, …, p} and (μ_1, …, μ_p)."""
    items = factors(node.items[0]) if len(node.items) == 1 else node.items
    first, last, between = items[0], items[-1], [str(item) for item in items[1:-1]]
    if isinstance(first, Number | Sum) or node.brackets == "⟦⟧":
        return Interval(scalar(env.value(first)), scalar(env.value(last)), is_whole=True)
    if (vector := _with_one_entry_moved(env, items)) is not None:
        return vector
    # A second term may come before the dots, as in (a_1, a_2, …, a_n).
    if "…" not in between[:2] or between.index("…") != len(between) - 1:
        raise Unchecked("its dots leave terms out")
    term, limits = general_term(first, last)
    entries = family(env, term, [limits])
    return algebra.transpose(entries) if shape(entries)[1] == 1 else entries


def _with_one_entry_moved(env: Env, items: Items) -> Array | None:
    """As in (Z_1, …, t, …, Z_n), where t takes the place of coordinate i."""
    moved = [item for item in items[1:-1] if isinstance(item, Name) and item.text != "…"]
    if len(moved) != 1 or head(items[0]) != head(items[-1]) or not env.scope.is_index("i"):
        return None
    vector = numeric(env.value(Name(head(items[0]))))
    if is_number(vector):
        return None
    is_moved = coordinates(shape(vector)[0]) == env.value(Name("i"))
    return np.where(is_moved, scalar(env.value(moved[0])), vector)


def family(env: Env, member: Node, subs: Sequence[Node]) -> Array:
    """The vector (a_j)_j, or the matrix with these columns."""
    span = read_range(env, subs, (), member)
    variable, *others = span.variables
    if others or variable.values is None or variable.is_cut:
        raise Unchecked("I cannot list this family")
    with env.axis(len(variable.values)) as axis:
        inner = env.bind({variable.name: axis.along(variable.values)})
        return axis.gathered(numeric(inner.value(member)) * span.allowed(inner))


def matrix(env: Env, rows: Sequence[Node]) -> Array:
    cells = ([numeric(env.value(cell)) for cell in row.children()] for row in rows)
    return _stacked(env, [algebra.side_by_side(row) for row in cells])


def _stacked(env: Env, rows: list[Array]) -> Array:
    """Among blocks, a 0 is as high as the range of one of the problem's indices."""
    block = next((row for row in rows if not is_zero(row)), None)
    if block is not None and not is_number(block):
        heights = {len(usual_values(env, symbol.name)) for symbol in env.run.world.setting if symbol.domain}
        zeros = np.zeros((env.pick("height of a block of zeros", sorted({1, *heights})), shape(block)[1]))
        rows = [zeros if is_zero(row) else row for row in rows]
    return algebra.side_by_side([row.swapaxes(-1, -2) for row in rows]).swapaxes(-1, -2)


def piecewise(env: Env, rows: Sequence[Node]) -> Array:
    value = number(np.nan)
    for row in reversed(rows):
        formula, *conditions = row.children()
        if not conditions:
            raise Unchecked("a case has no condition")
        holds = str(conditions[0]) == "otherwise" or condition(env.value(Group("()", tuple(conditions))))
        value = np.where(holds, numeric(env.value(formula)), value)
    return value
