"""What a bank of format 1 imported from course_kit.check, reduced to records of what it was given.

A bank that makes its exercises in a loop has these copied into its source.
"""

from collections import namedtuple
from functools import partial
from types import SimpleNamespace


def described(kind: str, names: str, *values: object, **fields: object) -> SimpleNamespace:
    return SimpleNamespace(kind=kind, **dict(zip(names.split(), values, strict=False)), **fields)


Mistake = namedtuple("Mistake", "message answer")
Function = partial(described, "Function", "id title")
Formula = partial(described, "Formula", "id title")
Construct = partial(described, "Construct", "id title")
Order = partial(described, "Order", "id title")
Choice = partial(described, "Choice", "id title")
Written = partial(described, "Written", "id title")
FormulaKey = partial(described, "FormulaKey", "answer mistakes")
OrderKey = partial(described, "OrderKey", "steps false")
ChoiceKey = partial(described, "ChoiceKey", "right reasons")
Rubric = partial(described, "Rubric", "criteria")
