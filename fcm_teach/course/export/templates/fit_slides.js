// Fit blocks on a slide: shrink a little, and carry over to another slide what still doesn't fit.

// Type size in pixels, and the size of figures relative to the notebook, from roomy to tightest.
const SIZES = [
  [34, 1.6], [32, 1.6], [30, 1.6], [30, 1.45], [28, 1.35], [28, 1.25], [26, 1.15],
  [26, 1.05], [24, 1], [24, 0.9], [22, 0.85],
];

const isShown = (block) => !block.matches("aside");
const isHeading = (block) => block.matches("h1, h2, h3, h4");
const isTooFull = (body) => body.scrollHeight > body.clientHeight;

// Show the blocks at the largest size that fits, and say whether any did.
function tryToFit(body, blocks) {
  body.replaceChildren(...blocks);
  return SIZES.some(([type, figures]) => {
    body.style.fontSize = `${type}px`;
    body.style.setProperty("--figure-scale", figures);
    return !isTooFull(body);
  });
}

// Put as many of the blocks as fit into a slide's body, and return the rest.
function fill(body, blocks) {
  if (tryToFit(body, blocks)) return [];
  const first = blocks.findIndex((block) => isShown(block) && !isHeading(block));
  const breaks = [...blocks.keys()]
    .filter((i) => i > first && isShown(blocks[i]) && !isHeading(blocks[i - 1]))
    .reverse();
  // A break between cells reads better than one inside a cell.
  const betweenCells = breaks.filter((i) => blocks[i].matches(".starts-cell"));
  for (const end of [...betweenCells, ...breaks]) {
    if (tryToFit(body, blocks.slice(0, end))) return blocks.slice(end);
  }
  const end = breaks.at(-1) ?? blocks.length;
  tryToFit(body, blocks.slice(0, end));
  return [...cutToFit(body, blocks[first]), ...blocks.slice(end)];
}

// Cut the end off a long table, list, listing or group of outputs, and return it as a block.
function cutToFit(body, block) {
  if (!block) return [];
  const rowsOf = (whole) => {
    if (whole.matches("ul, ol") || (whole.matches(".outputs") && whole.children.length > 1)) {
      return whole;
    }
    return whole.matches("pre") ? whole : whole.querySelector("tbody, pre, ul, ol");
  };
  const rows = rowsOf(block);
  if (!rows) return [];
  if (rows.matches("pre") && !rows.querySelector(".line")) {
    const lines = rows.innerHTML.trimEnd().split("\n");
    rows.innerHTML = lines.map((line) => `<span class="line">${line}\n</span>`).join("");
  }
  const rest = block.cloneNode(true);
  const restRows = rowsOf(rest);
  restRows.replaceChildren();
  while (isTooFull(body) && rows.children.length > 1) restRows.prepend(rows.lastElementChild);
  if (rows.matches("ol")) restRows.start = rows.start + rows.children.length;
  return restRows.children.length ? [rest] : [];
}
