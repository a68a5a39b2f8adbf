"""Write the one source from the former source and its bank. Whatever students see stays as it was."""

import ast
import json
import re
from collections.abc import Collection, Iterator
from types import SimpleNamespace
from typing import Any

from course_kit import cells, global_names
from course_kit.build.solution import how_to_answer
from course_kit.cells import ANSWER, CHECK, SETUP
from course_kit.check.kinds import Choice, Order
from course_kit.conversion.former_bank import FormerBank
from course_kit.conversion.inlining import Inliner
from course_kit.conversion.judge_cells import judge_cell, key_of
from course_kit.notebook.statements import import_alone
from course_kit.source.percent import Slip, SourceCell, split

_JUDGE = '# %% tags=["judge"]'


def rewritten(source: str, bank: FormerBank, kept_modules: Collection[str], own_keys: Collection[str]) -> str:
    """The exercises of `own_keys` keep a key of their own. For the others, it is now the official answer."""
    former, lines = split(source), source.split("\n")
    inliner = _inliner(former, bank, kept_modules)
    for id in (id for id in bank.exercises if id not in own_keys):
        key = key_of(bank, id) if bank.exercises[id].kind in ("Function", "Formula") else None
        if key and (symbol := inliner.symbol(*key)):
            inliner.rename(symbol, id)
    written, id, after_set_up = [], "", 0
    ends = [*(cell.line - 1 for cell in former[1:]), len(lines)]
    for place, (cell, end) in enumerate(zip(former, ends, strict=True)):
        id = cell.options.get("exercise", id)
        if id and id not in bank.exercises:
            raise Slip(cell.line, f"unknown exercise {id!r}: it is not in the unit's public.py")
        kind = bank.exercises[id].kind if id else ""
        if "exercise" in cell.options:
            written.append(_statement(cell, bank, _tags_of_marks(former[place + 1 :])))
        elif CHECK in cell.tags:
            written += (
                [f"{_JUDGE}\n{judge_cell(bank, inliner, id, id in own_keys)}"]
                if kind not in ("Choice", "Order")
                else []
            )
        elif ANSWER in cell.tags and kind in ("Choice", "Order"):
            comment = cells.SOLUTION_REGION.sub("", cell.text).strip()
            usual = how_to_answer(
                Choice(labels="", several=getattr(bank.exercises[id], "several", False))
                if kind == "Choice"
                else Order(labels="")
            )
            if comment != usual or "exercise" not in former[place - 1].options:
                written.append(f"{lines[cell.line - 1]}\n{comment}".rstrip())
        elif not cell.is_code and set(cell.options) - {"tags"}:
            written.append(_text_cell({"tags": cell.tags}, cell.text))
        elif cell.is_code or ANSWER not in cell.tags:
            written.append("\n".join(lines[cell.line - 1 : end]).rstrip())
        after_set_up = len(written) if SETUP in cell.tags else after_set_up
    if inliner.imports:
        written.insert(after_set_up, "\n".join([_JUDGE, *sorted(inliner.imports, reverse=True)]))
    if questions := [
        _block("worked", text, names) for names, text in bank.worked if not bank.exercises.keys() & names
    ]:
        written.append(_text_cell({}, "\n".join(questions)))
    return "\n\n".join(written) + "\n"


def _inliner(former: list[SourceCell], bank: FormerBank, kept_modules: Collection[str]) -> Inliner:
    shared = [cell.text for cell in former if cell.is_code and {SETUP, ANSWER} & set(cell.tags)]
    imports = set()
    for node in (node for text in shared for node in ast.parse(text).body):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports |= {import_alone(node, alias) for alias in node.names}
    taken = {*bank.exercises, *(name for text in shared for name in global_names.bound_names(text))}
    return Inliner(bank, kept_modules, taken, imports)


def _tags_of_marks(following: list[SourceCell]) -> list[str]:
    marked = next(
        (cell for cell in following if CHECK in cell.tags or (ANSWER in cell.tags and not cell.is_code)), None
    )
    return [tag for tag in marked.tags if tag not in (CHECK, ANSWER)] if marked else []


def _statement(cell: SourceCell, bank: FormerBank, tags: list[str]) -> str:
    exercise, text = bank.exercises[cell.options["exercise"]], cell.text.strip("\n")
    key = bank.keys.get(exercise.id)
    options: dict[str, Any] = {"exercise": exercise.id, "title": exercise.title}
    blocks = [_block("hint", hint) for hint in getattr(exercise, "hints", ())]
    if exercise.kind != "Written" and getattr(exercise, "points", 1) != 1:
        options["points"] = exercise.points
    if key and key.kind == "Rubric":
        blocks.append(
            _block(
                "rubric",
                "\n".join(f"- {points:g}: {' '.join(what.split())}" for points, what in key.criteria),
            )
        )
    elif key and key.kind != "FormulaKey":
        text, unlisted = _with_truths(text, dict(_truths(key)))
        blocks += unlisted
        if getattr(exercise, "several", False) and len(key.right) == 1:
            options["several"] = True
    for names, worked in (section for section in bank.worked if exercise.id in section[0]):
        # A text that several share stands with the proof, beside its rubric.
        home = max(
            (name for name in names if name in bank.exercises),
            key=lambda name: bank.exercises[name].kind == "Written",
        )
        if home == exercise.id:
            blocks.append(_block("worked", worked, [name for name in names if name not in bank.exercises]))
        else:
            options["worked"] = home
    return _text_cell(
        options | {"tags": [*cell.tags, *tags]}, "\n\n".join(filter(None, [text, "\n".join(blocks)]))
    )


def _truths(key: SimpleNamespace) -> Iterator[tuple[str, str]]:
    if key.kind == "ChoiceKey":
        yield from (
            (letter, f"{'true' if letter in key.right else 'false'}: {why}")
            for letter, why in key.reasons.items()
        )
    else:
        yield from (
            (letter, f"after: {', '.join(needs)}" if needs else "first")
            for letter, needs in key.steps.items()
        )
        yield from ((letter, f"false: {why}") for letter, why in key.false.items())


def _with_truths(text: str, truths: dict[str, str]) -> tuple[str, list[str]]:
    """Each truth goes to its option. Options that are not in a list get a block."""
    truths = {letter: f"{{{' '.join(truth.split())}}}" for letter, truth in sorted(truths.items())}
    item = re.compile(r"^- \*\*\((\w)\)\*\*.*(?:\n +\S.*)*", re.MULTILINE)
    if sorted(item.findall(text)) != list(truths):
        return text, [_block("key", "\n".join(f"- ({letter}) {truth}" for letter, truth in truths.items()))]
    return item.sub(
        lambda found: found[0] + ("\n  " if len(truths[found[1]]) > 25 else " ") + truths[found[1]], text
    ), []


def _block(kind: str, text: str, names: Collection[str] = ()) -> str:
    return f"::: {kind} {', '.join(names)}".rstrip() + f"\n{text}\n:::"


def _text_cell(options: dict[str, Any], text: str) -> str:
    header = " ".join(
        [
            "# %% [markdown]",
            *(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in options.items() if value),
        ]
    )
    if '"""' in text:
        return "\n".join([header, *(f"# {line}".rstrip() for line in text.split("\n"))])
    return f'{header}\nr"""\n{text}\n"""'
