// The student's notebooks, as the browser edition keeps them: JupyterLite shows the site's until one has been saved.
import { folderOf } from "./site.js";
import { readUnit } from "./unit.js";

// `course_kit.site.runtime.carry` answers in this type.
const ANSWER = "application/json";

export class Store {
  constructor(app, documents, site) {
    Object.assign(this, { app, documents, site, contents: app.serviceManager.contents });
  }

  // A folder that only the site has would vanish with its unit, and hide the work in it.
  keepFolders() {
    const folders = this.site.notebooks.map(({ path }) => folderOf(path));
    this.contents.fileChanged.connect((_, { type, newValue }) => {
      const place = type === "delete" ? -1 : folders.indexOf(folderOf(newValue.path));
      if (place >= 0) this.contents.save(folders.splice(place, 1)[0], { type: "directory" });
    });
  }

  // With whatever has just been typed.
  async read(path) {
    const context = this.#views(path).map((view) => view.context)[0];
    return context?.isReady ? context.model.toJSON() : (await this.contents.get(path, { content: true })).content;
  }

  async #isSaved(path) {
    const file = await this.contents.get(path, { content: false });
    return file.last_modified !== this.site.unsavedDate;
  }

  async isOutOfDate({ path, stamp }) {
    if (!(await this.#isSaved(path))) return false;
    const theirs = (await this.read(path)).metadata?.hdstats ?? {};
    return theirs.version !== stamp.version || theirs.edition !== stamp.edition;
  }

  // Which of the site's notebooks a file's text is a copy of. The error's message goes on from the file's name.
  identify(text) {
    let notebook, unit;
    try {
      notebook = JSON.parse(text);
      unit = readUnit(notebook);
    } catch {
      throw new Error("is not a notebook, or is damaged");
    }
    if (!unit) throw new Error("is not a notebook of this course");
    const own = this.site.notebooks.find((one) => one.unit === unit.name && Boolean(one.stamp.exam) === unit.isExam);
    if (!own) throw new Error(`is ${unit.name} ${unit.isExam ? "as an exam" : "for practice"}, which this site lacks`);
    return { notebook, own };
  }

  // `make(present)` gives the new notebook. Gives the path at which the present one is kept, if there was one.
  async replace(path, make) {
    const views = this.#views(path);
    if (views[0]?.context.isReady) await views[0].context.save();
    // Closed first, so that nothing is typed or saved meanwhile, and no old answer lives on in its kernel.
    views.forEach((view) => view.dispose());
    await this.app.serviceManager.sessions.stopIfNeeded(path);
    try {
      const present = await this.read(path);
      const content = await make(present);
      const backup = (await this.#isSaved(path)) ? await this.#backupPath(path) : undefined;
      if (backup) await this.#write(backup, present);
      await this.#write(path, content);
      return backup;
    } finally {
      await this.app.commands.execute("docmanager:open", { path });
    }
  }

  // As `hdstats update` does, in a kernel of its own. Gives `notebook` and `notes`.
  async carried(unit, notebook) {
    const kernel = await this.app.serviceManager.kernels.startNew({ name: "python3" });
    try {
      // For text, JSON is Python.
      const given = [unit, JSON.stringify(notebook)].map((text) => JSON.stringify(text));
      const request = kernel.requestExecute({ code: `__import__("carry").carry(${given})` });
      let answer;
      request.onIOPub = ({ content }) => (answer ??= content.data?.[ANSWER]);
      const { content } = await request.done;
      if (content.status !== "ok") throw new Error(content.evalue);
      return { notebook: JSON.parse(answer.notebook), notes: answer.notes };
    } finally {
      await kernel.shutdown();
    }
  }

  #views(path) {
    return [...this.app.shell.widgets("main")].filter((view) => this.documents.contextForWidget(view)?.path === path);
  }

  // JupyterLite takes a new file's kind from its name.
  #write(path, content) {
    return this.contents.save(path, { name: path.split("/").pop(), path, type: "notebook", format: "json", content });
  }

  async #backupPath(path) {
    const taken = (await this.contents.get(folderOf(path), { content: true })).content.map((file) => file.path);
    for (let number = 1; ; number++) {
      const backup = path.replace(/\.ipynb$/, `.backup-${number}.ipynb`);
      if (!taken.includes(backup)) return backup;
    }
  }
}
