"""Make the new source, and prove on seeded inputs that it judges as the bank did."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from course_kit.check import compare
from course_kit.check.bank import Bank
from course_kit.check.kinds import Called, Case
from course_kit.check.plain import plain
from course_kit.check.recorded import Raised, fail_alike, outcome
from course_kit.conversion.former_bank import FormerBank
from course_kit.conversion.rewriting import rewritten
from course_kit.errors import CourseError
from course_kit.source.load import load_text

_SEEDS = range(3)


def converted(source: str, path: Path, bank: FormerBank, kept_modules: Collection[str]) -> str:
    """A key gives way to the official answer wherever that changes nothing, unless it is a routine of course_lib."""
    called = {id for id, exercise in bank.exercises.items() if exercise.kind in ("Function", "Formula")}
    own_keys = {id for id in called if getattr(_key(bank, id), "__module__", "").startswith("course_lib.")}
    while True:
        text = rewritten(source, bank, kept_modules, own_keys)
        _, new = load_text(text, path)
        if not (changed := {id for id in called if not _judges_alike(bank, new, id)}):
            return text
        if own_keys == called:
            raise CourseError(
                f"{path} cannot be converted, since {min(changed)} would be judged differently."
            )
        # A mistake may differ because of the key of another exercise, on which it is built.
        own_keys = own_keys | changed if changed - own_keys else called


def _key(bank: FormerBank, id: str) -> Any:
    return bank.keys[id].answer if id in bank.keys else bank.exercises[id].reference


def _judges_alike(bank: FormerBank, new: Bank, id: str) -> bool:
    before, after = bank.exercises[id], new.exercises[id]
    assert isinstance(after, Called) and after.reference
    known = list(getattr(bank.keys.get(id, before), "mistakes", ()))
    messages = [mistake.message for mistake in after.mistakes]
    if sorted(mistake.message for mistake in known) != sorted(messages):
        return False
    known.sort(key=lambda mistake: messages.index(mistake.message))
    now = sorted(after.mistakes, key=lambda mistake: messages.index(mistake.message))
    for seed in _SEEDS:
        cases = list(after.cases(np.random.default_rng(seed)))
        if hasattr(before, "cases") and _shown(cases) != _shown(
            list(before.cases(np.random.default_rng(seed)))
        ):
            return False
        for case in cases:
            results = outcome(_key(bank, id), case), outcome(after.reference, case)
            if not _are_alike(*results, after) or _form(results[0], after) != _form(results[1], after):
                return False
            pairs = zip(known, now, strict=True)
            if not all(
                _are_alike(outcome(old.answer, case), outcome(one.answer, case), after) for old, one in pairs
            ):
                return False
    return True


def _shown(cases: list[Case]) -> str:
    return repr([{name: plain(value) for name, value in case.items()} for case in cases])


def _are_alike(old: Any, new: Any, exercise: Called) -> bool:
    """Well within the tolerance, so that no verdict can tip."""
    if isinstance(old, Raised) or isinstance(new, Raised):
        return fail_alike(old, new)
    try:
        return compare.agree(compare.conform(plain(new), old), old, exercise.rtol / 100, exercise.atol / 100)
    except compare.FormError:
        return False


def _form(result: Any, exercise: Called) -> object:
    """What of a key's result decides which answers are accepted, besides its values."""
    if isinstance(result, tuple) or (exercise.returns and not isinstance(result, Raised)):
        return [_form(piece, Called()) for piece in result]
    if isinstance(result, set | frozenset | str | Raised):
        return isinstance(result, str), isinstance(result, Raised)
    return np.shape(result), np.asarray(result).dtype == bool
