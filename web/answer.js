// Running a question, and showing what comes back.

import { byId } from "./grid.js";
import { ask } from "./server.js";

/**
 * @typedef {import("./server.js").ServerEvent} ServerEvent
 * @typedef {import("./state.js").Question} Question
 */

/** @param {string} tag @param {string} className @param {string} text @returns {HTMLElement} */
function textElement(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {string} id @param {boolean} enabled */
export function enable(id, enabled) {
  /** @type {HTMLButtonElement} */ (byId(id)).disabled = !enabled;
}

/** @param {import("./server.js").Result} result @returns {HTMLElement[]} */
function numbersOf({ count, counts, k, lower, upper, lower_source, upper_source }) {
  if (counts) {
    const list = Object.assign(document.createElement("ol"), { start: 0 });
    list.append(...counts.map((each) => textElement("li", "", each)));
    return [textElement("p", "hint", "The placements of each number of pieces:"), list];
  }
  if (count) return [textElement("p", "headline", count + (k === undefined ? "" : ` with k = ${k}`))];
  if (lower === undefined) return [];
  const size = lower === upper ? `${lower} in each army, proved` : `At least ${lower} and at most ${upper}, not proved`;
  const sources = `Lower bound: ${lower_source}. Upper bound: ${upper_source}.`;
  return [textElement("p", "headline", size), textElement("p", "hint", sources)];
}

export class Answer {
  constructor() {
    this.request = new AbortController();
    this.svg = "";
  }

  clear() {
    this.request.abort();
    this.svg = "";
    for (const id of ["answer", "error", "status"]) byId(id).replaceChildren();
    for (const id of ["stop", "download"]) enable(id, false);
  }

  stop() {
    this.request.abort();
    enable("stop", false);
    byId("status").textContent = "Stopped.";
  }

  /**
   * @param {Question} question
   * @param {(event: ServerEvent) => void} receive is given each result
   * @returns {Promise<boolean>} whether it ran to the end
   */
  async run(question, receive = (event) => this.show(event)) {
    this.clear();
    const { signal } = (this.request = new AbortController());
    enable("stop", true);
    byId("status").textContent = "Working…";
    try {
      await ask(question, signal, (event) => {
        const share = event.share ? `: ${Math.floor(100 * event.share)}%` : "";
        if (event.progress) byId("status").textContent = `Working: ${event.progress}${share}`;
        if (event.result && event.result.status === "stopped") throw new Error(`No answer: ${event.result.reason}`);
        if (event.result) receive(event);
      });
    } catch (error) {
      if (!signal.aborted) byId("error").textContent = /** @type {Error} */ (error).message;
    }
    if (signal.aborted) return false;
    enable("stop", false);
    byId("status").textContent = "";
    return !byId("error").textContent;
  }

  /**
   * The server escapes all text in its SVG and HTML.
   * @param {ServerEvent} event
   * @param {string} headline
   */
  show({ result, description = "", svg = "", html }, headline = "") {
    const parsed = new DOMParser().parseFromString(html || svg, "text/html");
    const picture = parsed.querySelector("svg");
    this.svg = picture ? new XMLSerializer().serializeToString(picture) : "";
    enable("download", Boolean(picture));
    const words = html || !result ? [] : [textElement("p", "hint", description), ...numbersOf(result)];
    if (headline) words.push(textElement("p", "headline", headline));
    byId("answer").replaceChildren(...words, ...parsed.querySelectorAll("body > *"));
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.svg], { type: "image/svg+xml" }));
    Object.assign(document.createElement("a"), { href, download: "truce.svg" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10000);
  }
}
