// The instructor's page: it sends the outbox to the server, and has the doubts, the assistants and the exports.
const token = new URLSearchParams(location.search).get("token"), tabs = new BroadcastChannel("hdstats");
const RETRY_MS = 2000, PAUSE_MS = 150;
let unit, timer, trouble = "";
// Requests that change anything go one at a time, so that their replies cannot cross.
let queue = Promise.resolve();
const inTurn = task => (queue = queue.catch(() => {}).then(task));

async function post(request, details) {
  const options = {method: "POST", headers: {Authorization: `token ${token}`}, body: JSON.stringify({unit, ...details})};
  const response = await fetch(`/${request}`, options).catch(() => Promise.reject(new Refusal("The server does not answer.")));
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

const ask = async (request, details) => (await post(request, details)).json();

async function refresh(details = {epoch: state.epoch}) {
  const fresh = await ask("state", details);
  showDoubtCount(fresh);
  if (fresh.questions) await show(fresh);
}

function showDoubtCount({doubts}) {
  document.querySelector("[data-tab=doubts]").textContent = `Doubts (${doubts})`;
}

function takeReply(reply) {
  for (const fresh of reply.scripts ?? []) Object.assign(state.scripts.find(({id}) => id === fresh.id) ?? {}, fresh);
  showDoubtCount(reply);
}

async function change(request, details) {
  const reply = await ask(request, details);
  takeReply(reply);
  tabs.postMessage({unit, reply});
  return reply;
}

async function flush() {
  const edits = outbox.all;
  if (!edits.length) return showSaving();
  try {
    const reply = await change("save", {edits});
    edits.forEach(edit => outbox.remove(edit));
    trouble = "";
    if (reply.epoch !== state.epoch) await refresh();
    if (script) showMark();
    const homeless = edits.filter(edit => reply.fates[edit.chain] === "homeless");
    if (Object.values(reply.fates).includes("conflict")) notify("A mark was set aside, since the answer or its mark had changed meanwhile. It is listed under Doubts.");
    if (homeless.length) notify(`Not saved, since the work is no longer in the course folder:\n${homeless.map(edit => `${edit.question}: ${edit.award?.score ?? ""} ${edit.comment ?? ""}`).join("\n")}`);
  } catch (error) {
    trouble = error.message;
    flushIn(RETRY_MS);
    throw error;
  } finally {
    showSaving();
  }
}

function flushIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(flush).catch(() => {}), delay);
}

function showSaving() {
  const count = outbox.all.length, where = outbox.isKept ? "kept in this browser" : "do not close this page";
  $("saving").className = count && trouble ? "warning" : "";
  $("saving").textContent = !count ? "Saved" : trouble ? `${count} not saved yet, ${where}. ${trouble}` : "Saving…";
}

// Whatever waits in the outbox goes first, so that the request sees it.
const act = (request, details) => inTurn(async () => {
  await flush();
  try {
    return await change(request, details);
  } finally {
    await refresh(request === "merge" ? {} : undefined);
  }
});

const host = {
  lastStep: "Clear any doubts, then write the exports.",
  showsNames: () => $("names").checked,
  part: async (path, shows_names = host.showsNames()) => (await ask("part", {path, shows_names})).html,
  // A comment waits longer, or the history would hold it word by word.
  changed: () => (showSaving(), flushIn(document.activeElement === $("comment") ? RETRY_MS : PAUSE_MS)),
  async settle({chain, revision}, is_taken) {
    await act("settle", {script: script.id, chain, revision, is_taken});
    go(script);
  },
  async repoint(criterion, field) {
    const points = readPoints(field.value, question.points), id = question.id, typed = field.value;
    field.value = figure(criterion.points);
    if (Number.isNaN(points)) return notify(`“${typed}” was not saved: a criterion's points are a number from 0 to ${figure(question.points)}.`);
    await act("points", {question: id, key: criterion.key, points});
    notify(`That criterion is now worth ${figure(points)}, in every mark that has it ticked.`);
  },
};

