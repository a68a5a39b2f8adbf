"""The structure of a source: which cells make each exercise. No code is run here."""

import keyword
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from math import isclose, isfinite

from course_kit import cells
from course_kit.cells import ANSWER, DEMO, EXPLORER, SETUP
from course_kit.check.keys import Rubric
from course_kit.drills.marked import DrillKey
from course_kit.source.drills import drill_key
from course_kit.source.percent import Slip, SourceCell, split
from course_kit.source.statement import Block, Statement, read_statement

JUDGE = "judge"
_ROLES = SETUP, ANSWER, JUDGE, DEMO, EXPLORER
_OPTIONS = "exercise", "title", "points", "several", "worked", "tags", "drill", "seed"
# nbgrader's limit on a cell's id, less "_check".
_LONGEST_ID = 58


@dataclass
class Draft:
    """One exercise, as it is written."""

    cell: SourceCell
    statement: Statement
    answer: SourceCell | None = None
    judge: SourceCell | None = None

    @property
    def id(self) -> str:
        return str(self.cell.options["exercise"])

    @property
    def title(self) -> str:
        return str(self.cell.options.get("title", self.id.replace("_", " ").capitalize()))

    @property
    def hints(self) -> tuple[str, ...]:
        return tuple(b.text for b in self.statement.of_kind("hint") if not b.names)

    @property
    def points(self) -> float:
        key = self.statement.key
        default = key.points if isinstance(key, Rubric) else 1
        return self.cell.options.get("points", default)


@dataclass
class Outline:
    # In order, without the cells that students never see. An exercise stands at its statement, and at its answer.
    shown: list[tuple[SourceCell, Draft | None]] = field(default_factory=list)
    drafts: dict[str, Draft] = field(default_factory=dict)
    code: list[SourceCell] = field(default_factory=list)
    # By exercise, and by question of the paper.
    worked: dict[str, str] = field(default_factory=dict)
    # Each with its cell, as students see it.
    settings: list[tuple[SourceCell, Block]] = field(default_factory=list)
    # Those that name a question of the paper.
    rubrics: list[Block] = field(default_factory=list)
    hints: list[Block] = field(default_factory=list)
    # The title and the instructions of the unit as an exam.
    cover: str = ""

    def tagged(self, *roles: str) -> Iterator[SourceCell]:
        return (cell for cell in self.code if set(roles) & set(cell.tags))


def read_outline(source: str, unit: str) -> Outline:
    outline = Outline()
    draft: Draft | None = None
    for cell in split(source):
        if not cell.is_code:
            draft = _read_text(cell, outline, draft)
            continue
        _require_known_options(cell, ["tags"])
        roles = [tag for tag in cell.tags if tag in _ROLES]
        if cells.CHECK in cell.tags:
            raise Slip(cell.line, "the build writes the checks: delete this cell")
        if cells.PROOF in cell.tags:
            raise Slip(cell.line, "the build writes the cells for proofs: remove this tag")
        if len(roles) != 1:
            raise Slip(cell.line, f"a code cell needs exactly one of the tags {', '.join(_ROLES)}")
        if roles != [ANSWER] and "BEGIN SOLUTION" in cell.text:
            raise Slip(cell.line, "only an answer cell may hold a solution")
        outline.code.append(cell)
        if roles == [ANSWER]:
            outline.shown.append((cell, _answered(draft, cell)))
        elif roles != [JUDGE]:
            outline.shown.append((cell, None))
        elif draft and draft.answer and not draft.judge and not draft.statement.key:
            draft.judge = cell
    _require_whole(draft)
    setups = list(outline.tagged(SETUP))
    if len(setups) != 1 or f'check = checker("{unit}")' not in setups[0].text:
        line = setups[-1].line if setups else 1
        raise Slip(line, f'there must be one cell tagged {SETUP}, which holds check = checker("{unit}")')
    for one in outline.drafts.values():
        if shared := one.cell.options.get("worked"):
            if str(shared) not in outline.worked:
                raise Slip(one.cell.line, f"no exercise {shared!r} has a worked solution to share")
            outline.worked[one.id] = outline.worked[shared]
    return outline


