// What the page's scripts share. They are joined into one, and the last, instructor.js or assistant.js, defines `host`.
const $ = id => document.getElementById(id);
const figure = value => String(Math.round(value * 100) / 100);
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
