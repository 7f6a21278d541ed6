// The state of a play while it is laid: the tiles on the board, those still held, and the cursor.
// It knows nothing of the page, which board.js draws from it.

import { along, columnOf, EMPTY, laidBy, rowOf, SIZE, tileOf, without } from "./rules.js";

/** As a rack, this holds every letter, as often as it is wanted. */
export const ANY_TILE = "*";

export class Laying {
  /** @type {Scrabble.Board} */
  board = EMPTY;
  /** @type {string | null} */
  rack = null;
  /** The rack's tiles that are not laid, in the player's order. */
  held = "";
  /** @type {Scrabble.Laid} */
  laid = new Map();
  /** @type {{ square: number, isDown: boolean } | null} */
  cursor = null;
  /** Whether the tiles that are laid only show a move, and give way when the player begins one. */
  isPreview = false;

  /**
   * The tiles that were on the rack before keep their order, unless it `isNewRack`.
   * @param {Scrabble.Board} board
   * @param {string | null} rack
   * @param {boolean} isNewRack
   */
  begin(board, rack, isNewRack) {
    this.recall();
    const tiles = rack === ANY_TILE ? "" : (rack ?? "");
    const kept = isNewRack ? "" : without(this.held, without(this.held, tiles));
    this.held = kept + without(tiles, kept);
    this.board = board;
    this.rack = rack;
  }

  /** @param {number} square */
  isFree(square) {
    return this.board[square] === "." && !this.laid.has(square);
  }

  /** @param {string} letter */
  holds(letter) {
    return this.rack === ANY_TILE || this.held.includes(tileOf(letter));
  }

  /**
   * @param {number} square
   * @param {string} letter
   * @param {number} place Its tile's place on the rack, if there may be several.
   */
  put(square, letter, place = this.held.indexOf(tileOf(letter))) {
    if (!this.isFree(square) || !this.holds(letter)) return;
    this.held = [...this.held].filter((_, at) => at !== place).join("");
    const isAtCursor = square === this.nextSquare();
    this.laid.set(square, letter);
    if (isAtCursor) this.cursor.square = this.nextSquare() ?? square;
  }

  /** The first free square from the cursor on, or null if there is none. */
  nextSquare() {
    let square = this.cursor?.square ?? null;
    while (square !== null && !this.isFree(square)) square = along(square, this.cursor.isDown);
    return square;
  }

  /**
   * @param {number} square
   * @param {number} place Where on the rack its tile goes.
   */
  takeBack(square, place = this.held.length) {
    const tile = this.rack === ANY_TILE ? "" : tileOf(this.laid.get(square));
    this.laid.delete(square);
    this.isPreview = false;
    this.held = this.held.slice(0, place) + tile + this.held.slice(place);
  }

  takeBackLast() {
    const square = [...this.laid.keys()].at(-1);
    if (square === undefined) return;
    this.takeBack(square);
    this.cursor = { square, isDown: this.cursor?.isDown ?? false };
  }

  recall() {
    for (const square of [...this.laid.keys()]) this.takeBack(square);
    this.cursor = null;
    this.isPreview = false;
  }

  endPreview() {
    if (this.isPreview) this.recall();
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  moveTile(from, to) {
    if (!this.isFree(to)) return;
    this.laid.set(to, this.laid.get(from));
    this.laid.delete(from);
    this.isPreview = false;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  reorder(from, to) {
    const tiles = [...this.held];
    tiles.splice(to, 0, ...tiles.splice(from, 1));
    this.held = tiles.join("");
  }

  shuffle() {
    const keyed = [...this.held].map((tile) => ({ tile, key: Math.random() }));
    keyed.sort((a, b) => a.key - b.key);
    this.held = keyed.map(({ tile }) => tile).join("");
  }

  /**
   * Puts the cursor on a square. If it is there already, it turns.
   * @param {number} square
   */
  point(square) {
    this.endPreview();
    const isDown = this.cursor?.square === square && !this.cursor.isDown;
    this.cursor = { square, isDown };
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  moveCursor(across, down) {
    const { square, isDown } = this.cursor;
    const row = (rowOf(square) + down + SIZE) % SIZE;
    const column = (columnOf(square) + across + SIZE) % SIZE;
    this.cursor = { square: row * SIZE + column, isDown };
  }

  /**
   * Lays a letter at the cursor. A blank stands in for one that the rack lacks. The cursor skips
   * the letters that a play goes through, but one that it was put on may be spelled out.
   * @param {string} letter
   * @param {boolean} wantsBlank
   */
  type(letter, wantsBlank) {
    if (this.board[this.cursor.square].toUpperCase() === letter) return this.#stepOver();
    const square = this.nextSquare();
    const choices = [letter, letter.toLowerCase()];
    if (wantsBlank) choices.reverse();
    const chosen = choices.find((choice) => this.holds(choice));
    if (chosen && square !== null) this.put(square, chosen);
  }

  #stepOver() {
    const { square, isDown } = this.cursor;
    this.cursor = { square: along(square, isDown) ?? square, isDown };
  }

  /**
   * @param {string} location
   * @param {string} move
   */
  lay(location, move) {
    this.recall();
    for (const [square, letter] of laidBy(this.board, location, move)) this.put(square, letter);
  }
}
