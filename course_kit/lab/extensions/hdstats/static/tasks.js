// The exercises and proofs of a saved notebook, and how each stands. This is the one rule for what is done.
import { isCode, source, tags } from "./cells.js";
import { verdictOn } from "./verdicts.js";

export const UNTOUCHED = "not attempted";
export const isDone = (task) => ["right", "well formed", "written"].includes(task.status);

const HEADING = /^#### ✎ (.*) \((?:([\d.]+) points?|for practice, not marked)\)/;
const PROOF = /^%%proof[ \t]+(.*)|<!-- answer: (\w+) -->/;
const INVITATIONS = /Write your proof here, .*? cell\.|To hand in a photo, .*? below\.|\*Double-click here .*? of it\.\*/g;
const BUILT_ID = /^[0-9a-f]{8}(-\d+)?$/;

export const checkedBy = (code) => /^check\("(\w+)"\)/.exec(code)?.[1];
const gradeId = (cell) => cell.metadata?.nbgrader?.grade_id;
const proofLabel = (cell) => PROOF.exec(source(cell))?.slice(1).find(Boolean)?.trim();
const loosely = (label) => label?.replace(/[\W_]/g, "").toLowerCase();

export function tasksOf(cells) {
  const hasMetadata = cells.some(gradeId);
  const tasks = new Map();
  let question;
  const add = (task, cell) => {
    const [, title = task.id, shown = 0] = (question && HEADING.exec(source(question))) ?? [];
    tasks.set(task.id, { title, points: Number(cell?.metadata?.nbgrader?.points ?? shown), score: 0, ...task });
    question = undefined;
  };
  for (const cell of cells) {
    if (HEADING.test(source(cell))) {
      if (question) add(leftOver(question, cells, hasMetadata));
      question = cell;
    }
    const isOurs = !hasMetadata || gradeId(cell) || tags(cell).includes("proof");
    const task = isOurs && (exerciseAt(cell, cells) ?? (isProof(cell) && proofAt(cell, cells)));
    if (task && !tasks.has(task.id)) add(task, cell);
  }
  if (question) add(leftOver(question, cells, hasMetadata));
  return [...tasks.values()];
}

// A question with no check and no proof's cell. Only metadata told a proof of the first release from other text.
function leftOver(question, cells, hasMetadata) {
  const place = cells.indexOf(question);
  const below = cells[place + 1];
  const task = !hasMetadata && below && !isCode(below) ? proofAt(below, cells) : { isProof: false, place, status: "cell missing" };
  return { ...task, id: source(question) };
}

function exerciseAt(check, cells) {
  const id = checkedBy(source(check));
  if (!id) return undefined;
  const definition = new RegExp(`^(def +${id}\\b|${id} *=(?! *\\.\\.\\.\\s*$))`, "m");
  const isAttempt = (cell) => isCode(cell) && definition.test(source(cell)) && !source(cell).includes("...  # your code here");
  const own = cells.find((cell) => gradeId(cell) === id) ?? cells[cells.indexOf(check) - 1] ?? check;
  const answer = isAttempt(own) ? own : (cells.findLast(isAttempt) ?? own);
  const verdict = verdictOn(id, answer, check, cells);
  const status = verdict?.status ?? (isAttempt(answer) ? "not checked yet" : UNTOUCHED);
  return { id, isProof: false, place: cells.indexOf(answer), status, score: Number(verdict?.score ?? 0) };
}

function isProof(cell) {
  const { grade, solution } = cell.metadata?.nbgrader ?? {};
  return proofLabel(cell) || tags(cell).includes("proof") || (grade && solution);
}

function proofAt(cell, cells) {
  const label = proofLabel(cell);
  const place = cells.indexOf(cell);
  const namesakes = cells.filter((other) => label && loosely(proofLabel(other)) === loosely(label));
  const parts = [cell, ...namesakes, ...notes(cells.slice(place + 1)), ...notes(cells.slice(0, place).reverse())];
  const status = parts.some((part) => !tags(part).includes("demo") && holdsWriting(part)) ? "written" : UNTOUCHED;
  return { id: String(gradeId(cell) ?? label ?? cell.id), isProof: true, place, status };
}

// The student's own text and photos, up to the next cell of the unit.
function notes(cells) {
  const isOwn = (cell) => !gradeId(cell) && !tags(cell).length && (hasPhoto(cell) || (cell.id && !BUILT_ID.test(cell.id)));
  const end = cells.findIndex((cell) => !isOwn(cell) || proofLabel(cell));
  return cells.slice(0, end < 0 ? undefined : end).filter((cell) => !isCode(cell));
}

const hasPhoto = (cell) => Object.keys(cell.attachments ?? {}).length > 0;
const holdsWriting = (cell) => hasPhoto(cell) || source(cell).replace(PROOF, "").replace(INVITATIONS, "").trim() !== "";
