// The board's geometry and scoring, so that a play's points show as its tiles are laid.
// The server has the last word on every play.

export const SIZE = 15;
export const CENTRE = 112;
export const RACK_SIZE = 7;
export const EMPTY = ".".repeat(SIZE * SIZE);
export const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const BINGO = 50;
const TILES = `?${ALPHABET}`;
const VALUES = [0, 1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10];
const COUNTS = [2, 9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1];
/** d and t double and triple a letter, D and T a word. */
const QUARTER = "T..d...T .D...t.. ..D...d. d..D...d ....D... .t...t.. ..d...d. T..d...D".split(
  " ",
);
/** @type {Record<string, number[]>} */
const TIMES = { ".": [1, 1], d: [2, 1], t: [3, 1], D: [1, 2], T: [1, 3] };

/** @param {number} square */
export const rowOf = (square) => Math.floor(square / SIZE);
/** @param {number} square */
export const columnOf = (square) => square % SIZE;

/**
 * What a square multiplies its letter by, and its word.
 * @param {number} square
 */
export function premium(square) {
  const [row, column] = [rowOf(square), columnOf(square)].map((at) => Math.min(at, SIZE - 1 - at));
  return TIMES[QUARTER[row][column]];
}

/** @param {string} letter */
export const isBlank = (letter) => !ALPHABET.includes(letter);
/** @param {string} letter */
export const tileOf = (letter) => (isBlank(letter) ? "?" : letter);
/** @param {string} letter */
export const worth = (letter) => VALUES[TILES.indexOf(tileOf(letter))];

/**
 * @param {string} rack
 * @param {Iterable<string>} tiles
 */
export const without = (rack, tiles) =>
  [...tiles].reduce((left, tile) => left.replace(tile, ""), rack);

/**
 * The tiles that are neither on the board nor on the rack, in order.
 * @param {Scrabble.Board} board
 * @param {string} rack
 */
export function unseen(board, rack = "") {
  const set = [...TILES].map((tile, at) => tile.repeat(COUNTS[at])).join("");
  return without(set, [...[...board.replaceAll(".", "")].map(tileOf), ...rack]);
}

/** @param {Scrabble.Board} board */
export const bagSize = (board) => Math.max(0, unseen(board).length - 2 * RACK_SIZE);
/** @param {Scrabble.Board} board */
export const canExchange = (board) => bagSize(board) >= RACK_SIZE;

/**
 * The square that is `steps` further across or down, or null if that is off the board.
 * @param {number} square
 * @param {boolean} isDown
 */
export function along(square, isDown, steps = 1) {
  const at = (isDown ? rowOf(square) : columnOf(square)) + steps;
  return at >= 0 && at < SIZE ? square + steps * (isDown ? SIZE : 1) : null;
}

/**
 * "8G" is across from row 8, column G, and "G8" is down from there.
 * @param {number} square
 * @param {boolean} isDown
 */
export function locationOf(square, isDown) {
  const column = ALPHABET[columnOf(square)];
  const row = rowOf(square) + 1;
  return isDown ? `${column}${row}` : `${row}${column}`;
}

/**
 * @param {string} location
 * @param {number} length
 */
function squaresFrom(location, length) {
  const row = Number(location.replace(/\D/, "")) - 1;
  const start = row * SIZE + ALPHABET.indexOf(location.replace(/\d+/, ""));
  const isDown = /^\D/.test(location);
  return Array.from({ length }, (_, steps) => along(start, isDown, steps));
}

/**
 * The tiles that a move lays. Its letters that are on the board may be dots or spelled out.
 * @param {Scrabble.Board} board
 * @param {string} location
 * @param {string} move
 * @returns {Scrabble.Laid}
 */
export function laidBy(board, location, move) {
  const squares = location ? squaresFrom(location, move.length) : [];
  return new Map(
    squares.flatMap((square, at) => (board[square] === "." ? [[square, move[at]]] : [])),
  );
}

/**
 * @param {Scrabble.Board} board
 * @param {Scrabble.Laid} laid
 */
export const withTiles = (board, laid) =>
  [...board].map((letter, square) => laid.get(square) ?? letter).join("");

/**
 * A move in words: "8G WORD" with the letters played through, "exchange QV" or "pass".
 * @param {Scrabble.Board} board
 * @param {{ location: string, move: string }} move
 */
export function said(board, { location, move }) {
  if (!location) return move === "-" ? "pass" : `exchange ${move.slice(1)}`;
  const after = withTiles(board, laidBy(board, location, move));
  const letters = squaresFrom(location, move.length).map((square) => after[square]);
  return `${location} ${letters.join("")}`;
}

/**
 * The squares of the unbroken run of tiles through a square.
 * @param {Scrabble.Board} board
 * @param {number} square
 * @param {boolean} isDown
 */
function runThrough(board, square, isDown) {
  const line = Array.from({ length: 2 * SIZE + 1 }, (_, at) => along(square, isDown, at - SIZE));
  const isGap = line.map((each) => each === null || board[each] === ".");
  return line.slice(isGap.lastIndexOf(true, SIZE) + 1, isGap.indexOf(true, SIZE));
}

/**
 * @param {Scrabble.Board} after
 * @param {Scrabble.Laid} laid
 * @param {number[]} run
 */
function pointsOf(after, laid, run) {
  let points = 0;
  let multiplier = 1;
  for (const square of run) {
    const [letterBonus, wordBonus] = laid.has(square) ? premium(square) : [1, 1];
    points += worth(after[square]) * letterBonus;
    multiplier *= wordBonus;
  }
  return points * multiplier;
}

/**
 * Scores the tiles that are laid, or says why they are no play. The words are not looked up.
 * @param {Scrabble.Board} board
 * @param {Scrabble.Laid} laid
 * @returns {Scrabble.Play}
 */
export function playOf(board, laid) {
  const squares = [...laid.keys()].sort((a, b) => a - b);
  if (!squares.length) return { fault: "Lay some tiles on the board first." };
  if (squares.length > RACK_SIZE) return { fault: "A play has seven tiles at most." };
  const after = withTiles(board, laid);
  const [first] = squares;
  const isInRow = squares.every((square) => rowOf(square) === rowOf(first));
  const isInColumn = squares.every((square) => columnOf(square) === columnOf(first));
  if (!isInRow && !isInColumn) return { fault: "The tiles must be in one row or one column." };
  const isDown = isInRow && isInColumn ? runThrough(after, first, false).length < 2 : isInColumn;
  const main = runThrough(after, first, isDown);
  if (!main.includes(squares.at(-1))) return { fault: "There is a gap between the tiles." };
  const crossing = squares.map((square) => runThrough(after, square, !isDown));
  const runs = [main, ...crossing].filter((run) => run.length > 1);
  if (!laid.has(CENTRE) && runs.flat().every((square) => laid.has(square))) {
    const isFirst = board === EMPTY;
    return { fault: isFirst ? "The first play must cover the star." : "It must touch a tile." };
  }
  if (!runs.length) return { fault: "A word has two letters or more." };
  const words = runs.map((run) => run.map((square) => after[square]).join(""));
  const location = locationOf(main[0], isDown);
  const bonus = squares.length === RACK_SIZE ? BINGO : 0;
  return {
    text: `${location} ${words[0]}`,
    location,
    word: words[0],
    tiles: squares.map((square) => tileOf(after[square])).join(""),
    points: runs.reduce((sum, run) => sum + pointsOf(after, laid, run), bonus),
    words: words.map((word) => word.toUpperCase()),
  };
}
