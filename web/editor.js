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
    const marks = Array.from({ length: rows * columns }, (_, index) => {
      const [row, column] = [Math.floor(index / columns), index % columns];
      return (column < this.columns && state.marks[row * this.columns + column]) || ".";
    });
    return marks.join("").replace(/\.+$/, "");
  }

  /**
   * Draws the marks at once, and the attacks when the server has worked them out.
   * @param {State} state
   */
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
      for (const each of ["hole", "wall"]) cell.classList.toggle(each, kind === each);
      cell.classList.toggle("attacked", attacked);
      cell.replaceChildren(kind === "piece" ? figure(glyph) : degree);
      const name = squareName(index, this.rows, this.columns);
      cell.title = [name, kind, attacked && "attacked", degree && `degree ${degree}`].filter(Boolean).join(", ");
      cell.setAttribute("aria-label", cell.title);
    });
    const x = (/** @type {number} */ index) => (index % this.columns) + 0.5;
    const y = (/** @type {number} */ index) => Math.floor(index / this.columns) + 0.5;
    const lines = (attacks || []).map(([a, b]) => svgElement("line", { x1: x(a), y1: y(a), x2: x(b), y2: y(b) }));
    byId("arrows").replaceChildren(...lines);
    if (!attacks) return;
    const { length } = attacks;
    const pairs = length === 0 ? "The pieces are at peace" : `${length} attacking pair${length > 1 ? "s" : ""}`;
    const help = "Riders pass over a hole and stop at a wall. Painted pieces are fixed, and count towards k.";
    byId("survey").textContent = state.marks.includes("X") ? `${pairs}. Dotted squares are under attack.` : help;
  }
}
