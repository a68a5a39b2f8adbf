"""The checker. What a bank needs to describe its exercises is gathered here."""

from course_kit.check.keys import ChoiceKey, FormulaKey, OrderKey, Rubric
from course_kit.check.kinds import Choice, Construct, Formula, Function, Mistake, Order, Written
from course_kit.check.points import at_random

__all__ = [
    "Choice",
    "ChoiceKey",
    "Construct",
    "Formula",
    "FormulaKey",
    "Function",
    "Mistake",
    "Order",
    "OrderKey",
    "Rubric",
    "Written",
    "at_random",
]
