// What each key and button does.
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
