// Going from answer to answer, and showing each with its mark. The next few are fetched ahead.
const AHEAD = 3, PARTS_KEPT = 40;
const parts = new Map(), scrolls = new Map();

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
    await Promise.all([answer, scans, earlier].filter(Boolean).flatMap(found => Array.from(found.querySelectorAll("img"), turnAsBefore)));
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
    return showLists();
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
  if (shown) showLists();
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
