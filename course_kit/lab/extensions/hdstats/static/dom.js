// Children go in as nodes or as text, never as HTML. Those that are false or missing are left out.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const addStyles = (file) => document.head.append(element("link", { rel: "stylesheet", href: new URL(file, import.meta.url) }));
