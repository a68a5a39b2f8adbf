// Turning photos.
const turns = new Map();

// A quarter turn of the picture that is most in view, for a photo that was taken sideways.
function rotate() {
  const view = $("pane").getBoundingClientRect();
  const inView = picture => {
    const box = picture.getBoundingClientRect();
    return Math.min(box.bottom, view.bottom) - Math.max(box.top, view.top);
  };
  const [picture] = [...$("now").querySelectorAll("img")].sort((a, b) => inView(b) - inView(a));
  if (!picture) return;
  turns.set(picture.dataset.key, ((turns.get(picture.dataset.key) ?? 0) + 1) % 4);
  turn(picture);
}

// A script comes back with each question, and should come back the way up that it was left.
async function turnAsBefore(picture) {
  picture.dataset.key = picture.src.length + picture.src.substr(picture.src.length / 2, 64);
  for (let left = turns.get(picture.dataset.key); left > 0; left--) {
    await picture.decode();
    turn(picture);
  }
}

function turn(picture) {
  const canvas = make("canvas", {width: picture.naturalHeight, height: picture.naturalWidth}), context = canvas.getContext("2d");
  context.setTransform(0, 1, -1, 0, canvas.width, 0);
  context.drawImage(picture, 0, 0);
  picture.src = canvas.toDataURL();
}
