// The search page: for each section, the passage that best matches every word asked for.
(() => {
  const MOST = 60, LONGEST = 500;
  const FORMULA = /(\\\(.*?\\\))/s;
  const plain = (text) => text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
  const stem = (word) => word.replace(/(?<=.{4})(?:ies|ing|ed|es|e|s|y)$/, "");
  const starting = (pattern, flags) => new RegExp(`(?<![\\p{L}\\d])${pattern}`, `u${flags}`);

  const query = new URLSearchParams(location.search).get("q") ?? "";
  const stems = (plain(query).match(/[\p{L}\d]+/gu) ?? []).map(stem);
  const words = stems.map((one) => starting(one, ""));
  const phrase = starting(stems.join("\\p{L}*[^\\p{L}\\d]+"), "");

  function* matches() {
    for (const [page, sections] of Object.entries(PAGES)) {
      for (const [headings, passages] of sections) {
        const above = plain(headings.join(" "));
        const found = passages.flatMap(([anchor, text]) => {
          const own = plain(text), missing = words.filter((word) => !word.test(own));
          if (missing.length === words.length || !missing.every((word) => word.test(above))) return [];
          const isHeading = phrase.test(own) && text.startsWith(headings.at(-1));
          const score = (isHeading ? 4 : 0) + (phrase.test(own) ? 2 : 0) - missing.length;
          return [{ link: `${page}.html#${anchor}`, headings, text, score }];
        });
        const [best] = found.sort((a, b) => b.score - a.score);
        if (best) yield { ...best, score: best.score + found.length / (found.length + 3) };
      }
    }
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function excerpt(text) {
    const isFound = (part) => words.some((word) => word.test(plain(part)));
    const shown = text.length > LONGEST ? text.split("\n").filter(isFound).slice(0, 3).join(" … ") : text;
    const marked = (part) => part.split(/([\p{L}\d]+)/u).map((word) => (isFound(word) ? element("mark", word) : word));
    return shown.split(FORMULA).flatMap((part, place) => (place % 2 ? [part] : marked(part)));
  }

  function result({ link, headings, text }) {
    const title = Object.assign(element("a", headings.join(" › ")), { href: link });
    return element("li", title, element("p", ...(text === headings.at(-1) ? [] : excerpt(text))));
  }

  for (const box of document.querySelectorAll('input[name="q"]')) box.value = query;
  if (!words.length) return;
  const found = [...matches()].sort((a, b) => b.score - a.score);
  const count = found.length > MOST ? `The best ${MOST} of ${found.length} places.` : `Places found: ${found.length}.`;
  const list = element("ul", ...found.slice(0, MOST).map(result));
  document.getElementById("search-results").append(element("p", found.length ? count : "No passage has all these words."), list);
})();
