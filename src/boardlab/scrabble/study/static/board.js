// A board and a rack, on which a player lays tiles by dragging, tapping or typing.
//
//   const table = boardAndRack({ signal, onChange, onSubmit });
//   html("div", { class: "surface" }, table.board, table.rack);
//   table.show({ board, rack: "AEINRS?", marked: [112, 113] });
//   const { fault, text, points } = table.play();
//
// `rack` is the player's tiles. With ANY_TILE any letter may be laid, and an alphabet is drawn in
// the rack's place. With null the board is only looked at. `marked` squares show the last play.
// `onChange` is called when the player has changed the tiles that are laid, and `onSubmit` when
// they press Enter with some laid. A screen takes its own keys with `onKey`, and leaves the arrows
// and the letters alone while `table.isTyping()`.

import { button, html } from "/shared/dom.js";
import { onKey } from "/shared/input.js";
import { allowDragging } from "./dragging.js";
import { ANY_TILE, Laying } from "./laying.js";
import { ALPHABET, CENTRE, locationOf, playOf, premium, SIZE, withTiles } from "./rules.js";
import { chooseLetter, tile, tileButton } from "./tiles.js";

export { ANY_TILE };

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** What the keys do, for a screen to show. */
export const keysHelp = () =>
  html(
    "p",
    { class: "keys soft" },
    [
      ["Click", "a square and type"],
      ["Space", "start or turn"],
      ["Shift", "blank"],
      ["⌫", "take back"],
      ["Esc", "recall"],
      ["1", "shuffle"],
    ].map(([key, use]) => html("span", {}, html("kbd", {}, key), ` ${use}`)),
  );

/** @param {number} square */
function emptySquare(square) {
  const [letter, word] = premium(square);
  const kind = word > 1 ? `${word}W` : letter > 1 ? `${letter}L` : null;
  const attributes = { class: "square", "data-square": square, "data-premium": kind };
  return html("div", { ...attributes, "data-centre": square === CENTRE });
}

/**
 * @param {string} kind
 * @param {(at: number) => string} label
 */
const ruler = (kind, label) =>
  html(
    "div",
    { class: `ruler ${kind}`, "aria-hidden": "true" },
    Array.from({ length: SIZE }, (_, at) => html("span", {}, label(at))),
  );

/**
 * @param {Element | null} element
 * @param {"square" | "place"} name
 */
function numberOf(element, name) {
  const found = element?.closest(`[data-${name}]`);
  return found ? Number(found.getAttribute(`data-${name}`)) : null;
}

class BoardAndRack {
  #state = new Laying();
  #squares = Array.from({ length: SIZE * SIZE }, (_, square) => emptySquare(square));
  #spoken = html("p", { class: "spoken", "aria-live": "polite" });
  /** @type {Set<number>} */
  #marked = new Set();
  /**
   * The place on the rack, or in the alphabet, of the tile that the next tap on a square lays.
   * @type {number | null}
   */
  #picked = null;
  #onChange;
  #onSubmit;

