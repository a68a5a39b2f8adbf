"""Families of relation signs."""

BELOW = frozenset(["<", "≤"])
ORDERS = frozenset(["<", "≤", ">", "≥"])
# The left side may be a name for the right.
DEFINING = frozenset(["=", "≔"])
