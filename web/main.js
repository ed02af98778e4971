// The explorer: it ties the form, the editor and the answer to one state, which the address holds.

import { Answer } from "./answer.js";
import { Editor } from "./editor.js";
import { byId } from "./grid.js";
import { startMoves } from "./moves.js";
import { Placements } from "./placements.js";
import { EXAMPLES, commandOf, linkOf, questionOf, stateOfLink } from "./state.js";

/** @typedef {import("./state.js").State} State */

const form = /** @type {HTMLFormElement} */ (byId("form"));
const answer = new Answer();
const editor = new Editor(paint);
const showMoves = startMoves((piece) => update({ piece }));
let state = stateOfLink("");
/** @type {Placements | undefined} */
let placements;

/** @param {string} name @returns {HTMLInputElement} or the list of radio buttons, which has a value too */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * Any change to the question withdraws its answer.
 * @param {State} changes
 * @returns {boolean} whether it can be asked
 */
function update(changes) {
  state = { ...state, ...changes };
  for (const [name, value] of Object.entries(changes).filter(([each]) => field(each))) {
    if (field(name).type === "checkbox") field(name).checked = Boolean(value);
    else if (field(name).value !== value) field(name).value = value;
  }
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-for]"))) {
    element.hidden = !`${element.dataset.for}`.split(" ").includes(state.task);
  }
  if (Object.keys(changes).some((name) => name !== "degrees")) {
    answer.clear();
    placements = undefined;
  }
  showMoves(state.piece);
  for (const id of ["board-error", "copied", "command"]) byId(id).textContent = "";
  try {
    if (!("marks" in changes)) state.marks = editor.resized(state);
    history.replaceState(null, "", linkOf(state));
    editor.show(state);
    byId("command").textContent = commandOf(questionOf(state));
    return true;
  } catch (error) {
    byId("board-error").textContent = /** @type {Error} */ (error).message;
    return false;
  }
}

/** @param {number} index */
function paint(index) {
  const marks = [...state.marks.padEnd(index + 1, ".")];
  marks[index] = marks[index] === field("brush").value ? "." : field("brush").value;
  update({ marks: marks.join("").replace(/\.+$/, "") });
}

/** @param {number} step */
function browse(step) {
  if (!placements && update({})) placements = new Placements(answer, questionOf(state));
  if (placements) placements.move(step);
}

function run() {
  placements = undefined;
  if (state.task === "list") browse(1);
  else if (update({})) answer.run(questionOf(state));
}

async function drawAtRandom() {
  if (!update({})) return;
  const question = { ...questionOf(state), random: true, seed: `${Math.floor(Math.random() * 1e6)}` };
  byId("command").textContent = commandOf(question);
  const finished = await answer.run(question, (event) => answer.show(event, "Drawn at random"));
  if (finished && !answer.svg) answer.show({}, "There is no placement.");
}

/** @param {string} text @param {string} what */
function copy(text, what) {
  navigator.clipboard.writeText(text).then(
    () => (byId("copied").textContent = `${what} is copied.`),
    () => (byId("copied").textContent = `The browser would not copy it: ${text}`),
  );
}

function openLink() {
  const isShared = Boolean(location.hash);
  if (update(stateOfLink(location.hash)) && isShared) run();
}

form.addEventListener("input", (event) => {
  const { name, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name in state) update({ [name]: type === "checkbox" && !checked ? "" : value });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-example]"))) {
  button.onclick = () => update(EXAMPLES[`${button.dataset.example}`]) && run();
}
byId("clear").onclick = () => update({ marks: "" });
byId("stop").onclick = () => answer.stop();
byId("previous").onclick = () => browse(-1);
byId("next").onclick = () => browse(1);
byId("random").onclick = drawAtRandom;
byId("copy").onclick = () => copy(`${byId("command").textContent}`, "The command");
byId("share").onclick = () => copy(location.href, "The link");
byId("download").onclick = () => answer.download();
window.onhashchange = openLink;
openLink();
