// Lets the reader sort and filter the tables, which can be read without it.
// biome-ignore lint/suspicious/noRedundantUseStrict: the page holds this as a script, not a module.
"use strict";
const linesAtOnce = 300;
const collator = new Intl.Collator("en", {numeric: true});

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// A word that the line must hold, or a limit on a column, such as cells<3000.
function testFor(word, headings) {
  const [, name, sign, orEqual, digits] = word.match(/^(.+?)([<>])(=?)(-?[\d.]+)$/) ?? [];
  const column = headings.includes(name) ? headings.indexOf(name)
      : headings.findIndex((heading) => name && heading.includes(name));
  if (column < 0) return (line) => line.text.includes(word);
  const limit = parseFloat(digits);
  return (line) => {
    const value = parseFloat(line.cells[column]);
    return (sign === "<" ? value < limit : value > limit) || (orEqual && value === limit);
  };
}

// Cells without a figure come last in either direction.
function order(column, isNumeric, direction) {
  return (first, second) => {
    const [a, b] = [first.cells[column], second.cells[column]];
    const [x, y] = isNumeric ? [parseFloat(a), parseFloat(b)] : [NaN, NaN];
    if (Number.isNaN(x) !== Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
    return direction * (Number.isNaN(x) ? collator.compare(a, b) : x - y);
  };
}

function enliven(table) {
  const headers = [...table.tHead.rows[0].cells];
  const headings = headers.map((header) => header.textContent.toLowerCase().replaceAll(" ", ""));
  const lines = [...table.tBodies[0].rows].map((row) => {
    const cells = [...row.cells].map((cell) => cell.textContent);
    return {row, cells, text: [...cells, row.className].join(" ").toLowerCase()};
  });
  const filter = element("input", {type: "search", ariaLabel: "Filter",
      placeholder: "Filter by words, or by limits such as column<100"});
  const count = element("span");
  const showAll = element("button", {textContent: "Show all"});
  let most = linesAtOnce;

  function show() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = words.map((word) => testFor(word, headings));
    const matches = lines.filter((line) => tests.every((test) => test(line)));
    const body = element("tbody");
    for (const line of matches.slice(0, most)) body.append(line.row);
    table.tBodies[0].replaceWith(body);
    showAll.hidden = matches.length <= most;
    count.textContent = `${matches.length} of ${lines.length}` +
        (showAll.hidden ? "" : `, the first ${most} shown `);
  }

  headers.forEach((header, column) => {
    header.replaceChildren(element("button", {textContent: header.textContent}));
    header.onclick = () => {
      const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      lines.sort(order(column, header.classList.contains("number"), direction));
      show();
    };
  });
  filter.oninput = () => { most = linesAtOnce; show(); };
  showAll.onclick = () => { most = Infinity; show(); };

  const controls = element("p", {className: "controls"});
  controls.append(filter, count, showAll);
  table.parentElement.before(controls);
  show();
  table.classList.add("ready");
}

document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", () => document.querySelectorAll("table.data").forEach(enliven));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".row:target .close")?.click();
});
