// The names of candidates and sets. A candidate is its index: nine a cell, in reading order.

/**
 * @param {number} candidate
 * @returns {{row: number, column: number, digit: number}} Each from 1.
 */
export function parts(candidate) {
  const cell = cellOf(candidate);
  return { row: Math.floor(cell / 9) + 1, column: (cell % 9) + 1, digit: (candidate % 9) + 1 };
}

/**
 * @param {{row: number, column: number, digit: number}} parts
 * @returns {number}
 */
export function candidateAt({ row, column, digit }) {
  return (row - 1) * 81 + (column - 1) * 9 + digit - 1;
}

/**
 * @param {number} candidate
 * @returns {string} Such as 2r4c2.
 */
export function candidateName(candidate) {
  const { row, column, digit } = parts(candidate);
  return `${digit}r${row}c${column}`;
}

/**
 * @param {number} candidate
 * @param {string} letter R, C, B, N, H or K for a truth, and in lower case for a link.
 * @param {import("./types.js").Rules} rules
 * @returns {string[]} Its sets or clues of that kind. A variant may have none, or several.
 */
export function setNames(candidate, letter, { regions, items }) {
  const [{ row, column, digit }, cell] = [parts(candidate), cellOf(candidate)];
  const own = items.filter(({ name, cells }) => name[0] === letter.toUpperCase() && cells.includes(cell));
  switch (letter.toUpperCase()) {
    case "N":
      return [`${row}${letter}${column}`];
    case "H":
      return own.map(({ name }) => `${digit}${letter}${name.slice(1)}`);
    case "K":
      return letter === "K" ? own.map(({ name }) => name) : [];
    default: {
      const house = { R: row, C: column, B: regions[cell] }[letter.toUpperCase()];
      return house ? [`${digit}${letter}${house}`] : [];
    }
  }
}

/**
 * @param {number} candidate
 * @returns {number} Its cell's index, in reading order.
 */
export function cellOf(candidate) {
  return Math.floor(candidate / 9);
}

/**
 * @param {number} cell
 * @returns {string} Such as r4c2.
 */
export function cellName(cell) {
  return candidateName(cell * 9).slice(1);
}

/**
 * @param {number} one
 * @param {number} opposite
 * @returns {number[]} The second candidate's digit, at each corner of the rectangle that the two span.
 */
export function cornersOf(one, opposite) {
  const [a, b] = [parts(one), parts(opposite)];
  const corners = [a, b].flatMap(({ row }) =>
    [a, b].map(({ column }) => candidateAt({ row, column, digit: b.digit })),
  );
  return [...new Set(corners)];
}