def _read_text(cell: SourceCell, outline: Outline, draft: Draft | None) -> Draft | None:
    """Returns the exercise under way."""
    if ANSWER in cell.tags:
        raise Slip(
            cell.line,
            "the build writes the cell for a proof: delete this one, and give the exercise a rubric",
        )
    if JUDGE in cell.tags:
        raise Slip(cell.line, "a judge cell holds code: students would see this text")
    statement, is_exercise = read_statement(cell), "exercise" in cell.options
    _require_known_options(cell, _OPTIONS if is_exercise else ["tags"])
    if is_exercise:
        _require_whole(draft)
        if cell.options.keys() & {"drill", "seed"}:
            if statement.key:
                raise Slip(cell.line, "a drill brings its own question: it has no options and no rubric")
            statement.key = drill_key(cell)
        draft = Draft(cell, statement)
        _require_sound(draft, outline)
        outline.drafts[draft.id] = draft
    for block in statement.of_kind("worked"):
        for name in [cell.options["exercise"], *block.names] if is_exercise else block.names:
            if name in outline.worked:
                raise Slip(block.line, f"{name} has a worked solution already")
            outline.worked[name] = block.text
    outline.rubrics += [block for block in statement.of_kind("rubric") if block.names]
    outline.hints += [block for block in statement.of_kind("hint") if block.names]
    for block in statement.of_kind("cover"):
        if outline.cover:
            raise Slip(block.line, "this unit has a cover already")
        outline.cover = block.text
    shown = replace(cell, text=statement.text)
    outline.settings += [(shown, block) for block in statement.of_kind("setting")]
    if statement.text.strip() or is_exercise or not statement.blocks:
        outline.shown.append((shown, draft if is_exercise else None))
    return draft


def _require_known_options(cell: SourceCell, known: Collection[str]) -> None:
    for name in cell.options:
        if name not in known:
            near = get_close_matches(name, [option for option in _OPTIONS if option != name], n=1)
            advice = f"; did you mean {near[0]}?" if near else ""
            raise Slip(cell.line, f"this cell cannot have the option {name}{advice}")


def _require_sound(draft: Draft, outline: Outline) -> None:
    line, key, id = draft.cell.line, draft.statement.key, draft.id
    if not (id.isidentifier() and id.isascii()) or keyword.iskeyword(id) or len(id) > _LONGEST_ID:
        raise Slip(line, f"{id!r} must be a name for a variable, of at most {_LONGEST_ID} plain letters")
    if draft.id in outline.drafts or draft.id in (SETUP, cells.CHECK):
        raise Slip(line, f"the name {draft.id} is a duplicate")
    if type(draft.points) not in (int, float) or not isfinite(draft.points) or draft.points <= 0:
        raise Slip(line, "points must be a number above 0, without quotes")
    if isinstance(key, Rubric) and not isclose(key.points, draft.points):
        raise Slip(
            line, f"the rubric does not add up to {draft.points:g}; leave `points` out, and it is their sum"
        )


def _answered(draft: Draft | None, cell: SourceCell) -> Draft:
    if not draft or draft.answer:
        raise Slip(cell.line, "this answer cell has no statement before it")
    if isinstance(draft.statement.key, Rubric):
        raise Slip(cell.line, f"{draft.id} has a rubric, so it is a proof and has no answer cell")
    if isinstance(draft.statement.key, DrillKey):
        raise Slip(cell.line, "the build writes the answer cell of a drill: delete this cell")
    if draft.statement.key and " SOLUTION" in cell.text:
        raise Slip(cell.line, "the answer follows from the options: delete this cell")
    has_one_region = cells.SOLUTION_REGION.search(cell.text) and cell.text.count(" SOLUTION") == 2
    if not draft.statement.key and not has_one_region:
        raise Slip(cell.line, "an answer needs one region from ### BEGIN SOLUTION to ### END SOLUTION")
    draft.answer = cell
    return draft


def _require_whole(draft: Draft | None) -> None:
    if draft and not draft.statement.key and not draft.answer:
        raise Slip(
            draft.cell.line, f"{draft.id} needs an answer cell, options that say which are true, or a rubric"
        )
    if draft and draft.answer and not draft.statement.key and not draft.judge:
        raise Slip(
            draft.answer.line, f'the answer to {draft.id} must be followed by a cell with tags=["judge"]'
        )
