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

/**
 * Without letter case or accents, so that `garcia` finds `García`.
 * @param {string} text
 */
function fold(text) {
  /** @type {Record<string, string>} */
  const plain = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
  return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[øłđıßæœ]/g, (letter) => plain[letter]);
}

const dialog = find("#student", HTMLDialogElement);
const dialogBody = find("#student-body", HTMLElement);
const search = find("#search", HTMLInputElement);
const body = find("#students tbody", HTMLTableSectionElement);
const headings = Array.from(find("#students thead tr", HTMLTableRowElement).cells);
const rows = Array.from(body.rows, (row) => {
  const cells = Array.from(row.cells, (cell) => cell.textContent ?? "");
  return { row, cells, text: fold(cells.join(" ")) };
});
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {HTMLElement} button */
async function copyFeedback(button) {
  const feedback = find("#student .feedback", HTMLPreElement);
  try {
    await navigator.clipboard.writeText(feedback.textContent ?? "");
    button.textContent = "On the clipboard";
  } catch {
    feedback.hidden = false;
    getSelection()?.selectAllChildren(feedback);
    button.textContent = "Selected: press Ctrl+C";
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.classList.contains("copy")) copyFeedback(target);
  // The review desk has no templates, and asks its server.
  const details = document.getElementById(`student-${target.dataset.student}`);
  if (details instanceof HTMLTemplateElement) {
    dialogBody.replaceChildren(details.content.cloneNode(true));
    dialog.showModal();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !dialog.open) {
    event.preventDefault();
    search.focus();
  }
});

find("#filters", HTMLElement).addEventListener("input", () => {
  const words = fold(search.value).split(/\s+/);
  const least = find("#least", HTMLInputElement).valueAsNumber;
  const most = find("#most", HTMLInputElement).valueAsNumber;
  const wantsLate = find("#late", HTMLInputElement).checked;
  for (const { row, text } of rows) {
    const score = parseFloat(row.dataset.score ?? "");
    const isInRange = (isNaN(least) || score >= least) && (isNaN(most) || score <= most);
    const hasWords = words.every((word) => text.includes(word));
    row.hidden = !(hasWords && isInRange && (!wantsLate || "late" in row.dataset));
  }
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
