// Marking one question across the class. instructor.js or assistant.js follows, and defines `host`.
const $ = id => document.getElementById(id);
const figure = value => String(Math.round(value * 100) / 100);
const AHEAD = 3, PARTS_KEPT = 40;
const parts = new Map(), scrolls = new Map(), phrases = new Map(), undoable = [];
let state, outbox, question, script;
// The answer that is on the screen. No key marks any other.
let shown;

// What the server would not, or could not, do.
class Refusal extends Error {}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function notify(text) {
  $("notice").hidden = !text;
  $("notice").firstChild.textContent = text;
}

function download(name, content) {
  make("a", {download: name, href: URL.createObjectURL(new Blob([content]))}).click();
}

// 2,5 and 2.5 alike. NaN for anything that is not a number from 0 to `most`.
function readPoints(text, most) {
  const value = /^(\d+[.,]?\d*|[.,]\d+)$/.test(text.trim()) ? Number(text.replace(",", ".")) : NaN;
  return value <= most ? value : NaN;
}

// ---- Marks

const ticksOf = (award, of = question) =>
  award?.met && Object.keys(award.met).length === of.criteria.length && of.criteria.every(({key}) => key in award.met) ? award.met : null;
const tickedScore = (met, of = question) =>
  Math.min(Number(of.criteria.reduce((sum, one) => sum + (met[one.key] ? one.points : 0), 0).toFixed(6)), of.points);
const scoreOf = (award, of = question) => (ticksOf(award, of) ? tickedScore(award.met, of) : (award?.score ?? null));

// As saved, with what waits in the outbox on top.
function answerOf(one = script, of = question) {
  const answer = {comment: "", ...one.answers[of.id]}, edit = outbox.get(one.id, of.id);
  if (edit?.award) Object.assign(answer, {award: edit.award, outdated: null, marker: "", rivals: null});
  if (edit?.comment != null) Object.assign(answer, {comment: edit.comment, isCommentOutdated: false});
  const byHand = scoreOf(answer.award, of);
  const score = byHand ?? (answer.outdated ? null : (answer.automatic ?? null));
  const isOpen = (score === null && !answer.isNotSet) || Boolean(answer.conflicts);
  return {...answer, byHand, score, isOpen};
}

function enter(fields) {
  if (shown !== `${script.id}/${question.id}`) return;
  const before = answerOf(), score = fields.award?.score ?? 0;
  // Stock formgrader lets such a mark in, and keeping it or going back to it would have the server refuse the outbox.
  if (score < 0 || score > question.points) return notify(`${figure(score)} is not a mark from 0 to ${figure(question.points)}.`);
  if (fields.comment?.length > $("comment").maxLength) return notify("That comment would be too long.");
  if (fields.award) {
    fields.award = {out_of: question.points, ...fields.award};
    // Undoing cannot make a mark outdated again, and must not pass it to the new answer.
    undoable.push({script: script.id, question: question.id, award: {score: null, ...before.award}});
  }
  outbox.change(script.id, question.id, script.answers[question.id], fields);
  showMark();
  host.changed();
}

function award(isMet) {
  const met = Object.fromEntries(question.criteria.map((one, place) => [one.key, isMet(one.key, place)]));
  enter({award: {score: tickedScore(met), met}});
}

function tick(place) {
  if (place >= question.criteria.length) return;
  const met = ticksOf(answerOf().award) ?? {}, isMet = (key, at) => (at === place) !== Boolean(met[key]);
  // Taking back the only tick is no decision to give 0.
  if (question.criteria.some(({key}, at) => isMet(key, at))) award(isMet);
  else clear();
}

const giveAll = () => (question.criteria.length ? award(() => true) : giveFull());
const giveFull = () => enter({award: {score: question.points, is_other_proof: question.isWritten}});
const giveZero = () => (question.criteria.length ? award(() => false) : enter({award: {score: 0}}));
const clear = () => enter({award: {score: null}});

