// Save within seconds, and never over a file that something else, such as `hdstats update`, has written since.
import { notebookPlugin, textOf } from "./notebooks.js";
import { reveal } from "./reveal.js";

const AFTER_A_CHANGE_MS = 2000;
// JupyterLab's own allowance for a file's time.
const CLOCK_MARGIN_MS = 500;

export default async (lab) => {
  const { NotebookActions } = await lab("@jupyterlab/notebook");
  const { Notification } = await lab("@jupyterlab/apputils");
  const equipped = new WeakSet();

  return notebookPlugin(lab, "saving", ({ context, content }, app) => {
    const { model } = context;
    if (equipped.has(context) || model.collaborative) return;
    equipped.add(context);
    const { contents } = app.serviceManager;
    const typed = () => JSON.stringify([...model.cells].map(textOf));
    const write = context.save.bind(context);
    let [saved, isChanged, hasFailed, timer, queue] = [typed(), false, false, undefined, Promise.resolve()];
    // Two saves at once take each other for someone else's change.
    const inTurn = (work) => (queue = queue.catch(() => {}).then(() => context.isDisposed || work()));

    async function isReplaced() {
      const [ours, theirs] = [context.contentsModel, await contents.get(context.path, { content: false, hash: true })];
      if (ours.hash && theirs.hash) return ours.hash !== theirs.hash;
      return Date.parse(theirs.last_modified) - Date.parse(ours.last_modified) > CLOCK_MARGIN_MS;
    }

    async function followTheFile() {
      if (!(await isReplaced())) return;
      // If the new file cannot be read, this throws before the page lets go of anything.
      await contents.get(context.path, { content: true });
      if (typed() !== saved) {
        const backup = context.path.replace(/(\.ipynb)?$/, `.backup-${Date.now()}.ipynb`);
        await contents.save(backup, { type: "notebook", format: "json", content: model.toJSON() });
        const notice = `This notebook changed elsewhere, and was loaded again. Your last edits are in ${backup}.`;
        Notification.warning(notice, { autoClose: false });
      }
      await loadAgain();
    }

    async function loadAgain() {
      const [id, place] = [content.activeCell?.model.id, content.activeCellIndex];
      // Or the keys that the student is still typing would go into the first cell, or be taken for commands.
      content.mode = "command";
      if (content.node.contains(document.activeElement)) document.activeElement.blur();
      await context.revert();
      [saved, isChanged, model.dirty] = [typed(), false, false];
      const found = content.widgets.findIndex((cell) => cell.model.id === id);
      reveal(content, found < 0 ? Math.min(place, content.widgets.length - 1) : found);
    }

    async function save() {
      const text = typed();
      [isChanged, hasFailed] = [false, true];
      await write();
      [saved, hasFailed] = [text, false];
    }

    // A failure that JupyterLab has shown is not repeated. One to reach the file is left for its own saves to show.
    async function saveQuietly() {
      if (!isChanged || hasFailed || model.readOnly || !app.commands.isToggled("docmanager:toggle-autosave")) return;
      await followTheFile();
      if (isChanged) await save();
    }

    function saveNow() {
      clearTimeout(timer);
      timer = undefined;
      inTurn(saveQuietly).catch(console.warn);
    }

    context.save = () => inTurn(() => followTheFile().catch(console.warn).then(save));
    model.contentChanged.connect(() => {
      isChanged = true;
      timer ??= setTimeout(saveNow, AFTER_A_CHANGE_MS);
    });
    const onRun = (_, { notebook }) => notebook.model === model && saveNow();
    const listening = new AbortController();
    NotebookActions.selectionExecuted.connect(onRun);
    document.addEventListener("visibilitychange", saveNow, { signal: listening.signal });
    window.addEventListener("focus", () => inTurn(followTheFile).catch(console.warn), { signal: listening.signal });
    context.disposed.connect(() => {
      NotebookActions.selectionExecuted.disconnect(onRun);
      listening.abort();
    });
  });
};
