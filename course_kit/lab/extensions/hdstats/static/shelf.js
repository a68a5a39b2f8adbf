// Find the course's notebooks among the user's files, whatever they are now called.
import { UNTOUCHED, isDone } from "./tasks.js";
import { readUnit } from "./unit.js";

const DEEPEST = 3;
const BACKUP = /\.backup-\d+\.ipynb$/;
// Where `hdstats lab` puts a unit. Nothing else tells whose an unreadable file is.
const USUAL_PATH = /(?:^|\/)(\w+)(-exam|-practice)?\/\1\.ipynb$/;

export const isBegun = (unit) => unit.tasks.some((task) => task.status !== UNTOUCHED);
export const newestFirst = (a, b) => b.modified - a.modified;

export class Shelf {
  #read = new Map();

  constructor(contents) {
    this.contents = contents;
  }

  // In the order of the course. Of several copies, the last one worked in stands for the unit.
  async units() {
    const found = await Promise.all((await this.#notebooks("", 0)).map((file) => this.#unit(file)));
    const copies = new Map();
    for (const copy of found.filter(Boolean).sort((a, b) => isBegun(b) - isBegun(a) || newestFirst(a, b))) {
      const key = `${copy.isExam ? 0 : 1} ${copy.name}`;
      copies.set(key, [...(copies.get(key) ?? []), copy]);
    }
    return [...copies.keys()].sort().map((key) => ({ ...copies.get(key)[0], others: copies.get(key).slice(1) }));
  }

  async #notebooks(folder, depth) {
    const { content } = await this.contents.get(folder, { content: true });
    const folders = content.filter((entry) => entry.type === "directory" && depth < DEEPEST);
    const deeper = await Promise.all(folders.map((entry) => this.#notebooks(entry.path, depth + 1).catch(() => [])));
    return [...content.filter(({ name }) => name.endsWith(".ipynb") && !BACKUP.test(name)), ...deeper.flat()];
  }

  async #unit({ path, last_modified, size }) {
    const key = `${last_modified} ${size} ${path}`;
    const file = { path, modified: Date.parse(last_modified) };
    try {
      if (!this.#read.has(key)) this.#read.set(key, readUnit((await this.contents.get(path, { content: true })).content));
      return this.#read.get(key) && { ...this.#read.get(key), ...file };
    } catch {
      const [, name, edition] = USUAL_PATH.exec(path) ?? [];
      return name && { name, title: name, isExam: edition === "-exam", isDamaged: true, needs: [], tasks: [], ...file };
    }
  }
}

// An exam that is under way or not begun, or else the unit last worked in, or else the next that is unfinished.
export function nextStep(units) {
  const isOpen = (unit) => !unit.tasks.every(isDone);
  const last = units.filter(isBegun).sort(newestFirst)[0];
  const exams = units.filter((unit) => unit.isExam && !isBegun(unit));
  const unit = [...exams, ...units.slice(Math.max(units.indexOf(last), 0)), ...units].find(isOpen);
  if (!unit || !isBegun(unit)) return { unit };
  const reached = unit.tasks.findLastIndex((task) => task.status !== UNTOUCHED);
  return { unit, task: [...unit.tasks.slice(reached), ...unit.tasks].find((task) => !isDone(task)) };
}