function keep() {
  const {outdated, comment} = answerOf();
  if (outdated) enter({award: {...outdated}, ...(comment && {comment})});
}

async function undo() {
  const last = undoable.pop(), one = state.scripts.find(({id}) => id === last?.script);
  if (!one) return;
  await go(one, state.questions.find(({id}) => id === last.question));
  const left = undoable.length;
  enter({award: last.award});
  undoable.length = left;
}

// False if the field holds something that is no mark: it then stays, with the reason, until it is mended.
function takeTypedMark() {
  const field = $("score");
  if (!field.dataset.isTyped) return true;
  const score = field.value.trim() ? readPoints(field.value, question.points) : null;
  if (Number.isNaN(score)) {
    $("refusal").textContent = `“${field.value}” was not saved: a mark is a number from 0 to ${figure(question.points)}. Mend it, or press Esc.`;
    return false;
  }
  dropTypedMark();
  enter({award: {score}});
  return true;
}

function dropTypedMark() {
  delete $("score").dataset.isTyped;
  $("refusal").textContent = "";
}

// ---- Comments

const paragraphs = comment => comment.split("\n\n").map(text => text.trim()).filter(Boolean);

// Those in use for this question. Each keeps its number while the page is open.
function gatherPhrases() {
  const counts = new Map();
  for (const text of state.scripts.flatMap(one => paragraphs(answerOf(one).comment))) counts.set(text, (counts.get(text) ?? 0) + 1);
  const known = (phrases.get(question.id) ?? []).filter(text => counts.has(text));
  phrases.set(question.id, [...new Set([...known, ...[...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a))])]);
  $("reuse").replaceChildren(...phrases.get(question.id).map((text, place) =>
    make("button", {title: text, onclick: () => reuse(place)}, place < 9 ? make("kbd", {}, `⇧${place + 1}`) : "", ` ${text}`)));
}

function reuse(place) {
  const text = phrases.get(question.id)[place], own = paragraphs(answerOf().comment);
  if (text) enter({comment: (own.includes(text) ? own.filter(other => other !== text) : [...own, text]).join("\n\n")});
}

// ---- Showing

function part(kind, one, of = question) {
  const path = `${kind}/${one.id}/${kind === "scans" ? "" : of.id}`;
  const key = [path, host.showsNames(), kind === "earlier" && one.answers[of.id].earlier].join();
  const found = parts.get(key) ?? host.part(path).then(html => {
    const element = make("div", {innerHTML: html});
    element.querySelector("img")?.decode().catch(() => {});
    return element;
  });
  found.catch(() => parts.delete(key));
  parts.delete(key);
  parts.set(key, found);
  if (parts.size > PARTS_KEPT) parts.delete(parts.keys().next().value);
  return found;
}

const partsOf = (one, of) => Promise.all([
  part("answer", one, of),
  one.hasScans && (of.isWritten || one.isOnPaper) ? part("scans", one, of) : "",
  one.answers[of.id].earlier ? part("earlier", one, of) : "",
]);

async function go(one, of = question) {
  if (!one || !takeTypedMark()) return showMark();
  if (shown) scrolls.set(script.id, $("pane").scrollTop - $("answer").offsetHeight);
  const isAnotherQuestion = of !== question, place = `${one.id}/${of.id}`;
  [script, question, shown] = [one, of, null];
  history.replaceState(null, "", `#${state.unit}/${place}`);
  if (isAnotherQuestion) showQuestion();
  const isStillWanted = () => script === one && question === of;
  for (const slot of [$("answer"), $("scans"), $("earlier").lastChild, $("relations")]) slot.replaceChildren();
  gatherPhrases();
  showMark();
  try {
    const [answer, scans, earlier] = await partsOf(one, of);
    if (!isStillWanted()) return;
    $("answer").replaceChildren(answer);
    $("scans").replaceChildren(scans);
    $("earlier").hidden = !earlier;
    $("earlier").lastChild.replaceChildren(earlier);
    // In a script on paper, the next question is near where the last one was.
    $("pane").scrollTop = answer.textContent.trim() ? 0 : (scrolls.get(one.id) ?? 0);
    $("pane").dataset.shown = shown = place;
    showMark();
    scrollTo(0, 0);
  } catch (error) {
    if (isStillWanted()) $("answer").replaceChildren(make("p", {className: "unshown"}, `This answer cannot be shown. ${error.message}`));
    return;
  }
  lookAhead(one, of, isStillWanted).catch(() => {});
}

