// Draw the home page. Whatever comes from a notebook goes in as text, never as HTML.
import { element } from "./dom.js";
import { isBegun, nextStep } from "./shelf.js";
import { isDone } from "./tasks.js";

const SIGNS = { right: "✓", "well formed": "●", written: "✎", "partly right": "◐", wrong: "✗", "not checked yet": "…" };
const DAMAGED = "cannot be read. Put a backup in its place, or rename it to get a fresh copy at the next start.";

const button = (className, onclick, ...children) => element("button", { className, onclick }, ...children);
const sum = (tasks, field) => Number(tasks.reduce((total, task) => total + task[field], 0).toFixed(2));
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// `open(path, place)` shows a notebook at a cell. `unfolded` holds the paths whose lists are open.
export function homePage(units, open, unfolded) {
  return element(
    "main",
    {},
    element("h1", {}, "High-dimensional statistics"),
    invitation(units, open),
    ...units.map((unit) => card(unit, units, open, unfolded)),
  );
}

function invitation(units, open) {
  const { unit, task } = nextStep(units);
  if (!unit) {
    const isFinished = units.some(isBegun) && !units.some((one) => one.isDamaged);
    return element("p", {}, isFinished ? "Nothing is left to do." : "There is no notebook to go on with in this folder.");
  }
  const words = task ? `Go on with ${unit.title}` : `Begin ${unit.title}`;
  return button("hdstats-next", () => open(unit.path, task?.place), words, task && element("small", {}, task.title));
}

function card(unit, units, open, unfolded) {
  const copies = [unit, ...unit.others];
  const others = unit.others.filter((other) => !other.isDamaged);
  const link = (other) => button("hdstats-link", () => open(other.path), other.path);
  const node = element(
    "section",
    { className: "hdstats-unit" },
    element("h2", {}, button("hdstats-link", () => open(unit.path), unit.title)),
    element("p", { className: "hdstats-facts" }, facts(unit, units)),
    ...copies.map((copy) => copy.isDamaged && element("p", { className: "hdstats-damaged" }, `${copy.path} ${DAMAGED}`)),
    unit.tasks.length > 0 && progress(unit, open, unfolded),
    others.length > 0 && element("p", {}, `This is ${unit.path}. You also have `, ...others.map(link)),
  );
  node.dataset.unit = unit.name;
  return node;
}

function facts({ hours, needs, isExam }, units) {
  const titles = needs.map(({ name, label }) => units.find((unit) => unit.name === name && !unit.isExam)?.title ?? label);
  const time = hours && (hours < 1 ? counted(Math.round(60 * hours), "minute") : counted(Number(hours.toFixed(1)), "hour"));
  const needed = titles.length > 0 && `Needs ${titles.join("; ")}`;
  return [isExam && "Exam: marked after you hand in", time && `About ${time}`, needed].filter(Boolean).join(" · ");
}

function progress({ path, tasks }, open, unfolded) {
  const bar = element("progress", { max: tasks.length, value: tasks.filter(isDone).length });
  const list = element("details", { open: unfolded.has(path) }, element("summary", {}, tally(tasks), bar));
  list.ontoggle = () => (list.open ? unfolded.add(path) : unfolded.delete(path));
  for (const task of tasks) {
    const title = `${SIGNS[task.status] ?? "○"} ${task.isProof ? "Proof: " : ""}${task.title}`;
    const row = button("hdstats-task", () => open(path, task.place), element("span", {}, title), element("i", {}, task.status));
    row.dataset.status = task.status;
    list.append(row);
  }
  return list;
}

function tally(tasks) {
  const proofs = tasks.filter((task) => task.isProof);
  const exercises = tasks.filter((task) => !task.isProof);
  const judged = exercises.filter((task) => task.status !== "well formed");
  const waiting = sum(exercises.filter((task) => task.status === "well formed"), "points");
  const share = (some, noun) => `${some.filter(isDone).length} of ${counted(some.length, noun)}`;
  return [
    exercises.length && `${share(exercises, "exercise")} done`,
    sum(judged, "points") && `${sum(judged, "score")} of ${counted(sum(judged, "points"), "point")}`,
    waiting && `${counted(waiting, "point")} to be marked after you hand in`,
    proofs.length && `${share(proofs, "proof")} written`,
  ]
    .filter(Boolean)
    .join(" · ");
}
