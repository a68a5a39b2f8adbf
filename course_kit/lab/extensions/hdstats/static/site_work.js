// The browser edition's bar: where the work lives, how to take it out and bring it back, and what has been corrected.
import { addStyles, element } from "./dom.js";
import { readSite } from "./site.js";
import { Store } from "./site_store.js";
import { Shelf, isBegun, newestFirst } from "./shelf.js";

const WHERE = "Your work is saved in this browser only. Download a copy whenever you stop.";

export default async (lab) => {
  const { Widget } = await lab("@lumino/widgets");
  const { Dialog, InputDialog, showDialog } = await lab("@jupyterlab/apputils");
  const { IDocumentManager } = await lab("@jupyterlab/docmanager");
  const site = await readSite(lab);

  function tell(title, ...sentences) {
    const node = element("div", { className: "hdstats-site-notice" }, ...sentences.map((text) => element("p", {}, text)));
    return showDialog({ title, body: new Widget({ node }), buttons: [Dialog.okButton()] });
  }

  function button(label, act) {
    const made = element("button", { type: "button" }, label);
    made.onclick = () => act(made).catch((error) => tell("That did not work", error.message));
    return made;
  }

  function activate(app, documents) {
    const store = new Store(app, documents, site);
    const keptAs = (backup) => (backup ? [`The notebook that was here is kept as ${backup}.`] : []);
    const corrections = element("div");

    // The one in view, or else the one that the student has worked in, or else their choice, with the latest on top.
    async function chosenPath() {
      const inView = app.shell.currentWidget && documents.contextForWidget(app.shell.currentWidget)?.path;
      if (inView?.endsWith(".ipynb")) return inView;
      const units = (await new Shelf(store.contents).units()).filter((unit) => !unit.isDamaged);
      const items = (units.some(isBegun) ? units.filter(isBegun).sort(newestFirst) : units).map((unit) => unit.path);
      return items.length === 1 ? items[0] : (await InputDialog.getItem({ title: "Which notebook?", items })).value;
    }

    async function download() {
      const path = await chosenPath();
      if (!path) return;
      const file = new Blob([JSON.stringify(await store.read(path), null, 1)], { type: "application/x-ipynb+json" });
      element("a", { href: URL.createObjectURL(file), download: path.split("/").pop() }).click();
    }

    async function bringBack(file) {
      let found;
      try {
        found = store.identify(await file.text());
      } catch (error) {
        return tell("Nothing was changed", `${file.name} ${error.message}.`);
      }
      const backup = await store.replace(found.own.path, async () => found.notebook);
      await showCorrections();
      await tell(`${found.own.unit} is back`, `It is now as in ${file.name}.`, ...keptAs(backup));
    }

    async function carryOver({ unit, path }, pressed) {
      Object.assign(pressed, { disabled: true, textContent: "Carrying your answers over…" });
      let carried;
      const backup = await store
        .replace(path, async (present) => (carried = await store.carried(unit, present)).notebook)
        .finally(showCorrections);
      await tell(`${unit} is up to date`, "Your answers and your own cells are in it.", ...carried.notes, ...keptAs(backup));
    }

    async function showCorrections() {
      const areStale = await Promise.all(site.notebooks.map((own) => store.isOutOfDate(own).catch(() => false)));
      const rows = site.notebooks.filter((_, place) => areStale[place]).map((own) => {
        const text = element("span", {}, `${own.unit} has been corrected since you began it.`);
        return element("p", { className: "hdstats-corrected" }, text, button("Update, keeping my answers", (pressed) => carryOver(own, pressed)));
      });
      corrections.replaceChildren(...rows);
    }

    // With no `accept`, since tablets then grey out a type that they do not know.
    const picker = element("input", { type: "file", hidden: true });
    picker.onchange = () => {
      const [file] = picker.files;
      picker.value = "";
      if (file) bringBack(file).catch((error) => tell("That did not work", error.message));
    };
    const buttons = [button("Download to hand in", download), button("Bring back a saved file", async () => picker.click())];
    const rows = element("div", {}, element("p", {}, element("span", {}, WHERE), ...buttons, picker), corrections);
    const bar = new Widget({ node: element("div", { id: "hdstats-site" }, rows) });
    addStyles("site.css");
    app.shell.add(bar, "header");
    // The shell gives its header only the least height that it asks for.
    const sizing = new ResizeObserver(() => {
      if (!bar.parent) return;
      bar.node.style.minHeight = bar.parent.node.style.minHeight = `${rows.offsetHeight}px`;
      bar.parent.fit();
    });
    sizing.observe(rows);

    store.keepFolders();
    // Or a browser that is short of space may clear the work.
    let isAsked = false;
    store.contents.fileChanged.connect(() => (isAsked ||= Boolean(navigator.storage?.persist?.())));
    app.restored.then(showCorrections);
  }

  return { id: "hdstats:site-work", autoStart: true, requires: [IDocumentManager], activate };
};
