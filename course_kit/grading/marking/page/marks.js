// Giving marks and comments to the answer on the screen.
const phrases = new Map(), undoable = [];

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
