// An assistant's file: the answers are in the page, and the marks stay in the browser until they are saved as a file.
const packet = JSON.parse($("packet").textContent);
let sentUpTo = 0;
const hasUnsent = () => outbox.all.some(edit => edit.revision > sentUpTo);

const host = {
  lastStep: "Press “Save marks to send”.",
  showsNames: () => false,
  part: async path => packet.parts[path],
  changed() {
    $("saving").className = outbox.isKept ? "" : "warning";
    $("saving").textContent = !outbox.isKept ? "This browser keeps nothing: save your marks before you close the page"
      : !outbox.all.length ? "" : hasUnsent() ? `${outbox.all.length} kept in this browser` : "All are in the file that you saved";
  },
};

$("send").onclick = () => {
  const marker = $("marker").value.trim(), {course, unit} = state;
  if (!takeTypedMark()) return;
  if (!marker) return notify("Type your name first: it goes with your marks."), $("marker").focus();
  download(`marks-${unit}-${marker}.json`, JSON.stringify({course, unit, marker, packet: packet.id, edits: outbox.all}, null, 1));
  sentUpTo = Math.max(0, ...outbox.all.map(edit => edit.revision));
  host.changed();
  notify("Send that file to the instructor. You may go on, and send a newer one later.");
};

$("resume").onchange = async ({target}) => {
  const saved = await target.files[0].text().then(JSON.parse).catch(() => null);
  target.value = "";
  if (saved?.packet !== packet.id) return notify("Those marks were not saved from this page.");
  for (const edit of saved.edits) if (edit.revision > (outbox.get(edit.script, edit.question)?.revision ?? 0)) outbox.put(edit);
  $("marker").value = saved.marker;
  host.changed();
  go(script);
};

addEventListener("beforeunload", event => !outbox.isKept && hasUnsent() && event.preventDefault());

outbox = new Outbox(packet.id, () => (showMark(), host.changed()));
if (outbox.isKept) {
  $("marker").value = localStorage.getItem("hdstats-marker") ?? "";
  $("marker").oninput = () => localStorage.setItem("hdstats-marker", $("marker").value);
}
host.changed();
show(packet.state);
