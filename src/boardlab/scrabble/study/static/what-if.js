// A board with its position's ranked moves, on which the player may lay a move to have it ranked.

import { button, html, plural } from "/shared/dom.js";
import { boardAndRack } from "./board.js";
import { isSearched, movesTable } from "./ranked-moves.js";
import { bagSize, canExchange, said } from "./rules.js";
import { Status } from "./status.js";
import { chooseTiles } from "./tiles.js";
import { percent } from "./wording.js";

/**
 * @typedef {object} Shown
 * @property {Scrabble.Board} board
 * @property {string} rack
 * @property {Scrabble.RankedMove[]} moves
 * @property {(tried: string | null) => Promise<Scrabble.Ranking>} rank Asks for a simulation.
 */

/**
 * @param {Scrabble.Board} board
 * @param {Scrabble.RankedMove} move
 * @returns {[string, "" | "good" | "bad"]}
 */
function outcomeOf(board, move) {
  const { points, rank, win_chance, is_worse, off_list, unsure } = move;
  const wins = win_chance === null ? "" : `, and wins ${percent(win_chance)}`;
  const figures = `${said(board, move)} scores ${points}, ranks ${rank}${wins}.`;
  if (off_list.length) return [`${figures} But the list lacks ${off_list.join(", ")}.`, "bad"];
  if (unsure.length) return [`${figures} But ${unsure.join(", ")} may not be valid.`, ""];
  if (is_worse !== false) return [figures, ""];
  return [rank === 1 ? figures : `${figures} It is as good as the best.`, "good"];
}

export class WhatIf {
  /** @type {Shown} */
  #shown;
  #status = new Status();
  #moves = html("div");
  #try = button("Rank my play", () => this.#tryLaid(), { class: "primary" });
  #exchange = button("Exchange…", () => this.#tryExchange());
  #simulate = button("Simulate", () => this.#rank(null));
  panel = html(
    "section",
    { class: "panel what-if", "aria-label": "Moves" },
    html(
      "div",
      { class: "row small" },
      this.#try,
      this.#exchange,
      button("Pass", () => this.#rank("pass")),
      this.#simulate,
    ),
    this.#status.element,
    this.#moves,
  );

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const onChange = () => this.#describeLaid();
    this.table = boardAndRack({ signal, onChange, onSubmit: () => this.#tryLaid() });
  }

  /**
   * @param {Shown} shown
   * @param {Scrabble.Move} [played] It is shown on the board, until the player lays their own.
   */
  show(shown, played) {
    this.#shown = shown;
    this.panel.hidden = false;
    this.table.show({ ...shown, isNewRack: true });
    if (played) this.table.preview(played);
    this.#exchange.hidden = !canExchange(shown.board);
    this.#simulate.textContent = bagSize(shown.board) ? "Simulate" : "Solve";
    this.#list(shown.moves, "played");
    this.#describeLaid();
  }

  /**
   * Shows a board that is only to be looked at.
   * @param {Scrabble.Board} board
   * @param {Iterable<number>} marked
   */
  showOnly(board, marked) {
    this.#status.say("");
    this.panel.hidden = true;
    this.table.show({ board, marked });
  }

  /**
   * @param {Scrabble.RankedMove[]} moves
   * @param {string} label
   */
  #list(moves, label) {
    /** @param {Scrabble.Move} move */
    const preview = (move) => {
      this.table.preview(move);
      this.table.reveal();
      this.#try.disabled = true;
    };
    const table = movesTable(this.#shown.board, moves, label, preview);
    this.#moves.replaceChildren(moves.length ? table : "");
    this.#simulate.hidden = moves.length > 0 && moves.slice(0, 3).every(isSearched);
  }

  #describeLaid() {
    const { fault, text, points } = this.table.play();
    const isOwn = this.table.hasOwnTiles();
    this.#try.disabled = !isOwn || !text;
    if (!isOwn) this.#status.say("Lay any play on the board to rank it.", "hint");
    else if (fault) this.#status.say(fault, "hint");
    else this.#status.say(`${text} for ${plural(points, "point")}`);
  }

  #tryLaid() {
    const { fault, text } = this.table.play();
    return fault ? this.#status.say(fault, "bad") : this.#rank(text);
  }

  async #tryExchange() {
    const tiles = await chooseTiles(this.#shown.rack);
    if (tiles) await this.#rank(`exchange ${tiles}`);
  }

  /** @param {string | null} tried */
  async #rank(tried) {
    const ranking = await this.#status.follow("Searching…", this.#shown.rank(tried));
    if (!ranking) return;
    const played = this.#shown.moves.find((move) => move.tried);
    const isPlayed = (/** @type {Scrabble.Move} */ { location, move }) =>
      !tried && location === played?.location && move === played.move;
    const moves = ranking.moves.map((move) => ({ ...move, tried: move.tried || isPlayed(move) }));
    this.#list(moves, tried ? "yours" : "played");
    const own = ranking.moves.find((move) => move.tried);
    if (own) this.#status.say(...outcomeOf(ranking.board, own));
  }
}
