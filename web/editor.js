// The board that is painted on, with its attacks and degrees.

import { byId, figure, fillGrid, svgElement } from "./grid.js";
import { ask } from "./server.js";
import { boardOf, sizeOf, squareName } from "./state.js";

/** @typedef {import("./state.js").State} State */

export class Editor {
  /** @param {(index: number) => void} paint */
  constructor(paint) {
    this.paint = paint;
    this.rows = 0;
    this.columns = 0;
    /** @type {HTMLButtonElement[]} */
    this.cells = [];
    this.glyph = "Y";
    this.request = new AbortController();
    this.timer = 0;
  }

  /** @param {State} state @returns {string} its marks on the size that it now asks for, kept from the top left */
  resized(state) {
    const [rows, columns] = sizeOf(state);
    const kept = (/** @type {number} */ index) =>
      (index % columns < this.columns && state.marks[Math.floor(index / columns) * this.columns + (index % columns)]) || ".";
    return Array.from({ length: rows * columns }, (_, index) => kept(index)).join("").replace(/\.+$/, "");
  }

  /** Draws the marks at once, and the attacks when the server has worked them out. @param {State} state */
  show(state) {
    this.request.abort();
    clearTimeout(this.timer);
    const [rows, columns] = sizeOf(state);
    if (rows !== this.rows || columns !== this.columns) {
      [this.rows, this.columns] = [rows, columns];
      this.cells = fillGrid(byId("board"), rows, columns, this.paint);
      const stack = /** @type {HTMLElement} */ (byId("board").parentElement);
      stack.style.setProperty("--rows", `${rows}`);
      stack.style.setProperty("--columns", `${columns}`);
      byId("arrows").setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    }
    this.draw(state, {});
    const { signal } = (this.request = new AbortController());
    const survey = () =>
      ask({ command: "check", ...boardOf(state) }, signal, (event) => this.draw(state, event)).catch((error) => {
        if (!signal.aborted) byId("board-error").textContent = error.message;
      });
    this.timer = setTimeout(survey, 60);
  }

  /** @param {State} state @param {Partial<import("./server.js").Survey>} survey */
  draw(state, { degrees = [], safe = [], attacks, glyph = this.glyph }) {
    this.glyph = glyph;
    this.cells.forEach((cell, index) => {
      const kind = { X: "piece", "*": "hole", "#": "wall" }[state.marks[index]];
      const attacked = !kind && safe[index] === false;
      const degree = !kind && state.degrees && index in degrees ? `${degrees[index]}` : "";
      for (const name of ["hole", "wall"]) cell.classList.toggle(name, kind === name);
      cell.classList.toggle("attacked", attacked);
      cell.replaceChildren(kind === "piece" ? figure(glyph) : degree);
      const facts = [squareName(index, this.rows, this.columns), kind, attacked && "attacked", degree && `degree ${degree}`];
      cell.title = facts.filter(Boolean).join(", ");
      cell.setAttribute("aria-label", cell.title);
    });
    const [x, y] = [(/** @type {number} */ i) => (i % this.columns) + 0.5, (/** @type {number} */ i) => Math.floor(i / this.columns) + 0.5];
    const lines = (attacks || []).map(([from, to]) => svgElement("line", { x1: x(from), y1: y(from), x2: x(to), y2: y(to) }));
    byId("arrows").replaceChildren(...lines);
    if (!attacks) return;
    const pairs = attacks.length === 0 ? "The pieces are at peace" : `${attacks.length} attacking pair${attacks.length > 1 ? "s" : ""}`;
    const help = "Riders pass over a hole and stop at a wall. Painted pieces are fixed, and count towards k.";
    byId("survey").textContent = state.marks.includes("X") ? `${pairs}. Dotted squares are under attack.` : help;
  }
}
