// @ts-check
"use strict";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

const dialog = find("#student", HTMLDialogElement);
const search = find("#search", HTMLInputElement);
const body = find("#students tbody", HTMLTableSectionElement);
const headings = Array.from(find("#students thead tr", HTMLTableRowElement).cells);
const rows = Array.from(body.rows, (row) => {
  const cells = Array.from(row.cells, (cell) => cell.textContent ?? "");
  return { row, cells, text: cells.join(" ").toLowerCase() };
});
const collator = new Intl.Collator(undefined, { numeric: true });

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.student) {
    const details = find(`#student-${target.dataset.student}`, HTMLTemplateElement);
    find("#student-body", HTMLElement).replaceChildren(details.content.cloneNode(true));
    dialog.showModal();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !dialog.open) {
    event.preventDefault();
    search.focus();
  }
});

search.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  find("#shown", HTMLOutputElement).value = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length} shown`;
});

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    /** @type {(a: string, b: string) => number} */
    const compare = heading.classList.contains("number") ? (a, b) => Number(a || -1) - Number(b || -1) : collator.compare;
    rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    body.replaceChildren(...rows.map(({ row }) => row));
  });
});
