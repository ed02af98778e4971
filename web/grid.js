// A board of buttons, which is one stop for the Tab key and is walked with the arrow keys.

/**
 * @param {HTMLElement} grid
 * @param {number} rows
 * @param {number} columns
 * @param {(index: number) => void} choose called on a click, on Space or Enter, and on a drag of the mouse
 * @returns {HTMLButtonElement[]}
 */
export function fillGrid(grid, rows, columns, choose) {
  const cells = Array.from({ length: rows * columns }, () => document.createElement("button"));
  cells.forEach((cell, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    cell.type = "button";
    cell.tabIndex = index === 0 ? 0 : -1;
    cell.classList.toggle("dark", (rows - row + column) % 2 === 1);
    cell.onfocus = () => cells.forEach((each) => (each.tabIndex = each === cell ? 0 : -1));
    cell.onmousedown = (event) => event.button === 0 && choose(index);
    cell.onmouseenter = (event) => event.buttons === 1 && choose(index);
    cell.onclick = (event) => event.detail === 0 && choose(index);
    cell.onkeydown = (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      const [down, across] = [row + step[0], column + step[1]];
      if (down >= 0 && down < rows && across >= 0 && across < columns) cells[down * columns + across].focus();
    };
  });
  grid.style.setProperty("--columns", `${columns}`);
  grid.replaceChildren(...cells);
  return cells;
}

/** @param {string} name @param {Record<string, string | number>} attributes @returns {SVGElement} */
export function svgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, `${value}`));
  return element;
}

/** @param {string} glyph @returns {SVGElement} */
export function figure(glyph) {
  const svg = svgElement("svg", { viewBox: "0 0 100 100" });
  svg.append(svgElement("use", { href: `#truce-${glyph}` }));
  return svg;
}

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
