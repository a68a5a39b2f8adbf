// Wake each explorer as it nears the screen, land on a link's place, and mark what scrolls sideways.
addEventListener("DOMContentLoaded", () => {
  // Chromium ignores loading="lazy" on file://.
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target: explorer } of entries.filter((entry) => entry.isIntersecting)) {
        nearing.unobserve(explorer);
        const frame = Object.assign(document.createElement("iframe"), {
          src: explorer.dataset.player,
          title: explorer.querySelector("img").alt,
        });
        addEventListener("message", ({ source, data }) => {
          if (source !== frame.contentWindow || !(data?.explorerHeight > 0)) return;
          const { bottom } = explorer.getBoundingClientRect();
          frame.style.height = `${Math.ceil(data.explorerHeight)}px`;
          explorer.classList.add("live");
          // One that grows above the text must not move it, and not every browser sees to that.
          if (bottom < innerHeight / 4) scrollBy(0, explorer.getBoundingClientRect().bottom - bottom);
        });
        explorer.prepend(frame);
      }
    },
    { rootMargin: "400px 0px" },
  );
  document.querySelectorAll(".explorer").forEach((explorer) => nearing.observe(explorer));
  // The player also stacks the panels of a plain figure, which only a phone needs.
  if (matchMedia("(max-width: 720px)").matches) {
    document.querySelectorAll(".drawing").forEach((drawing) => nearing.observe(drawing));
  }

  // On a phone, the theme leaves its menu over the section that was chosen.
  addEventListener("click", ({ target }) => target.closest("dialog a[href^='#']")?.closest("dialog").close());
});

addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;

  function mark(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("scrolls", hidden > 1);
    box.classList.toggle("goes-on", hidden - box.scrollLeft > 4);
  }
  const resized = new ResizeObserver((entries) => entries.forEach((entry) => mark(entry.target)));
  for (const box of document.querySelectorAll("article :is(span.math, div.math > mjx-container, .picture, pre, .pst-scrollable-table-container)")) {
    resized.observe(box);
    box.addEventListener("scroll", () => mark(box), { passive: true });
  }

  // Typesetting has moved the place since the browser went to it.
  const place = document.querySelector(":target");
  if (!place || performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  for (let fold = place.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  place.scrollIntoView({ behavior: "instant" });
});
