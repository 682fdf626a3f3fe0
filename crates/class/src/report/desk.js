// @ts-check
// The review desk's controls. It follows report.js in the page.
"use strict";

const ids = rows.map(({ cells }) => cells[0]);
const queue = Array.from(document.querySelectorAll(".queue [data-student]"), (button) => button.textContent ?? "");
const progress = find("#progress", HTMLElement);
const standingReason = "The mark was checked";
let shownId = "";
let hasSaved = false;
// Keys are ignored while a student is saved or fetched, so that none decides about the next.
let isBusy = false;
let previews = 0;

/**
 * @param {string} action
 * @param {Record<string, string>} request
 * @returns {Promise<string>}
 */
async function ask(action, request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(action, options).catch(() => {
    throw new Error("`mazegrade review` has stopped. Start it again, and open its new address");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** @param {string} name */
function field(name) {
  return find(`#decision [name=${name}]`, HTMLInputElement);
}

/** What the form says, as the columns of adjustments.csv. */
function decision() {
  const entries = Array.from(new FormData(find("#decision", HTMLFormElement)), ([name, value]) => [name, String(value).trim()]);
  /** @type {Record<string, string>} */
  const cells = Object.fromEntries(entries);
  if (!cells.score && !cells.change) {
    cells.score = "stands";
    cells.reason ||= standingReason;
  }
  return cells;
}

/** @param {unknown} problem */
function describe(problem) {
  const text = problem instanceof Error ? problem.message : String(problem);
  return text.charAt(0).toUpperCase() + text.slice(1) + ".";
}

/**
 * @param {string} text
 * @param {boolean} isProblem
 */
function say(text, isProblem) {
  const output = find("#final", HTMLOutputElement);
  output.value = text;
  output.classList.toggle("lost", isProblem);
}

/** @param {string} id */
async function show(id) {
  isBusy = true;
  previews++;
  shownId = id;
  try {
    // The server has escaped every word of a student's.
    dialogBody.innerHTML = await ask("student", { id });
  } catch (problem) {
    dialogBody.textContent = describe(problem);
  }
  if (!dialog.open) dialog.showModal();
  document.querySelector("#source .cited")?.scrollIntoView({ block: "center" });
  dialog.scrollTop = 0;
  dialogBody.focus({ preventScroll: true });
  isBusy = false;
}

async function preview() {
  const number = ++previews;
  const cells = decision();
  try {
    const text = await ask("preview", { ...cells, reason: cells.reason || "None yet" });
    if (number === previews) say(text, false);
  } catch (problem) {
    if (number === previews) say(describe(problem), true);
  }
}

async function save() {
  const cells = decision();
  if (!cells.reason) return field("reason").focus();
  isBusy = true;
  previews++;
  try {
    progress.textContent = `Saved ${shownId}. ${await ask("decide", cells)}.`;
  } catch (problem) {
    isBusy = false;
    return say(describe(problem), true);
  }
  hasSaved = true;
  const place = queue.indexOf(shownId);
  if (place >= 0) queue.splice(place, 1);
  if (place < 0 || !queue.length) return dialog.close();
  progress.textContent += ` ${queue.length} left.`;
  await show(queue[place % queue.length]);
}

/** @param {number} step */
function move(step) {
  if (queue.length) show(queue[(queue.indexOf(shownId) + step + queue.length) % queue.length]);
}

/** @type {Record<string, () => void>} */
const keys = {
  s() {
    // A number that has been typed is not thrown away by one key.
    if (decision().score === "stands") save();
  },
  c: () => field("change").focus(),
  t: () => field("score").focus(),
  r: () => field("reason").focus(),
  n: () => move(1),
  p: () => move(-1),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  const action = keys[event.key.toLowerCase()];
  if (!action || !dialog.open || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!isBusy && !event.repeat) action();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.student) show(ids[Number(target.dataset.student)]);
});

dialogBody.addEventListener("input", ({ target }) => {
  if (target === field("change")) field("score").value = "";
  if (target === field("score")) field("change").value = "";
  const { change, score } = decision();
  field("reason").placeholder = change || score !== "stands" ? "Type a reason, and press Enter" : standingReason;
  if (target !== field("reason")) preview();
});

dialogBody.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isBusy) save();
});

dialog.addEventListener("close", () => {
  if (hasSaved) location.reload();
});
