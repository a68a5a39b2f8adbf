// A photo that is dropped or pasted on a cell goes into a new Markdown cell just below, where a marker looks for it.
import { notebookPlugin } from "./notebooks.js";

const isPhoto = (file) => file.type.startsWith("image/");

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1]), onerror: reject });
    reader.readAsDataURL(file);
  });
}

// A file's own name may hold signs that would end the link.
async function photoCell(photos) {
  const named = await Promise.all(photos.map(async (photo, place) => [`photo-${place + 1}`, { [photo.type]: await base64(photo) }]));
  const source = named.map(([name]) => `![Photo](attachment:${name})`).join("\n\n");
  return { cell_type: "markdown", source, attachments: Object.fromEntries(named), metadata: {} };
}

export default async (lab) => {
  const { Notification } = await lab("@jupyterlab/apputils");
  return notebookPlugin(lab, "photos", ({ content }) => {
    async function attach(event, files) {
      const cell = content.widgets.find((widget) => widget.node.contains(event.target)) ?? content.activeCell;
      const jupyterTakesThem = cell.model.type === "markdown" && !cell.rendered && cell.editorWidget.node.contains(event.target);
      if (!files.length || (jupyterTakesThem && files.every(isPhoto))) return;
      event.preventDefault();
      event.stopPropagation();
      if (!files.every(isPhoto)) {
        Notification.info("Only pictures go into a notebook. Drop other files on the list of files.", { autoClose: 8000 });
      }
      if (!files.some(isPhoto)) return;
      const photos = await photoCell(files.filter(isPhoto));
      const place = content.widgets.indexOf(cell) + 1;
      content.model.sharedModel.insertCell(place, photos);
      content.widgets[place].rendered = true;
    }

    const listen = (type, listener) => content.node.addEventListener(type, listener, true);
    listen("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    listen("drop", (event) => attach(event, [...event.dataTransfer.files]));
    // Text copied from a word processor comes with a picture of itself.
    listen("paste", (event) => event.clipboardData.getData("text/plain") || attach(event, [...event.clipboardData.files]));
  });
};