async function lookAhead(one, of, isStillWanted) {
  if (of.isWritten) part("relations", one, of).then(found => isStillWanted() && found.innerHTML && $("relations").replaceChildren(found), () => {});
  const next = following(), coming = [...next.filter(other => answerOf(other).isOpen).slice(0, AHEAD), ...next.slice(0, 1)];
  for (const other of coming) if (isStillWanted()) await partsOf(other, of);
  for (const other of coming) if (isStillWanted() && of.isWritten) await part("relations", other, of);
}

function following() {
  const place = state.scripts.indexOf(script);
  return [...state.scripts.slice(place + 1), ...state.scripts.slice(0, place)];
}

const step = by => go(state.scripts[state.scripts.indexOf(script) + by]);
const firstOpen = of => state.scripts.find(one => answerOf(one, of).isOpen);
const questionsInOrder = () => state.questions.toSorted((a, b) => b.isWritten - a.isWritten);

function stepQuestion(by) {
  const all = questionsInOrder(), next = all[all.indexOf(question) + by];
  if (next) go(script, next);
}

function nextUnmarked() {
  if (!takeTypedMark()) return;
  const next = following().find(one => answerOf(one).isOpen), all = questionsInOrder(), place = all.indexOf(question);
  if (next) return go(next);
  const other = [...all.slice(place + 1), ...all.slice(0, place)].find(firstOpen);
  if (!other) return notify(answerOf().isOpen ? "This is the last answer to mark." : `Every answer is marked. ${host.lastStep}`);
  go(firstOpen(other), other);
  notify(`On to the next question: ${other.title}.`);
}

function showQuestion() {
  $("statement").innerHTML = question.statement;
  $("model").innerHTML = question.model;
  $("out-of").textContent = `/ ${figure(question.points)}`;
  $("full").lastChild.textContent = question.isWritten ? "Another valid proof" : "Full marks";
  $("all").hidden = !question.criteria.length;
  $("criteria").replaceChildren(...question.criteria.map((one, place) => make("div", {className: "tick"},
    make("button", {onclick: () => tick(place)}, make("kbd", {}, place < 9 ? place + 1 : "·"), make("div", {innerHTML: one.html})),
    make("input", {value: figure(one.points), ariaLabel: `Points of criterion ${place + 1}`, disabled: !host.repoint,
      onchange: event => host.repoint(one, event.target)}))));
  const sum = figure(question.criteria.reduce((total, one) => total + one.points, 0));
  $("sum").textContent = question.criteria.length && sum !== figure(question.points)
    ? `The criteria add up to ${sum}, and the question is out of ${figure(question.points)}.` : "";
}

function showMark() {
  const answer = answerOf(), met = ticksOf(answer.award);
  $("criteria").querySelectorAll("button").forEach((button, place) => (button.ariaPressed = Boolean(met?.[question.criteria[place].key])));
  $("full").ariaPressed = Boolean(answer.award?.is_other_proof);
  if (!$("score").dataset.isTyped) $("score").value = answer.byHand === null ? "" : figure(answer.byHand);
  $("score").placeholder = answer.score === null ? "" : figure(answer.score);
  // The gradebook trims a comment, which must not eat the space that has just been typed.
  if (!shown || $("comment").value.trim() !== answer.comment.trim()) $("comment").value = answer.comment;
  $("score").readOnly = $("comment").readOnly = !shown;
  $("source").textContent = [
    answer.byHand !== null ? answer.marker && `Marked by ${answer.marker}` : answer.isNotSet ? "Not in their version: a mark makes it count" : answer.score === null ? "Not marked yet" : "Automatic",
    answer.byHand !== null && !question.isWritten && answer.automatic !== undefined && `In place of the automatic ${figure(answer.automatic)}`,
    answer.extra && `Plus ${figure(answer.extra)} of extra credit`,
  ].filter(Boolean).join(". ");
  $("flags").replaceChildren(...flags(answer));
  showLists();
}

