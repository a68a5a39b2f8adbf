"""Which letters a sum or a maximum binds, and which are left free."""

from dataclasses import fields
from itertools import pairwise
from typing import Any

from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import (
    Chain,
    Group,
    Name,
    Node,
    Number,
    Product,
    Scripted,
    head,
    unscripted,
)

BINDERS = frozenset(
    ["sum", "prod", "max", "min", "sup", "inf", "argmin", "argmax", "⋃", "⋂", "∃", "∀", "int"]
)


def free_names(node: Node) -> list[str]:
    """In order of appearance, without those that a sum within it binds."""
    if isinstance(node, Name):
        return [node.text]
    names, bound = [], set[str]()
    if isinstance(node, Group) and node.given and node.brackets == "{}":
        bound = set(
            letters_of(node.items[0].members[0] if isinstance(node.items[0], Chain) else node.items[0])
        )
    if isinstance(node, Scripted) and isinstance(node.base, Group) and node.base.brackets == "()":
        bound = bound_by(node) & node.base.names
    for child in node.children():
        if isinstance(node, Product) and head(child) == "int":
            bound |= {str(letter) for d, letter in pairwise(node.items) if d == Name("d")}
        elif isinstance(node, Product) and head(child) in BINDERS:
            bound |= bound_by(child)
        names += [name for name in free_names(child) if name not in bound]
    return list(dict.fromkeys(names))


def bound_by(operator: Node) -> set[str]:
    subs = [item for sub in unscripted(operator)[1] for item in listed_under(sub)]
    firsts = [sub.members[len(sub.members) > 2] if isinstance(sub, Chain) else sub for sub in subs]
    return {name for first in firsts if not isinstance(first, Scripted) for name in letters_of(first)}


def listed_under(sub: Node) -> tuple[Node, ...]:
    if isinstance(sub, Group) and sub.brackets in ("()", "{}"):
        return *sub.items, *sub.given
    return (sub,)


def letters_of(node: Node) -> list[str]:
    parts = node.items if isinstance(node, Group | Product) else (node,)
    return [str(part) for part in parts] if all(isinstance(part, Name) for part in parts) else []


def general_term(first: Node, last: Node) -> tuple[Node, Node]:
    """That of a_1, …, a_n, and what its index runs over."""
    index, ends = Name("ι"), set[tuple[Node, Node]]()

    def common(a: Any, b: Any) -> Any:
        if a == b:
            return a
        if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
            return tuple(map(common, a, b))
        if type(a) is type(b) and isinstance(a, Node) and a.children():
            return type(a)(*(common(getattr(a, part.name), getattr(b, part.name)) for part in fields(a)))  # type: ignore[arg-type]
        ends.add((a, b))
        return index

    term = common(first, last)
    if len(ends) != 1 or not isinstance((pair := ends.pop())[0], Number):
        raise Unchecked("its dots leave terms out")
    return term, Chain((pair[0], index, pair[1]), ("≤", "≤"))
