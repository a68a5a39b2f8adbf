// What the cells of a saved notebook mean. Any field may be missing, since other editors drop metadata.

export const joined = (text) => [text ?? ""].flat().join("");
export const source = (cell) => joined(cell.source).replaceAll("\r\n", "\n");
export const tags = (cell) => [cell.metadata?.tags ?? []].flat();
export const isCode = (cell) => cell.cell_type === "code";

// The unit that a set-up cell names.
export const unitSetUpBy = (code) => /^check = checker\(["'](\w+)["']\)/m.exec(code)?.[1];