  board = html(
    "div",
    { class: "scrabble", role: "application", "aria-label": "Board", tabindex: 0 },
    ruler("columns-ruler", (at) => ALPHABET[at]),
    ruler("rows-ruler", (at) => String(at + 1)),
    html("div", { class: "squares" }, this.#squares),
    this.#spoken,
  );
  rack = html("div", { class: "tray", role: "group", "aria-label": "Rack" });

  /** @param {{ signal: AbortSignal, onChange?: () => unknown, onSubmit?: () => unknown }} options */
  constructor({ signal, onChange, onSubmit }) {
    this.#onChange = onChange;
    this.#onSubmit = onSubmit;
    this.board.addEventListener("click", ({ target }) => {
      const square = numberOf(/** @type {Element} */ (target), "square");
      if (square !== null && this.#state.rack !== null) this.#tapSquare(square);
    });
    allowDragging(this.board, ".tile.laid", (from, to) => this.#dropLaid(from, to));
    allowDragging(this.rack, ".rack .tile", (from, to) => this.#dropHeld(from, to));
    onKey((key, target, { shiftKey }) => this.#press(key, target, shiftKey), signal);
    this.#draw();
  }

  /**
   * Shows a position, with no tiles laid. Tiles that were on the rack before stay as the player
   * arranged them, unless it `isNewRack`.
   * @param {object} position
   * @param {Scrabble.Board} position.board
   * @param {string | null} [position.rack]
   * @param {Iterable<number>} [position.marked]
   * @param {boolean} [position.isNewRack]
   */
  show({ board, rack = null, marked = [], isNewRack = false }) {
    this.#state.begin(board, rack, isNewRack);
    this.#marked = new Set(marked);
    this.#picked = null;
    this.#draw();
  }

  /** The tiles that are laid, scored as a play, or the `fault` that makes them none. */
  play() {
    return playOf(this.#state.board, this.#state.laid);
  }

  /** The letters that are laid, by their squares, whether or not they are a play. */
  laid() {
    return new Map(this.#state.laid);
  }

  isTyping() {
    return this.#state.cursor !== null;
  }

  /**
   * Lays a move from the rack, in the place of any tiles that are laid. `onChange` is not called.
   * @param {string} location
   * @param {string} move
   */
  lay(location, move) {
    this.#state.lay(location, move);
    this.#picked = null;
    this.#draw();
  }

  /**
   * Lays a move to be looked at. It goes back to the rack as soon as the player begins their own.
   * @param {{ location: string, move: string }} move
   */
  preview({ location, move }) {
    this.#state.lay(location, move);
    this.#state.isPreview = true;
    this.#draw();
  }

  /** Scrolls to the board, which on a phone may be out of sight. */
  reveal() {
    this.board.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** Whether the player has laid tiles of their own choosing. */
  hasOwnTiles() {
    return this.#state.laid.size > 0 && !this.#state.isPreview;
  }

  recall() {
    this.#change(() => this.#state.recall());
  }

  shuffle() {
    this.#change(() => this.#state.shuffle());
  }

  /** @param {() => unknown} action */
  #change(action) {
    const shown = () => withTiles(this.#state.board, this.#state.laid);
    const before = shown();
    this.#picked = null;
    action();
    this.#draw();
    if (shown() !== before) this.#onChange?.();
  }

  /** The tiles that can be tapped. */
  get #offered() {
    return this.#state.rack === ANY_TILE ? `${ALPHABET}?` : this.#state.held;
  }

  /**
   * @param {number} square
   * @param {number} place
   */
  async #put(square, place) {
    const chosen = this.#offered[place];
    this.#change(() => this.#state.endPreview());
    if (!this.#state.isFree(square)) return;
    const letter = chosen === "?" ? await chooseLetter() : chosen;
    this.#change(() => letter && this.#state.put(square, letter, place));
  }

  /** @param {number} square */
  #tapSquare(square) {
    const state = this.#state;
    if (state.laid.has(square) && !state.isPreview) this.#change(() => state.takeBack(square));
    else if (this.#picked !== null) this.#put(square, this.#picked);
    else this.#change(() => state.point(square));
  }

  /** @param {number} place */
  #tapTile(place) {
    const square = this.#state.nextSquare();
    if (square !== null) return this.#put(square, place);
    const wasPicked = this.#picked === place;
    this.#change(() => this.#state.endPreview());
    this.#picked = wasPicked ? null : place;
    this.#draw();
  }

  /**
   * @param {Element} dragged
   * @param {Element | null} target
   */
  #dropLaid(dragged, target) {
    const from = numberOf(dragged, "square");
    const to = numberOf(target, "square");
    const state = this.#state;
    if (to !== null) this.#change(() => state.moveTile(from, to));
    else this.#change(() => state.takeBack(from, numberOf(target, "place") ?? undefined));
  }

  /**
   * @param {Element} dragged
   * @param {Element | null} target
   */
  #dropHeld(dragged, target) {
    const from = numberOf(dragged, "place");
    const square = numberOf(target, "square");
    const place = numberOf(target, "place");
    if (square !== null) this.#put(square, from);
    else if (place !== null) this.#change(() => this.#state.reorder(from, place));
  }

  /**
   * @param {string} key
   * @param {Element} target
   * @param {boolean} isShifted
   */
  #press(key, target, isShifted) {
    const state = this.#state;
    const isControl = target.matches("button, a, select, summary, input");
    const isForControl = isControl && ["Enter", " "].includes(key);
    if (state.rack === null || !this.board.isConnected || isForControl) return false;
    if (key === "Enter" && this.hasOwnTiles()) {
      this.#onSubmit?.();
      return true;
    }
    const action = this.#actionOf(key, isShifted);
    if (!action) return false;
    this.#change(action);
    this.board.focus({ preventScroll: true });
    return true;
  }

  /**
   * @param {string} key
   * @param {boolean} isShifted
   * @returns {(() => unknown) | undefined}
   */
  #actionOf(key, isShifted) {
    const state = this.#state;
    if (key === "Escape") return () => state.recall();
    if (key === "Backspace") return () => state.takeBackLast();
    if (key === "1") return () => state.shuffle();
    if (key === " ") return () => state.point(state.cursor?.square ?? CENTRE);
    if (!state.cursor) return undefined;
    if (key in ARROWS) return () => state.moveCursor(...ARROWS[key]);
    if (/^[a-z]$/i.test(key)) return () => state.type(key.toUpperCase(), isShifted);
  }

  #draw() {
    const { board, rack, laid, cursor, isPreview } = this.#state;
    const fresh = isPreview ? "laid marked" : "laid";
    this.#squares.forEach((element, square) => {
      const letter = laid.get(square) ?? board[square];
      const kind = laid.has(square) ? fresh : this.#marked.has(square) ? "marked" : "";
      const arrow = cursor?.square !== square ? "" : cursor.isDown ? "down" : "across";
      if (element.dataset.cursor !== arrow) element.dataset.cursor = arrow;
      if (element.dataset.shown === letter + kind) return;
      element.dataset.shown = letter + kind;
      element.replaceChildren(...(letter === "." ? [] : [tile(letter, kind)]));
    });
    this.board.classList.toggle("live", rack !== null);
    this.#drawPoints();
    this.#drawRack();
  }

  /** The points of a legal play are shown on its last tile, and are spoken. */
  #drawPoints() {
    const { laid, cursor } = this.#state;
    const { text, points } = this.play();
    this.board.querySelector(".points")?.remove();
    if (text) {
      const last = this.#squares[Math.max(...laid.keys())];
      last.append(html("b", { class: "points" }, String(points)));
    }
    const where = cursor ? locationOf(cursor.square, cursor.isDown) : "";
    this.#spoken.textContent = text ? `${text}, ${points} points` : where;
  }

  #drawRack() {
    const { rack, laid } = this.#state;
    const hadFocus = this.rack.contains(document.activeElement);
    const slots = [...this.#offered].map((letter, place) =>
      tileButton(letter, () => this.#tapTile(place), {
        "data-place": place,
        "aria-pressed": String(place === this.#picked),
      }),
    );
    /** @type {(sign: string, label: string, action: () => unknown, isUseless: boolean) => Node} */
    const tool = (sign, label, action, isUseless) =>
      button(sign, action, {
        class: "tool",
        title: label,
        "aria-label": label,
        disabled: isUseless,
      });
    const takeBack = () => this.#change(() => this.#state.takeBackLast());
    const children =
      rack === ANY_TILE
        ? [html("div", { class: "alphabet" }, slots, tool("⌫", "Take back", takeBack, !laid.size))]
        : [
            tool("⇄", "Shuffle", () => this.shuffle(), slots.length < 2),
            html("div", { class: "rack" }, slots),
            tool("↓", "Recall", () => this.recall(), !laid.size),
          ];
    this.rack.replaceChildren(...children);
    if (hadFocus) this.board.focus({ preventScroll: true });
  }
}

/** @param {{ signal: AbortSignal, onChange?: () => unknown, onSubmit?: () => unknown }} options */
export const boardAndRack = (options) => new BoardAndRack(options);