function* flags(answer) {
  const flag = (...content) => make("div", {className: "card partly-right"}, ...content);
  const line = text => make("p", {className: "typed"}, text);
  if (answer.outdated) yield flag(line(`The answer has changed since it was marked ${figure(scoreOf(answer.outdated))}. Mark it again, or keep that mark.`),
    make("button", {onclick: keep}, make("kbd", {}, "K"), " Keep the mark"));
  else if (answer.isCommentOutdated) yield flag(line("The comment was written on an earlier answer, and the feedback says so."));
  if (answer.doubt && answer.byHand === null) yield flag(line(`In doubt: ${answer.doubt}.`));
  if (answer.rivals) yield flag(line(`The same answer was also marked ${answer.rivals.map(figure).join(" and ")}. A mark given here goes to all who handed it in.`));
  for (const edit of answer.conflicts ?? []) {
    const met = ticksOf(edit.award), score = scoreOf(edit.award);
    const ticked = met ? ` (criteria met: ${question.criteria.flatMap(({key}, place) => (met[key] ? [place + 1] : [])).join(", ") || "none"})` : "";
    const what = !edit.award ? "changed the comment" : score === null ? "cleared the mark" : `gave ${figure(score)}${ticked}`;
    yield flag(line(`${edit.marker || "Another tab"} ${what}${edit.isChanged ? ", and the answer has changed since" : ", without having seen what stands below"}.`),
      line(edit.comment ? `“${edit.comment}”` : ""),
      make("button", {onclick: () => host.settle(edit, true)}, "Use theirs"), make("button", {onclick: () => host.settle(edit, false)}, "Drop theirs"));
  }
}

// Only the options that differ are touched, since a class of hundreds is listed at each key.
function fill(select, options, chosen) {
  select.length = Math.min(select.length, options.length);
  options.forEach(([value, text], place) => {
    const option = select.options[place] ?? select.appendChild(new Option());
    if (option.value !== value || option.textContent !== text) Object.assign(option, {value, textContent: text});
  });
  if (chosen) select.value = chosen;
}

const scriptName = (one, place) => `${place + 1}. ${host.showsNames() ? one.names : one.label}`;

function showLists() {
  const answers = state.scripts.map(one => answerOf(one));
  fill($("script"), state.scripts.map((one, place) => {
    const {isOpen, score} = answers[place];
    return [one.id, `${scriptName(one, place)} · ${isOpen ? "to mark" : score === null ? "not set" : figure(score)}`];
  }), script.id);
  fill($("question"), questionsInOrder().map(one => [one.id, `${firstOpen(one) ? "● " : ""}${one.title}${one.isWritten ? "" : " (automatic)"}`]), question.id);
  $("progress").textContent = `${answers.filter(answer => answer.isOpen).length} of ${answers.length} to mark`;
}

// Show a new state, at the same place if that is still there.
async function show(fresh) {
  const [, scriptId, questionId] = decodeURIComponent(location.hash).split("/");
  state = fresh;
  document.title = `Marking ${state.unit}`;
  if (!state.scripts.length) return notify("No hand-in of this unit can be marked: see the doubts.");
  const all = questionsInOrder(), of = all.find(({id}) => id === questionId) ?? all.find(firstOpen) ?? all[0];
  const one = state.scripts.find(({id}) => id === scriptId);
  if (one && shown === `${one.id}/${of.id}` && one.answers[of.id].earlier === script.answers[of.id].earlier) {
    [script, question] = [one, of];
    showQuestion();
    return showMark();
  }
  // The keys that were meant for an answer which has just been replaced must not mark another unnoticed.
  if (shown && !one) notify("New work has come in for the script that you were on, so this is another one.");
  dropTypedMark();
  await go(one ?? firstOpen(of) ?? state.scripts[0], of);
}

