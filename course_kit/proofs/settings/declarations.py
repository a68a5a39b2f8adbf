"""Turn a declaration into a symbol. Authors' settings and students' definitions both come here."""

from collections.abc import Collection
from dataclasses import replace

from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.laws import law_of
from course_kit.proofs.evaluating.marks import MARKS, TRANSPOSES, two_indices
from course_kit.proofs.evaluating.symbols import Role, Scope, Slot, Symbol, label
from course_kit.proofs.evaluating.values import Law, Value
from course_kit.proofs.reading.tree import (
    Command,
    Group,
    Name,
    Node,
    Number,
    Product,
    Sum,
    factors,
    head,
    unscripted,
)
from course_kit.proofs.settings import draws
from course_kit.word_set import word_set

_SIGNS_AND_CONSTANTS = word_set("𝔼 ℙ 𝟙 ∇ ∂ ∞ π … • ∅ ℝ ℤ ℕ / · × * ⋆")
# What a student says of ‖u‖₁ is a claim, and no definition.
_STANDARD_NORMS = word_set("0 1 2 ∞ F op")


def blank(target: Node, role: Role, scope: Scope, parameters: Collection[str]) -> Symbol | None:
    """The symbol that `target` would name, such as c_j(u), if it has the form of one."""
    first, *rest = factors(target)
    base, subs, sups = unscripted(first)
    if isinstance(base, Group) and base.brackets in ("‖‖", "⟨⟩") and subs and not rest and not sups:
        if role is Role.OWN and label(subs[0]) in _STANDARD_NORMS:
            return None
        return Symbol(base.brackets, role, scope, (Slot(label(subs[0])),), (), tuple(map(str, base.items)))
    if not isinstance(base, Name) or base.text in _SIGNS_AND_CONSTANTS or len(rest) > 1:
        return None
    arguments = rest[0].items if rest and isinstance(rest[0], Group) and rest[0].brackets == "()" else ()
    if rest and not (arguments and all(isinstance(argument, Name) for argument in arguments)):
        return None
    if any(_is_operation(base.text, sup) for sup in sups):
        return None
    if all(str(index) in parameters for index in two_indices(subs)):
        subs = tuple(two_indices(subs))
    slots = [
        tuple(Slot(label(s), label(s) in parameters and str(s) not in MARKS) for s in side)
        for side in (subs, sups)
    ]
    return Symbol(base.text, role, scope, slots[0], slots[1], tuple(map(str, arguments)))


def _is_operation(name: str, sup: Node) -> bool:
    """X^T, x² and e^{-t} name nothing new, though β^0 and β^1 may."""
    if name == "e" and isinstance(sup, Sum | Product | Command):
        return True
    if isinstance(sup, Number):
        return sup.text not in ("0", "1")
    return str(sup) in (*TRANSPOSES, "- 1", "!", "c")


def drawn(symbol: Symbol, kind: Node) -> Symbol:
    """As in `X : matrix(n, p)`."""
    name, *rest = factors(kind)

    def draw(env: Env, seed: str) -> Value:
        home = Env(env.run, symbol.scope)
        values = [home.value(item) for bracket in rest for item in bracket.children()]
        cases = draws.cases_of(env, symbol.role is Role.ANY)
        return draws.FIXED[str(name)](env.run.world.generator(seed), cases, *values)

    return replace(symbol, draw=draw)


def chosen(symbol: Symbol, collection: Node, is_index: bool) -> Symbol:
    """As in `j ∈ {1, …, p}`. Here (0, 1) is an interval, and not a pair."""
    is_pair = isinstance(collection, Group) and collection.brackets == "()"
    written = Group("[]", collection.children()) if is_pair else collection

    def draw(env: Env, seed: str) -> Value:
        cases = draws.cases_of(env, symbol.role is Role.ANY)
        values = Env(env.run, symbol.scope).value(written)
        return draws.member(env.run.world.generator(seed), cases, values)

    return replace(symbol, draw=draw, domain=collection if is_index else None)


def random(symbol: Symbol, law: Node) -> Symbol:
    """As in `ε ~ N(0, σ² I_n)`."""

    def draw(env: Env, seed: str) -> Value:
        name, *rest = factors(law)
        home = Env(env.run, symbol.scope)
        if head(name) == "uniform":
            sizes = [size for bracket in rest for size in bracket.children()]
            return draws.random(env, seed, Law("uniform", tuple(map(home.value, sizes))))
        return draws.random(env, seed, law_of(home, law))

    return replace(symbol, draw=draw, is_random=True)


def is_whole_numbers(collection: Node) -> bool:
    return bool({"…", "ℤ", "ℕ"} & collection.names) or str(collection).startswith("⟦")
