"""Say what is right in wrong results, and what they have in common. Each sentence holds on every input."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_kit.check.kinds import Case

Array = NDArray[Any]
# Whether an array of the student's agrees with an expected one.
Agree = Callable[[Any, Any], bool]

_RELATIONS: dict[str, Callable[[Array], Array]] = {
    "has the right size but the opposite sign.": np.negative,
    "is the square of the expected one.": np.square,
    "is the square root of the expected one.": np.sqrt,
    "is upside down: it is the reciprocal of the expected one.": lambda x: 1 / x,
    "is the complement of the expected one.": lambda x: 1 - x,
    "is the complex conjugate of the expected one: look at the sign of i.": np.conj,
    "is the transpose of the expected one.": np.transpose,
    "has the right values, in reverse order.": np.flip,
}
_FACTOR = "is the expected one times a constant: a factor is missing or left over."
_TERM = "is the expected one plus a constant: a term is missing or left over."
_PLACES: dict[str, Callable[[Array], Array]] = {
    "in its first entry": lambda x: np.indices(x.shape)[0] == 0,
    "in its last entry": lambda x: np.indices(x.shape)[0] == len(x) - 1,
    "at its two ends": lambda x: np.isin(np.indices(x.shape)[0], (0, len(x) - 1)),
}
_MATRIX_PLACES: dict[str, Callable[[Array], Array]] = {
    "on its diagonal": lambda x: np.equal(*np.indices(x.shape)),
    "off its diagonal": lambda x: np.not_equal(*np.indices(x.shape)),
    "in its first row": _PLACES["in its first entry"],
    "in its last row": _PLACES["in its last entry"],
    "in its first column": lambda x: np.indices(x.shape)[1] == 0,
    "in its last column": lambda x: np.indices(x.shape)[1] == x.shape[1] - 1,
}
_VALUES: dict[str, Callable[[Array], Array]] = {
    "where it should be 0": lambda x: x == 0,
    "where it should be negative": lambda x: x.real < 0,
    "where it should be positive": lambda x: x.real > 0,
    "where it should not be 0": lambda x: x != 0,
}
_TRAITS: dict[str, Callable[[Array], Any]] = {
    "is 0": lambda x: not x.any(),
    "is negative": lambda x: x.ndim == 0 and x < 0,
    "has a single entry": lambda x: x.ndim > 0 and x.size == 1,
    "has ties": lambda x: x.ndim == 1 and len(np.unique(x)) < len(x),
    "has a negative entry": lambda x: x.ndim == 1 and (x < 0).any(),
    "has dependent columns": lambda x: x.ndim == 2 and x.size and np.linalg.matrix_rank(x) < x.shape[1],
}


def pattern(got: Sequence[Any], expected: Sequence[Any], agree: Agree) -> str:
    """The rest of a sentence that starts with "Your result", or ""."""
    if isinstance(expected[0], set | frozenset):
        return _selection(list(zip(got, expected, strict=True)))
    if isinstance(expected[0], str | tuple):
        return ""
    pairs = [(np.asarray(a) * 1.0, np.asarray(b) * 1.0) for a, b in zip(got, expected, strict=True)]
    if not all(np.isfinite(side).all() for pair in pairs for side in pair):
        return ""
    with np.errstate(all="ignore"):
        if np.asarray(expected[0]).dtype == bool:
            return _of_booleans(pairs)
        return next(_of_numbers([pair for pair in pairs if pair[1].size], agree), "")


def wrong_entries(got: Any, expected: Any, agree: Agree) -> list[int]:
    """The places at which one vector is wrong, if most of it is right."""
    if isinstance(expected, tuple) or np.ndim(expected) != 1:
        return []
    like, places = np.asarray(expected) * 1.0, np.arange(len(expected))
    wrong = [int(at) for at in places if not agree(np.where(places == at, got, like), like)]
    return wrong if len(wrong) <= len(like) / 2 else []


def choice_of_indices(got: Sequence[list[Any]], expected: Sequence[list[Any]]) -> str:
    """The same for lists whose length is part of the answer."""
    pairs = list(zip(got, expected, strict=True))
    if all(mine == theirs[: len(mine)] for mine, theirs in pairs):
        return "stops too soon: too few were chosen, though those are right."
    if all(mine[: len(theirs)] == theirs for mine, theirs in pairs):
        return "goes on too long: it starts right, but too many were chosen."
    return _selection([(set(mine), set(theirs)) for mine, theirs in pairs])


def trait_of_failures(inputs: Sequence[Case], failing: Sequence[int]) -> str:
    """What the failing inputs have, and none of the others, as in "`p` has ties"."""
    return next((words for words, places in _traits(inputs) if places == set(failing)), "")


def sets_apart(inputs: Sequence[Case], these: set[int], others: set[int]) -> bool:
    """Whether all `these` inputs have a trait that most inputs lack, and all the `others`."""
    return any(
        these <= places and len(places) <= len(inputs) / 2 and not others & places
        for _, places in _traits(inputs)
    )


def _traits(inputs: Sequence[Case]) -> Iterator[tuple[str, set[int]]]:
    for name in inputs[0]:
        values = [case.get(name) for case in inputs]
        arrays = [np.asarray(value) for value in values if isinstance(value, int | float | np.ndarray)]
        if len(arrays) == len(values) and all(a.dtype.kind in "iuf" and np.isfinite(a).all() for a in arrays):
            for words, has in _TRAITS.items():
                yield f"`{name}` {words}", {at for at, array in enumerate(arrays) if has(array)}


def _selection(pairs: list[tuple[set[Any], set[Any]]]) -> str:
    if all(mine == theirs for mine, theirs in pairs):
        return "has the right values, but not in the right order, or not once each."
    if all(mine <= theirs for mine, theirs in pairs):
        return "selects too few: all that it selects are right, but some are missing."
    if all(mine >= theirs for mine, theirs in pairs):
        return "selects too many: it has all the right ones, and others too."
    if all(mine == {index + 1 for index in theirs} for mine, theirs in pairs):
        return "has indices that are too large by one. They are counted from 0."
    return ""


def _of_booleans(pairs: list[tuple[Array, Array]]) -> str:
    if all((mine != theirs).all() for mine, theirs in pairs):
        return "is always the opposite of the expected one."
    if all((mine <= theirs).all() for mine, theirs in pairs):
        return "is right wherever it is `True`, but is `False` too often."
    if all((mine >= theirs).all() for mine, theirs in pairs):
        return "is right wherever it is `False`, but is `True` too often."
    if all(mine.sum() == theirs.sum() for mine, theirs in pairs):
        return "is `True` the right number of times, but in the wrong places."
    return ""


def _of_numbers(pairs: list[tuple[Array, Array]], agree: Agree) -> Iterator[str]:
    def always(test: Callable[[Array, Array], Any]) -> bool:
        return all(test(mine, theirs) for mine, theirs in pairs)

    def same(a: Array, b: Array) -> bool:
        return a.shape == b.shape and bool(np.isfinite(b).all()) and agree(a, b)

    for words, relation in _RELATIONS.items():
        if all(same(mine, relation(theirs)) for mine, theirs in pairs):
            yield words
    mine, theirs = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    if len(np.unique(theirs)) >= 3:
        yield from [_FACTOR] if _is_multiple(mine, theirs) else []
        yield from [_TERM] if _is_shifted(mine, theirs) else []
    elif same(mine, 2 * theirs) or same(2 * mine, theirs):
        yield "is off by a factor of 2."
    elif same(mine, theirs + 1) or same(mine + 1, theirs):
        yield "is off by one."
    if always(lambda a, b: same(np.abs(a), np.abs(b))):
        yield "has the right size, but not always the right sign."
    if max(b.size for _, b in pairs) < 2:
        return
    if always(lambda a, b: same(np.sort(a, axis=None), np.sort(b, axis=None))):
        yield "has the right values, but not in the right order."
    if max(len(np.unique(b[b != 0])) for _, b in pairs) >= 3:
        if always(lambda a, b: same(a, b) or _is_multiple(a, b)):
            yield "has the right proportions, but is off by a factor that changes with the input."
        if always(_is_shifted):
            yield "is off by the same amount in every entry, and that amount changes with the input."
    yield from _of_entries(pairs, agree)


def _of_entries(pairs: list[tuple[Array, Array]], agree: Agree) -> Iterator[str]:
    dimensions = {theirs.ndim for _, theirs in pairs}
    places = _PLACES if dimensions == {1} else _MATRIX_PLACES if dimensions == {2} else {}
    for words, where in (places | _VALUES).items():
        masks = [where(theirs) for _, theirs in pairs]
        if _is_telling(masks, pairs, words in _VALUES) and all(
            agree(np.where(mask, theirs, mine), theirs)
            for mask, (mine, theirs) in zip(masks, pairs, strict=True)
        ):
            yield f"is wrong only {words}. The other entries are right."


def _is_telling(masks: list[Array], pairs: list[tuple[Array, Array]], must_fill: bool) -> bool:
    """It says little if hardly any entry is left out, and is mere chance if few of those in it are wrong."""
    inside = np.concatenate([mask.ravel() for mask in masks])
    wrong = np.concatenate([~np.isclose(mine, theirs).ravel() for mine, theirs in pairs])
    return bool(inside.mean() <= 0.8 and (not must_fill or wrong.sum() >= inside.sum() / 2))


def _is_multiple(mine: Array, theirs: Array) -> bool:
    factor = np.vdot(theirs, mine) / np.vdot(theirs, theirs)
    return bool(
        factor != 0 and np.allclose(mine, factor * theirs, rtol=1e-7, atol=1e-13 * np.abs(mine).max())
    )


def _is_shifted(mine: Array, theirs: Array) -> bool:
    gap = (mine - theirs).ravel()
    spread = np.abs(theirs - theirs.flat[0]).max()
    return bool(
        np.abs(gap - gap[0]).max() <= 1e-7 * min(spread, np.abs(gap[0])) + 1e-13 * np.abs(theirs).max()
    )
