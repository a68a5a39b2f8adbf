// The saved verdict that still holds for an answer. `course_kit/check/receipt.py` writes what is read here.
import { joined, source } from "./cells.js";

const HEADING = /^. (Right|Partly right|Wrong|Well formed|Not attempted)(?: · ([\d.]+) \/)?/;

const outputs = (cell) => [cell.outputs ?? []].flat().filter(Boolean);

export const hasNoReceipt = (output) => output.output_type === "display_data" && !output.metadata?.hdstats?.verdicts;

export function verdictOn(id, answer, check, cells) {
  const receipts = cells.flatMap(outputs).flatMap((output) => output.metadata?.hdstats?.verdicts?.[id] ?? []);
  const digest = crc32(source(answer).trim());
  const holding = receipts.filter((receipt) => receipt.answer === digest).sort((a, b) => b.time - a.time);
  return holding[0] ?? withoutReceipt(answer, check);
}

// The first release saved only the card. It holds unless the answer has been run or edited since.
function withoutReceipt(answer, check) {
  const cards = outputs(check).filter(hasNoReceipt);
  const heading = cards.map((card) => HEADING.exec(joined(card.data?.["text/plain"]))).find(Boolean);
  if (!heading || answer.metadata?.hdstats?.edited || answer.execution_count > check.execution_count) return undefined;
  return heading[1] === "Not attempted" ? undefined : { status: heading[1].toLowerCase(), score: Number(heading[2] ?? 0) };
}

// The browser's own digests are missing on plain http.
function crc32(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return ~crc >>> 0;
}
