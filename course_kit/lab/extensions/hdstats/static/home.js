// The home page's tab. It opens by itself only where the page's configuration asks for it.
import { addStyles } from "./dom.js";
import { homePage } from "./home_page.js";
import { reveal } from "./reveal.js";
import { Shelf } from "./shelf.js";

const COMMAND = "hdstats:home";
const NARROW_PIXELS = 1100;

export default async (lab) => {
  const { Widget } = await lab("@lumino/widgets");
  const { ICommandPalette } = await lab("@jupyterlab/apputils");
  const { ILabShell } = await lab("@jupyterlab/application");
  const { PageConfig } = await lab("@jupyterlab/coreutils");
  const { ILauncher } = await lab("@jupyterlab/launcher");
  const { homeIcon } = await lab("@jupyterlab/ui-components");
  const isForTheCourse = PageConfig.getOption("hdstatsHome") === "true";
  const namesAFile = location.pathname.includes("/tree/") || new URLSearchParams(location.search).has("path");

  class Home extends Widget {
    #unfolded = new Set();
    #turn = 0;

    constructor(app) {
      super();
      this.app = app;
      this.shelf = new Shelf(app.serviceManager.contents);
      this.id = "hdstats-home";
      this.node.tabIndex = -1;
      this.node.textContent = "Reading your notebooks…";
      Object.assign(this.title, { label: "Course home", icon: homeIcon, closable: !isForTheCourse });
      app.serviceManager.contents.fileChanged.connect(() => this.update());
      window.addEventListener("focus", () => this.update());
    }

    onAfterAttach() {
      this.update();
    }

    onAfterShow() {
      this.update();
    }

    onActivateRequest() {
      this.node.focus();
    }

    async onUpdateRequest() {
      if (!this.isVisible) return;
      const turn = ++this.#turn;
      const units = await this.shelf.units();
      // Drawn again for nothing, a button would vanish from under a finger.
      if (turn !== this.#turn || JSON.stringify(units) === this.drawn) return;
      this.drawn = JSON.stringify(units);
      this.node.replaceChildren(homePage(units, (path, place) => this.openAt(path, place), this.#unfolded));
    }

    async openAt(path, place) {
      const panel = await this.app.commands.execute("docmanager:open", { path });
      if (place === undefined || !panel) return;
      await Promise.all([panel.context.ready, panel.revealed]);
      await reveal(panel.content, place);
    }
  }

  function activate(app, shell, launcher, palette) {
    let home;
    const show = (activate) => {
      home ??= new Home(app);
      if (!home.isAttached) app.shell.add(home, "main", { activate, mode: "tab-before" });
      if (activate) app.shell.activateById(home.id);
    };
    ["home.css", "phone.css"].forEach(addStyles);
    app.commands.addCommand(COMMAND, { label: "Course home", icon: homeIcon, execute: () => show(true) });
    launcher?.add({ command: COMMAND, category: "Other" });
    palette?.addItem({ command: COMMAND, category: "High-dimensional statistics" });
    if (!isForTheCourse || !shell) return;
    app.restored.then(() => {
      show(!namesAFile);
      for (const widget of [...shell.widgets("main")]) if (widget.id.startsWith("launcher")) widget.close();
      if (window.innerWidth < NARROW_PIXELS) shell.collapseLeft();
    });
  }

  return { id: COMMAND, autoStart: true, optional: [ILabShell, ILauncher, ICommandPalette], activate };
};