// A quarter turn of the picture that is most in view, for a photo that was taken sideways.
function rotate() {
  const view = $("pane").getBoundingClientRect();
  const inView = picture => {
    const box = picture.getBoundingClientRect();
    return Math.min(box.bottom, view.bottom) - Math.max(box.top, view.top);
  };
  const [picture] = [...$("now").querySelectorAll("img")].sort((a, b) => inView(b) - inView(a));
  if (!picture) return;
  const canvas = make("canvas", {width: picture.naturalHeight, height: picture.naturalWidth}), context = canvas.getContext("2d");
  context.setTransform(0, 1, -1, 0, canvas.width, 0);
  context.drawImage(picture, 0, 0);
  picture.src = canvas.toDataURL();
}

// ---- Keys and buttons

const scrollPane = share => $("pane").scrollBy(0, share * $("pane").clientHeight);
const KEYS = {
  enter: nextUnmarked, arrowright: () => step(1), arrowleft: () => step(-1), n: () => stepQuestion(1), p: () => stepQuestion(-1),
  a: giveAll, f: giveFull, x: clear, k: keep, u: undo, r: rotate,
  c: () => $("comment").focus(), m: () => ($("score").focus(), $("score").select()),
  arrowdown: () => scrollPane(0.2), arrowup: () => scrollPane(-0.2), " ": event => scrollPane(event.shiftKey ? -0.85 : 0.85),
};

function actionOf(event) {
  const {target, key} = event, leave = () => target.blur();
  if (target === $("comment")) return key === "Escape" ? leave : key === "Enter" && (event.ctrlKey || event.metaKey) && (() => (leave(), nextUnmarked()));
  if (target === $("score") && key === "Escape") return () => (dropTypedMark(), leave(), showMark());
  if (target === $("score") && key === "Enter") return () => takeTypedMark() && (leave(), nextUnmarked());
  if (target.matches("input:not([type=checkbox]), select")) return ["Enter", "Escape"].includes(key) && target.matches("input") && leave;
  if (event.ctrlKey || event.metaKey || event.altKey || (target.matches("button, summary, a, input") && ["Enter", " "].includes(key))) return null;
  // By the key's place, since on a French keyboard the row of digits types letters.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (digit && !key.startsWith("Arrow")) {
    const isShifted = event.shiftKey && key !== digit;
    return !event.repeat && (isShifted ? () => reuse(digit - 1) : digit === "0" ? giveZero : () => tick(digit - 1));
  }
  return KEYS[key.toLowerCase()];
}

addEventListener("keydown", event => {
  const action = script && !$("marking").hidden && actionOf(event);
  if (!action) return;
  event.preventDefault();
  if (action !== nextUnmarked || !event.repeat) notify("");
  action(event);
});
// After a click, Enter must go to the next answer and not press the same button again.
addEventListener("click", event => event.detail && event.target.closest("button, summary, [type=checkbox]")?.blur());
addEventListener("pagehide", () => script && takeTypedMark());
addEventListener("unhandledrejection", event => {
  notify(event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});

const CLICKS = {all: giveAll, full: giveFull, zero: giveZero, clear, unmarked: nextUnmarked, previous: () => step(-1), next: () => step(1)};
for (const [id, action] of Object.entries(CLICKS)) $(id).onclick = () => script && action();
$("dismiss").onclick = () => notify("");
$("comment").oninput = () => enter({comment: $("comment").value});
$("score").oninput = () => ($("score").dataset.isTyped = true);
$("score").onblur = takeTypedMark;
$("script").onchange = ({target}) => (go(state.scripts[target.selectedIndex]), target.blur());
$("question").onchange = ({target}) => {
  const of = questionsInOrder()[target.selectedIndex];
  go(firstOpen(of) ?? script, of);
  target.blur();
};
