// What a notebook says of itself. The opening text of a unit is the one place that gives its time and its needs.
import { isCode, source, unitSetUpBy } from "./cells.js";
import { tasksOf } from "./tasks.js";

const NUMBERS = {
  ...{ an: 1, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10 },
  ...{ eleven: 11, twelve: 12, twenty: 20, thirty: 30, forty: 40, ninety: 90 },
};
const TIME = /\b(?:About|Allow)\s+([\w.]+)\s+(hour|minute)/g;
// A sentence that starts "You need", or the first of a table's row whose heading ends with "needs".
const NEEDS = /(?:\bYou\s+need|\bneeds?\*\* \|)(.*?)(?:\.\s|\|)/gs;
// A hand-out turns a link into plain words if it lacks the unit.
const NEEDED = /\[([^\]]*)\]\(\.\.\/(\w+)\/|\bchapter \d+/g;

// Undefined for a notebook that is not a student's copy of a unit.
export function readUnit(notebook) {
  const cells = notebook.cells.filter(Boolean);
  const stamp = notebook.metadata?.hdstats ?? {};
  const name = stamp.unit ?? cells.filter(isCode).map(source).map(unitSetUpBy).find(Boolean);
  if (typeof name !== "string" || stamp.solutions) return undefined;
  const texts = cells.filter((cell) => !isCode(cell)).map(source);
  const opening = texts.find((text) => /^# /m.test(text)) ?? "";
  const isExam = stamp.exam === true || texts.some((text) => text.includes("**This notebook is an exam.**"));
  return {
    name,
    isExam,
    title: /^# (.+)/m.exec(opening)?.[1] ?? name,
    hours: isExam ? undefined : hoursIn(opening),
    needs: isExam ? [] : needsIn(`${opening}\n`),
    tasks: tasksOf(cells),
  };
}

function hoursIn(text) {
  const times = [...text.matchAll(TIME)];
  return times.map(([, count, of]) => (NUMBERS[count] ?? Number(count)) / (of === "hour" ? 1 : 60)).find(Boolean);
}

function needsIn(text) {
  const needs = new Map();
  for (const [, sentence] of text.matchAll(NEEDS)) {
    for (const [words, label = words, name] of sentence.matchAll(NEEDED)) needs.set(label, name ?? needs.get(label));
  }
  return [...needs.keys()].sort().map((label) => ({ label, name: needs.get(label) }));
}
