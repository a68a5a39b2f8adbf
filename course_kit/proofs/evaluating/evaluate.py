"""The value of a tree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
from scipy.special import binom

from course_kit.proofs.evaluating import algebra, binders, differentials, products, sets
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import FUNCTIONS, as_function, bracketed
from course_kit.proofs.evaluating.names import accented
from course_kit.proofs.evaluating.ranges import read_range, usual_values
from course_kit.proofs.evaluating.relations import truth
from course_kit.proofs.evaluating.scripts import with_scripts
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    FunctionSpace,
    Interval,
    Listed,
    Misfit,
    Space,
    Subset,
    Value,
    condition,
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
from course_kit.proofs.reading.binding import bound_by, free_names, general_term
from course_kit.proofs.reading.tree import (
    Chain,
    Command,
    Group,
    Name,
    Node,
    Number,
    Product,
    Scripted,
    Sum,
    factors,
    head,
    product,
    unscripted,
)


def visit(node: Node, env: Env) -> Value:
    match node:
        case Number():
            return number(float(node.text))
        case Sum():
            return _added(env, _regrouped(env, node))
        case Chain():
            return truth(env, node)
        case Group():
            return _grouped(env, node)
        case Command() if not differentials.is_d(factors(node.parts[0])[0]) or len(node.parts) < 2:
            return _commanded(env, node)
        case Command() if not differentials.letters_below(factors(node.parts[1]))[0]:
            return _commanded(env, node)
        case Scripted() if not head(node):
            return _scripted(env, node)
    return products.multiplied(env, factors(node))


def _added(env: Env, node: Node) -> Value:
    if not isinstance(node, Sum):
        return env.value(node)
    if "±" in node.signs:
        raise Unchecked("I do not check ±")
    if Name("…") in node.terms[1:-1] and set(node.signs) == {"+"} and node.terms[-2] == Name("…"):
        term, limits = general_term(node.terms[0], node.terms[-1])
        return binders.over(env, "sum", [limits], (), term)
    total = env.value(node.terms[0])
    total = algebra.negative(total) if node.signs[0] == "-" else total
    for sign, term in zip(node.signs[1:], node.terms[1:], strict=True):
        value = env.value(term)
        if sign in "∨∧" and not is_condition(value):
            total = FUNCTIONS["max" if sign == "∨" else "min"](total, value)
        elif sign not in "+-" or isinstance(total, Subset | Space | FunctionSpace):
            total = sets.combined(sign, total, value)
        else:
            if isinstance(total, Function) != isinstance(value, Function):
                total, value = as_function(env, total), as_function(env, value)
            total = pointwise(algebra.add, total, algebra.negative(value) if sign == "-" else value)
        env.charge(total)
    return total


def _regrouped(env: Env, node: Sum) -> Node:
    """Σ_j a_j + b_j and ∫ f + g dt reach past the sign, and Σ_j a_j - c may."""
    for first, term in enumerate(node.terms[:-1]):
        items = factors(term)
        for place, item in enumerate(items[:-1]):
            if (last := _last_term_within(env, item, items[place + 1 :], node.terms, first)) > first:
                tail = factors(node.terms[last])
                cut = differentials.differential(tail) if head(item) == "int" else None
                inside = [
                    product(items[place + 1 :]),
                    *node.terms[first + 1 : last],
                    product(tail[:cut] or (Number("1"),)),
                ]
                body = Group("()", (Sum(("+", *node.signs[first + 1 : last + 1]), tuple(inside)),))
                joined = Product((*items[: place + 1], body, *(() if cut is None else tail[cut:])))
                signs = (*node.signs[: first + 1], *node.signs[last + 1 :])
                return _regrouped(env, Sum(signs, (*node.terms[:first], joined, *node.terms[last + 1 :])))
    return node


def _last_term_within(
    env: Env, operator: Node, body: tuple[Node, ...], terms: Sequence[Node], first: int
) -> int:
    later = range(first + 1, len(terms))
    if head(operator) == "int" and differentials.differential(body) is None:
        return next(
            (place for place in later if differentials.differential(factors(terms[place])) is not None), first
        )
    if head(operator) not in ("sum", "argmin", "argmax", "min", "max", "inf", "sup"):
        return first
    letters = bound_by(operator) or {name for name in free_names(product(body)) if env.scope.is_index(name)}
    if head(operator) != "sum" and not unscripted(operator)[1]:
        return first if not head(operator).startswith("arg") else len(terms) - 1
    is_own = [
        any(head(item) == "sum" and not unscripted(item)[1] for item in factors(term)) for term in terms
    ]
    using = [place for place in later if letters & set(free_names(terms[place])) and not is_own[place]]
    if using:
        return (
            using[-1]
            if bool(letters & set(env.bound)) == bool(env.choose(("reach", operator, body)))
            else first
        )
    is_open = head(operator) == "sum" and not isinstance(unscripted(body[-1])[0], Group)
    return len(terms) - 1 if is_open and env.choose("sums reach to the end") else first


def _grouped(env: Env, node: Group) -> Value:
    first = node.items[0]
    if node.brackets in ("||", "‖‖", "⟨⟩"):
        if len(node.items) != 1 + (node.brackets == "⟨⟩") or node.given:
            raise Unchecked("I cannot read what is between its bars or angles")
        return bracketed(env, node.brackets, [env.value(item) for item in node.items], None)
    if node.brackets in ("⌊⌋", "⌈⌉"):
        return (np.floor if node.brackets == "⌊⌋" else np.ceil)(real(numeric(env.value(first))))
    if quantified := _quantified(env, node):
        return quantified[0]
    if node.given:
        return binders.built_set(env, first, node.given) if node.brackets == "{}" else _family(env, first, ())
    if "…" in map(str, node.items) or "…" in map(str, factors(first)):
        return _with_dots(env, node)
    if len(node.items) == 1:
        return env.value(first)
    values = [env.value(item) for item in node.items]
    if all(map(is_condition, values)):
        return reduce(np.logical_and, map(condition, values))
    if node.brackets == "{}":
        return Listed(tuple(map(scalar, values)))
    is_interval = len(values) == 2 and all(map(is_number, values))
    if is_interval and (node.brackets != "()" or env.choose(("pair", node)) == 1 - ("∞" in node.names)):
        brackets = node.brackets.replace("⟦⟧", "[]")
        return Interval(real(scalar(values[0])), real(scalar(values[1])), node.brackets == "⟦⟧", brackets)
    if not all(map(is_number, values)) and env.choose(("blocks side by side", node)) == 0:
        return _commanded(env, Command("matrix", tuple(Group("()", (item,)) for item in node.items)))
    return _joined([numeric(value) for value in values], -1)


def _quantified(env: Env, node: Group) -> tuple[Value] | None:
    """As in P(∃ j : |ν_j| > t)."""
    parts = [*node.items, *node.given]
    first = parts[0].members[0] if isinstance(parts[0], Chain) else parts[0]
    quantifier, *letters = factors(first)
    if str(quantifier) not in ("∃", "∀") or not letters or len(parts) < 2:
        return None
    under = product(tuple(letters))
    if isinstance(parts[0], Chain):
        under = Chain((under, *parts[0].members[1:]), parts[0].signs)
    return (binders.over(env, str(quantifier), [under, *parts[1:-1]], (), parts[-1]),)


def _with_dots(env: Env, node: Group) -> Value:
    """As in {1, …, p} and (μ_1, …, μ_p)."""
    node = replace(node, items=factors(node.items[0])) if len(node.items) == 1 else node
    first, last = node.items[0], node.items[-1]
    if isinstance(first, Number | Sum) or node.brackets == "⟦⟧":
        return Interval(scalar(env.value(first)), scalar(env.value(last)), is_whole=True)
    moved = [item for item in node.items[1:-1] if isinstance(item, Name) and item.text != "…"]
    if len(moved) == 1 and head(first) == head(last) and env.scope.is_index("i"):
        # As in (Z_1, …, t, …, Z_n), where t takes the place of coordinate i.
        vector = numeric(env.value(Name(head(first))))
        if not is_number(vector):
            is_moved = np.arange(1, shape(vector)[0] + 1)[:, None] == env.value(Name("i"))
            return np.where(is_moved, scalar(env.value(moved[0])), vector)
    if len(node.items) > 4 or str(node.items[-2]) != "…" or "…" in map(str, node.items[:-2]):
        raise Unchecked("its dots leave terms out")
    term, limits = general_term(first, last)
    entries = _family(env, term, [limits])
    return algebra.transpose(entries) if shape(entries)[1] == 1 else entries


def _family(env: Env, member: Node, subs: Sequence[Node]) -> Array:
    """The vector (a_j)_j, or the matrix with these columns."""
    span = read_range(env, subs, (), member)
    variable, *others = span.variables
    if others or variable.values is None or variable.is_cut:
        raise Unchecked("I cannot list this family")
    with env.axis(len(variable.values)) as axis:
        inner = env.bind({variable.name: axis.along(variable.values)})
        entries = numeric(inner.value(member))
        for node in span.conditions:
            entries = entries * condition(inner.value(node))
        columns = np.moveaxis(axis.first(entries)[..., 0], 0, -1)
        return columns.swapaxes(-1, -2) if is_number(entries) else columns


def _joined(arrays: list[Array], axis: int) -> Array:
    cases = np.broadcast_shapes(*(array.shape[:-2] for array in arrays))
    if len({shape(array)[axis + 1] for array in arrays}) > 1:
        raise Misfit("its blocks do not fit together")
    return np.concatenate([np.broadcast_to(array, (*cases, *shape(array))) for array in arrays], axis=axis)


def _scripted(env: Env, node: Scripted) -> Value:
    base, subs, sups = node.base, node.subs, node.sups
    if base == Number("1") and subs:
        return with_scripts(env, products.indicator(env, subs), (), sups)
    if isinstance(base, Group) and subs:
        if base.brackets in ("||", "‖‖", "⟨⟩") and len(base.items) == 1 + (base.brackets == "⟨⟩"):
            value = bracketed(env, base.brackets, [env.value(item) for item in base.items], subs[0])
            return with_scripts(env, value, (), sups)
        if base.brackets == "[]" and sups and str(sups[0]) not in ("⊤", "T") and not _is_array(env, base):
            return differentials.between_ends(env, base.items[0], subs[0], sups[0])
        if isinstance(subs[0], Chain) or (str(subs[0]) in free_names(base) and _is_entry(env, base)):
            return with_scripts(env, _family(env, base.items[0], subs), (), sups)
    return with_scripts(env, env.value(base), subs, sups)


def _is_entry(env: Env, node: Group) -> bool:
    """A number, or a column that is itself written as a family."""
    inner = node.items[0]
    return is_number(env.value(node)) or (
        isinstance(inner, Scripted) and isinstance(inner.base, Group) and bool(inner.subs)
    )


def _is_array(env: Env, node: Node) -> bool:
    value = env.value(node)
    return isinstance(value, np.ndarray) and not is_number(value)


def _commanded(env: Env, node: Command) -> Value:
    if node.name == "cases":
        return _piecewise(env, node)
    if node.name == "matrix":
        rows = [_joined([numeric(env.value(cell)) for cell in row.children()], -1) for row in node.parts]
        blocks = [row for row in rows if not is_zero(row)]
        if blocks and not is_number(blocks[0]):
            heights = sorted(
                {1, *(len(usual_values(env, s.name)) for s in env.run.world.setting if s.domain)}
            )
            zeros = np.zeros(
                (heights[env.choose("height of a block of zeros", len(heights))], shape(blocks[0])[1])
            )
            rows = [zeros if is_zero(row) else row for row in rows]
        return _joined(rows, -2)
    values = [env.value(part) for part in node.parts]
    if node.name == "frac":
        return pointwise(algebra.divide, *values)
    if node.name == "binom":
        return binom(*map(scalar, values))
    if node.name == "sqrt":
        return FUNCTIONS["sqrt"](*values)
    return accented(env, node.name, values[0], f"the accent over {node.parts[0]}")


def _piecewise(env: Env, node: Command) -> Array:
    value = number(np.nan)
    for row in reversed(node.parts):
        formula, *conditions = row.children()
        if not conditions:
            raise Unchecked("a case has no condition")
        holds = str(conditions[0]) == "otherwise" or condition(env.value(Group("()", tuple(conditions))))
        value = np.where(holds, numeric(env.value(formula)), value)
    return value
