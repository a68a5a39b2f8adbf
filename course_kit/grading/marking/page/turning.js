// Turning photos.
const turns = new Map();
const turnsOf = picture => Number(picture.dataset.turns ?? 0);

// A quarter turn of the picture that is most in view, for a photo that was taken sideways.
function rotate() {
  const view = $("pane").getBoundingClientRect();
  const inView = picture => {
    const box = picture.getBoundingClientRect();
    return Math.min(box.bottom, view.bottom) - Math.max(box.top, view.top);
  };
  const [picture] = [...$("now").querySelectorAll("img")].sort((a, b) => inView(b) - inView(a));
  if (!picture?.complete) return;
  turn(picture);
  turns.set(picture.dataset.key, turnsOf(picture));
}

// A script comes back with each question, and should come back the way up that it was left.
async function turnAsBefore(picture) {
  picture.dataset.key ??= picture.src.length + picture.src.substr(picture.src.length / 2, 64);
  const isBehind = () => turnsOf(picture) !== (turns.get(picture.dataset.key) ?? 0);
  while (isBehind()) {
    await picture.decode();
    if (picture.complete && isBehind()) turn(picture);
  }
}

function turn(picture) {
  const canvas = make("canvas", {width: picture.naturalHeight, height: picture.naturalWidth}), context = canvas.getContext("2d");
  context.setTransform(0, 1, -1, 0, canvas.width, 0);
  context.drawImage(picture, 0, 0);
  picture.src = canvas.toDataURL();
  picture.dataset.turns = (turnsOf(picture) + 1) % 4;
}
