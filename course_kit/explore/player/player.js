// Plays what recording.py wrote. A state is the number of its text, then the numbers of each group's fragments.
(() => {
  const [controls, picture, text] = ["controls", "picture", "text"].map((id) => document.getElementById(id));
  const plan = JSON.parse(document.getElementById("plan").textContent);
  const position = plan.controls.map((control) => control.start);
  // Below this share of its natural width, a picture's words are too small, and its panels are stacked.
  const LEAST_SCALE = 0.72;
  const STACKED_SCALE = 0.9;
  const LEAST_SQUEEZE = 0.35;
  const HALF_A_LABEL = 16;

  function element(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  // Loading

  const scripts = new Map();
  const waiting = new Map();
  window.recorded = (key, packed) => {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    waiting.get(key)(new Response(json).json());
  };

  function load(key) {
    if (!scripts.has(key)) {
      const loading = new Promise((resolve, reject) => {
        waiting.set(String(key), resolve);
        const onerror = () => {
          scripts.delete(key);
          reject(new Error("This picture could not be loaded. Move a control to try again."));
        };
        element(document.head, "script", { src: `${plan.folder}/${key}.js`, onerror });
      });
      scripts.set(key, loading);
    }
    return scripts.get(key);
  }

  async function fragment(number) {
    const first = plan.firsts.findLast((first) => first <= number);
    return (await load(first))[number - first];
  }

  async function frameAt(place) {
    const state = place.reduce((sum, stop, at) => sum * plan.controls[at].stops.length + stop, 0);
    const groups = (await load("states"))[state];
    return Promise.all(groups.map((group) => Promise.all(group.map(fragment))));
  }

  // Drawing

  let views = [];

  // Makes the data's box narrower by `factor`. Words and markers move, and keep their size.
  function squeezer([left, , width], factor) {
    const moved = (x) => x - (1 - factor) * Math.min(Math.max(x - left, 0), width);
    // A line is cut at the edge of the box, so beyond it, it need only stay straight.
    const scaled = (x) => left + factor * (x - left);
    return (slot) => {
      for (const shape of slot.querySelectorAll("[transform]")) {
        const place = shape.getAttribute("transform");
        shape.setAttribute("transform", place.replace(/translate\((\S+)/, (_, x) => `translate(${moved(+x)}`));
      }
      for (const path of slot.querySelectorAll("path:not([transform])")) {
        const clip = path.ownerSVGElement;
        const isData = slot.contains(clip) && +clip.getAttribute("x") < left + width;
        path.setAttribute("d", movedPath(path.getAttribute("d"), isData ? scaled : moved));
      }
      for (const box of slot.querySelectorAll("svg, image")) {
        const [x, y, across, down] = ["x", "y", "width", "height"].map((name) => +box.getAttribute(name));
        const sides = [moved(x), y, moved(x + across) - moved(x), down];
        box.setAttribute("x", sides[0]);
        box.setAttribute("width", sides[2]);
        box.setAttribute("viewBox", sides.join(" "));
      }
    };
  }

  function movedPath(data, move) {
    let x = 0;
    return data.replace(/([MlQC])([^A-Za-z]+)/g, (_, letter, digits) => {
      const numbers = digits.match(/-?\d+/g).map(Number);
      for (let at = 0; at < numbers.length; at += 2) {
        const from = x;
        x = letter === "l" ? x + numbers[at] : numbers[at];
        numbers[at] = letter === "l" ? move(x) - move(from) : move(x);
      }
      return letter + numbers.join(" ");
    });
  }

  function addView({ groups, box, plot, title, scale, is_legend }, zoom, room) {
    let [left, top, width, height] = box;
    let squeeze;
    if (plot && width > room) {
      width = Math.max(width, plot[0] + plot[2] + HALF_A_LABEL * plan.unitsPerPixel - left);
      const factor = Math.max(LEAST_SQUEEZE, 1 - (width - room) / plot[2]);
      const middle = plot[0] + (factor * plot[2]) / 2;
      const right = Math.max(left + width - (1 - factor) * plot[2], middle + title / 2);
      left = Math.min(left, middle - title / 2);
      width = right - left;
      squeeze = squeezer(plot, factor);
    }
    const size = `viewBox="${left} ${top} ${width} ${height}" style="width:${(zoom * width) / plan.unitsPerPixel}px"`;
    const parent = is_legend ? (picture.querySelector("div") ?? element(picture, "div")) : picture;
    parent.insertAdjacentHTML("beforeend", `<svg ${size} ${plan.attributes}></svg>`);
    return { svg: parent.lastChild, groups, scale, squeeze, shown: [] };
  }

  function layOut() {
    const room = document.documentElement.clientWidth * plan.unitsPerPixel;
    const stacked = room < LEAST_SCALE * plan.box[2];
    document.documentElement.classList.toggle("stacked", stacked);
    picture.replaceChildren();
    const inside = (picture.clientWidth * plan.unitsPerPixel) / STACKED_SCALE;
    views = stacked ? plan.panels.map((panel) => addView(panel, STACKED_SCALE, inside)) : [addView(plan, 1)];
  }

  function paint([[words], ...groups]) {
    for (const view of views) {
      const fragments = (view.groups?.map((group) => groups[group]) ?? groups).flat();
      if (view.scale) {
        const [group, place, shift] = view.scale;
        fragments.push(`<g transform="translate(${shift} 0)">${groups[group][place]}</g>`);
      }
      while (view.svg.children.length > fragments.length) view.svg.lastChild.remove();
      fragments.forEach((markup, at) => {
        if (markup === view.shown[at]) return;
        if (!view.svg.children[at]) view.svg.insertAdjacentHTML("beforeend", "<g></g>");
        view.svg.children[at].innerHTML = markup;
        view.squeeze?.(view.svg.children[at]);
      });
      view.shown = fragments;
    }
    text.textContent = words;
    // The room for the text never shrinks, so that the page holds still.
    text.style.minHeight = `${text.offsetHeight}px`;
    reportHeight();
  }

  let height;

  function reportHeight() {
    if (height === document.body.offsetHeight) return;
    height = document.body.offsetHeight;
    window.parent.postMessage({ explorerHeight: height + 1 }, "*");
  }

  let latest = 0;

  async function show() {
    const turn = ++latest;
    picture.setAttribute("aria-busy", true);
    try {
      const frame = await frameAt([...position]);
      if (turn !== latest) return;
      paint(frame);
      picture.setAttribute("aria-busy", false);
    } catch (error) {
      if (turn === latest) text.textContent = error.message;
    }
  }

  // Controls

  function addSlider({ label, stops, start }, move) {
    const row = element(controls, "label", { className: "control" });
    element(row, "span", { textContent: label });
    const input = element(row, "input", { type: "range", max: stops.length - 1, value: start, autocomplete: "off" });
    const readout = element(row, "output");
    readout.style.minWidth = `${Math.max(...stops.map((stop) => stop.length))}ch`;
    const read = () => input.setAttribute("aria-valuetext", (readout.textContent = stops[input.value]));
    read();
    input.oninput = () => {
      read();
      move(input.valueAsNumber);
    };
  }

  function addButtons({ label, stops, start }, move) {
    const row = element(controls, "div", { className: "control", role: "group", ariaLabel: label });
    element(row, "span", { textContent: label });
    const buttons = stops.map((stop) => element(row, "button", { textContent: stop }));
    const press = (pressed) => buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === pressed));
    press(start);
    buttons.forEach((button, at) => {
      button.onclick = () => {
        press(at);
        move(at);
      };
    });
  }

  plan.controls.forEach((control, at) => {
    (control.slides ? addSlider : addButtons)(control, (stop) => {
      position[at] = stop;
      show();
    });
  });

  // In a lecture, Left and Right move the slider that was used last, wherever the focus is.
  let slider = controls.querySelector("input");
  controls.addEventListener("input", ({ target }) => (slider = target));
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || !slider || event.target.matches("input") || event.altKey || event.metaKey) return;
    event.preventDefault();
    slider.stepUp(step);
    slider.oninput();
  });

  document.documentElement.classList.toggle("alone", window.parent === window);
  let width;
  function fit() {
    if (width === window.innerWidth) return;
    width = window.innerWidth;
    text.style.minHeight = "";
    layOut();
    show();
  }
  window.addEventListener("resize", fit);
  new ResizeObserver(reportHeight).observe(document.body);
  fit();
})();