// ---- Doubts

async function openTab(name) {
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.ariaPressed = button.dataset.tab === name;
    $(button.dataset.tab).hidden = button.dataset.tab !== name;
  }
  if (name === "doubts") $("doubts").innerHTML = (await act("doubts")).html;
  if (name === "assistants") listChoices();
}

for (const button of document.querySelectorAll("[data-tab]")) button.onclick = () => openTab(button.dataset.tab);

$("doubts").onsubmit = async event => {
  event.preventDefault();
  const details = Object.fromEntries(new FormData(event.target));
  // A form would rewrite the line ends of a doubt.
  if (details.doubt) details.doubt = decodeURIComponent(details.doubt);
  await act(event.target.dataset.request, details);
  notify("");
  openTab("doubts");
};

$("doubts").onclick = async ({target}) => {
  const {script: id, question: of} = target.dataset, fold = target.matches("summary") && target.parentNode;
  if (id) openTab("marking"), go(state.scripts.find(one => one.id === id), state.questions.find(one => one.id === of));
  if (fold?.dataset?.everything) fold.lastChild.innerHTML = await host.part(`everything/${fold.dataset.everything}/`, true);
};

// ---- Assistants

function listChoices() {
  const all = questionsInOrder();
  fill($("handed-questions"), all.map(one => [one.id, one.title]));
  fill($("handed-scripts"), state.scripts.map((one, place) => [one.id, scriptName(one, place)]));
  all.forEach((one, place) => ($("handed-questions").options[place].selected = one.isWritten || Boolean(firstOpen(one))));
  chooseShare();
}

function chooseShare() {
  const {options} = $("handed-scripts");
  for (const option of options) option.selected = Math.floor((option.index * $("shares").value) / options.length) === $("share").value - 1;
}

$("share").oninput = $("shares").oninput = chooseShare;

$("hand-out").onclick = async () => {
  const chosen = id => Array.from($(id).selectedOptions, option => option.value);
  const details = {questions: chosen("handed-questions"), scripts: chosen("handed-scripts")};
  notify("Making the file. It waits for any proof that has not been checked yet…");
  await act("state", {epoch: state.epoch});
  download(`${unit}-to-mark.html`, await (await post("hand-out", details)).blob());
  notify(`The file is in your downloads. Questions: ${details.questions.length}. Scripts: ${details.scripts.length}.`);
};

$("merge").onchange = async ({target}) => {
  const said = [];
  for (const file of target.files) {
    said.push(await act("merge", {text: await file.text()}).then(reply => reply.said, error => `${file.name} was not merged. ${error.message}`));
  }
  target.value = "";
  notify(said.join("\n"));
};

// ---- The rest

$("export").onclick = async () => {
  if (!takeTypedMark()) return;
  notify("Writing the exports…");
  notify((await act("export")).said);
};
$("names").onchange = () => go(script);
$("unit").onchange = ({target}) => {
  location.hash = target.value;
  location.reload();
};

async function start() {
  const {units} = await ask("units"), wanted = decodeURIComponent(location.hash.slice(1)).split("/")[0];
  unit = units.includes(wanted) ? wanted : units[0];
  fill($("unit"), units.toSorted().map(name => [name, name]), unit);
  const fresh = await ask("state", {is_forced: true});
  outbox = new Outbox(`${fresh.course}/${unit}`, () => (script && showMark(), showSaving(), flushIn(RETRY_MS)));
  showDoubtCount(fresh);
  openTab("marking");
  await show(fresh);
  host.changed();
  const catchUp = details => inTurn(() => refresh(details)).then(() => shown || go(script), () => {});
  addEventListener("focus", () => catchUp());
  addEventListener("beforeunload", event => !outbox.isKept && outbox.all.length && event.preventDefault());
  tabs.onmessage = ({data}) => {
    if (data.unit !== unit) return;
    takeReply(data.reply);
    if (data.reply.said || data.reply.epoch !== state.epoch) catchUp({});
    else if (script) showMark();
  };
}

start();
