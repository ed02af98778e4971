// What the page shows, and the question, the command and the link that say the same.

/**
 * The form's fields by name, where a ticked box is "on", and `marks`: the board row by row, with . for a free square,
 * * for a hole, # for a wall and X for a piece. Squares past its end are free.
 * @typedef {Record<string, string>} State
 * @typedef {Record<string, string | boolean>} Question
 */

export const LONGEST_SIDE = 32;

/** @type {State} */
const DEFAULTS = {
  piece: "queen", rows: "8", columns: "8", wrap: "", marks: "", degrees: "", task: "count",
  k: "", attacks: "", symmetric: "", labelled: "", up_to_symmetry: "", in_n: "", colors: "2",
};

/** @type {Record<string, State>} */
export const EXAMPLES = {
  rooks: { ...DEFAULTS, piece: "rook", task: "explain", symmetric: "diagonal" },
  knights: { ...DEFAULTS, piece: "knight", task: "explain", k: "2", attacks: "all", in_n: "on", degrees: "on" },
  armies: { ...DEFAULTS, piece: "knight", task: "armies", colors: "5" },
};

/** @param {string} hash @returns {State} */
export function stateOfLink(hash) {
  const given = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(Object.entries(DEFAULTS).map(([key, value]) => [key, given.get(key) || value]));
}

/** @param {State} state @returns {string} */
export function linkOf(state) {
  const changed = Object.keys(DEFAULTS).filter((key) => state[key] !== DEFAULTS[key] || key === "task");
  return `#${new URLSearchParams(changed.map((key) => [key, state[key]]))}`;
}

/** @param {State} state @returns {[number, number]} the rows and columns; throws unless the editor can show them */
export function sizeOf(state) {
  const [rows, columns] = [Number(state.rows), Number(state.columns)];
  const fits = (/** @type {number} */ side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  if (fits(rows) && fits(columns)) return [rows, columns];
  throw new Error(`Rows and columns must be whole numbers from 1 to ${LONGEST_SIDE}. The command takes larger boards.`);
}

/** @param {number} index @param {number} rows @param {number} columns @returns {string} as in chess */
export function squareName(index, rows, columns) {
  const column = index % columns;
  return `${column < 26 ? "" : "a"}${String.fromCharCode(97 + (column % 26))}${rows - Math.floor(index / columns)}`;
}

/** @param {State} state @returns {Question} its size, and what is painted on it */
export function boardOf(state) {
  const [rows, columns] = sizeOf(state);
  const marks = [...state.marks.slice(0, rows * columns)];
  const squares = (/** @type {string} */ mark) =>
    marks.flatMap((each, index) => (each === mark ? [squareName(index, rows, columns)] : [])).join(",");
  const board = rows === columns ? `${rows}` : `${rows}x${columns}`;
  const painted = { holes: squares("*"), walls: squares("#"), fixed: squares("X") };
  return { pieces: state.piece, board, wrap: state.wrap, ...painted };
}

/** @param {State} state @returns {Question} */
export function questionOf(state) {
  const { task } = state;
  const inN = task === "formula" || (task === "explain" && state.in_n);
  /** @type {Question} */
  const question = { command: task, ...(inN ? { pieces: state.piece, board: "n", wrap: state.wrap } : boardOf(state)) };
  if (task === "armies") return { ...question, colors: state.colors };
  const { k, attacks, symmetric } = state;
  const classes = task !== "explain" && Boolean(state.up_to_symmetry);
  return { ...question, k, attacks, symmetric, labelled: Boolean(state.labelled), up_to_symmetry: classes };
}

/** @param {Question} question @returns {string} for a POSIX shell */
export function commandOf({ command, pieces, board, ...options }) {
  const quoted = (/** @type {string | boolean} */ word) =>
    /^[\w.,:+=/-]+$/.test(`${word}`) ? `${word}` : `'${`${word}`.replace(/'/g, "'\\''")}'`;
  const flags = Object.entries(options).filter(([, value]) => value).map(([key, value]) => {
    const flag = key === "k" ? "-k" : `--${key.replace(/_/g, "-")}`;
    return value === true ? flag : `${flag} ${quoted(value)}`;
  });
  // A piece that starts like an option must not be read as one.
  const piece = `${pieces}`.startsWith("-") ? ` ${pieces}` : pieces;
  return ["truce", quoted(command), quoted(piece), quoted(board), ...flags].join(" ");
}
