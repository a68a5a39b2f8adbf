"""Which letters a sum or a maximum binds, and which are left free."""

from dataclasses import fields, replace
from itertools import pairwise
from typing import Any

from course_kit.proofs.limits import Unchecked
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
    unscripted,
)
from course_kit.word_set import word_set

BINDERS = word_set("sum prod max min sup inf argmin argmax ⋃ ⋂ ∃ ∀ int")
_D = Name("d")


def free_names(node: Node) -> list[str]:
    """In order of appearance, without those that a sum within it binds."""
    if isinstance(node, Name):
        return [node.text]
    names, bound = [], _bound_throughout(node)
    differentials = [str(letter) for d, letter in pairwise(factors(node)) if d == _D]
    for child in node.children():
        if isinstance(node, Product) and head(child) == "int":
            bound.update(differentials)
        elif isinstance(node, Product) and head(child) in BINDERS:
            bound |= bound_by(child)
        names += [name for name in free_names(child) if name not in bound]
    return list(dict.fromkeys(names))


def _bound_throughout(node: Node) -> set[str]:
    """The j of {j ≤ p : β_j ≠ 0} and of (β_j)_j."""
    match node:
        case Group(brackets="{}", items=(first, *_)) if node.given:
            return set(letters_of(first.members[0] if isinstance(first, Chain) else first))
        case Scripted(base=Group(brackets="()")):
            return bound_by(node) & node.base.names
    return set()


def bound_by(operator: Node) -> set[str]:
    bound = [_bound_in(item) for sub in unscripted(operator)[1] for item in listed_under(sub)]
    return {name for node in bound for name in letters_of(node)}


def _bound_in(condition: Node) -> Node:
    """The j of "j ∈ S" and of "1 ≤ j ≤ p"."""
    match condition:
        case Chain(members=(letter, _) | (_, letter, *_)):
            return letter
    return condition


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
        if type(a) is type(b) and isinstance(a, Scripted | Group | Command | Product | Sum | Chain):
            return replace(a, **{f.name: common(getattr(a, f.name), getattr(b, f.name)) for f in fields(a)})
        ends.add((a, b))
        return index

    term = common(first, last)
    if len(ends) != 1 or not isinstance((pair := ends.pop())[0], Number):
        raise Unchecked("its dots leave terms out")
    return term, Chain((pair[0], index, pair[1]), ("≤", "≤"))
