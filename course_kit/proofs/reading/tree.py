"""A formula as it was written. What is a call and what a product is settled only when the symbols are known."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property


class Node:
    def children(self) -> tuple["Node", ...]:
        return ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children():
            yield from child.walk()

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(node.text for node in self.walk() if isinstance(node, Name))


@dataclass(frozen=True)
class Name(Node):
    """A letter with its accents, a word such as `log`, or a sign such as `/` among the factors of a product."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Number(Node):
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Scripted(Node):
    """Stars, primes and transposes count among the superscripts."""

    base: Node
    subs: tuple[Node, ...]
    sups: tuple[Node, ...]

    def children(self) -> tuple[Node, ...]:
        return self.base, *self.subs, *self.sups

    def __str__(self) -> str:
        subs = f"_{_bracketed(','.join(map(str, self.subs)))}" if self.subs else ""
        sups = (str(sup) if str(sup) in ("*", "′", "!") else f"^{_bracketed(str(sup))}" for sup in self.sups)
        return f"{self.base}{''.join(sups)}{subs}"


@dataclass(frozen=True)
class Group(Node):
    """In {j : β_j ≠ 0}, the brackets are "{}", j is an item, and the rest is given."""

    brackets: str
    items: tuple[Node, ...]
    given: tuple[Node, ...] = ()

    def children(self) -> tuple[Node, ...]:
        return *self.items, *self.given

    def __str__(self) -> str:
        given = f" : {', '.join(map(str, self.given))}" if self.given else ""
        return f"{self.brackets[0]}{', '.join(map(str, self.items))}{given}{self.brackets[1]}"


@dataclass(frozen=True)
class Command(Node):
    """A fraction, a root, an accent over more than a letter, or a table, whose parts are its rows."""

    name: str
    parts: tuple[Node, ...]

    def children(self) -> tuple[Node, ...]:
        return self.parts

    def __str__(self) -> str:
        parts = [_bracketed(str(part)) for part in self.parts]
        return "/".join(parts) if self.name == "frac" else f"{self.name}({', '.join(map(str, self.parts))})"


@dataclass(frozen=True)
class Product(Node):
    items: tuple[Node, ...]

    def children(self) -> tuple[Node, ...]:
        return self.items

    def __str__(self) -> str:
        parts = [*map(str, self.items)]
        return ("" if all(len(part) == 1 for part in parts) else " ").join(parts)


@dataclass(frozen=True)
class Sum(Node):
    signs: tuple[str, ...]
    terms: tuple[Node, ...]

    def children(self) -> tuple[Node, ...]:
        return self.terms

    def __str__(self) -> str:
        text = " ".join(f"{sign} {term}" for sign, term in zip(self.signs, self.terms, strict=True))
        return text.removeprefix("+ ")


@dataclass(frozen=True)
class Chain(Node):
    members: tuple[Node, ...]
    signs: tuple[str, ...]

    def children(self) -> tuple[Node, ...]:
        return self.members

    def __str__(self) -> str:
        return str(self.members[0]) + "".join(
            f" {s} {m}" for s, m in zip(self.signs, self.members[1:], strict=True)
        )


def factors(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Product) else (node,)


def product(items: tuple[Node, ...]) -> Node:
    return items[0] if len(items) == 1 else Product(items)


def unscripted(node: Node) -> tuple[Node, tuple[Node, ...], tuple[Node, ...]]:
    return (node.base, node.subs, node.sups) if isinstance(node, Scripted) else (node, (), ())


def head(node: Node) -> str:
    """The name under the scripts, if it is one."""
    base = unscripted(node)[0]
    return base.text if isinstance(base, Name) else ""


def _bracketed(text: str) -> str:
    return text if text.isalnum() or len(text) <= 2 or text.startswith(("(", "{")) else f"({text})"
