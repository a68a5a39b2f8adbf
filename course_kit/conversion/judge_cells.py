"""Write the judge cell of an exercise from what its bank said of it."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from course_kit.conversion.former_bank import FormerBank
from course_kit.conversion.inlining import Inliner

_IN_THE_STATEMENT = "kind", "id", "title", "points", "hints"
# The code of a field, and the module in which it stands.
Field = tuple[str, ast.expr]


def key_of(bank: FormerBank, id: str) -> Field | None:
    return dict(_fields(bank, id)).get("reference")


def judge_cell(bank: FormerBank, inliner: Inliner, id: str, keeps_its_key: bool) -> str:
    lines = [f"{bank.exercises[id].kind}("]
    for name, (module, node) in _fields(bank, id):
        if name == "reference" and not keeps_its_key:
            continue
        value = _mistakes(inliner, module, node) if name == "mistakes" else inliner.text(module, node)
        lines += [f"    {comment}" for comment in _comments(bank, module, node)]
        lines.append(f"    {name}={value},")
    return "\n\n\n".join([*inliner.definitions(), "\n".join([*lines, ")"])])


def _fields(bank: FormerBank, id: str) -> Iterator[tuple[str, Field]]:
    names = [name for name in vars(bank.exercises[id]) if name not in _IN_THE_STATEMENT]
    listed = f"next(one for one in EXERCISES if one.id == {id!r})"
    yield from _given(bank, bank.written(id), {name: name for name in names}, "public", listed).items()
    if key := bank.keys.get(id):
        renamed = {name: name.replace("answer", "reference") for name in vars(key) if name != "kind"}
        yield from _given(bank, bank.key_written(id), renamed, "private", f"KEYS[{id!r}]").items()


def _given(
    bank: FormerBank, written: tuple[str, ast.Call] | None, names: dict[str, str], home: str, lookup: str
) -> dict[str, Field]:
    """Each field as it was written or, where a loop or a function made it, as a look-up in the bank's own list."""
    found: dict[str, Field] = {}
    if written:
        module, call = written
        by_place = zip(("answer", "mistakes") if home == "private" else (), call.args, strict=False)
        found = {
            name: (module, node)
            for name, node in (*by_place, *((one.arg or "", one.value) for one in call.keywords))
        }
    return {
        new: found.get(name) or (home, bank.appended(home, f"{lookup}.{name}")) for name, new in names.items()
    }


def _mistakes(inliner: Inliner, module: str, node: ast.expr) -> str:
    by_message: dict[str, list[str]] = {}
    items = node.elts if isinstance(node, ast.Tuple | ast.List) else [node]
    calls = [
        item
        for item in items
        if isinstance(item, ast.Call) and ast.unparse(item.func) == "Mistake" and len(item.args) == 2
    ]
    if len(calls) < len(items):
        return inliner.text(module, node)
    for call in calls:
        message, answer = (inliner.text(module, argument) for argument in call.args)
        by_message.setdefault(f"({message})" if "\n" in message else message, []).append(answer)
    values = {
        message: f"[{', '.join(wrong)}]" if wrong[1:] else wrong[0] for message, wrong in by_message.items()
    }
    return "{\n" + "".join(f"        {message}: {value},\n" for message, value in values.items()) + "    }"


def _comments(bank: FormerBank, module: str, node: ast.expr) -> list[str]:
    above = reversed(bank.modules[module].text.split("\n")[: node.lineno - 1])
    return [*takewhile(lambda line: line.startswith("#"), map(str.strip, above))][::-1]
