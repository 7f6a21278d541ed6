// The table of a position's leading moves.

import { button, html } from "/shared/dom.js";
import { bagSize, said } from "./rules.js";
import { percent } from "./wording.js";

/**
 * @typedef {[heading: string, meaning: string, cell: (move: Scrabble.RankedMove) => string]} Column
 * @type {Record<string, Column>}
 */
const FIGURES = {
  points: ["Pts", "Its points", ({ points }) => String(points)],
  equity: [
    "Equity",
    "Its points and the worth of the tiles kept",
    ({ equity }) => equity.toFixed(1),
  ],
  spread: ["Spread", "The lead at the end of the game", ({ spread }) => signed(spread)],
  win: ["Win", "The chance of winning after it", ({ win_chance }) => percent(win_chance)],
  find: ["Find", "The chance that this player makes it", ({ findable }) => percent(findable)],
};

/** @param {number} lead */
const signed = (lead) => lead.toLocaleString("en", { signDisplay: "exceptZero" });

/** @param {Scrabble.RankedMove} move */
export const isSearched = (move) => move.is_worse !== null;

/**
 * Of a solved endgame only the moves that were solved are listed, as equity says little there.
 * @param {Scrabble.Board} board
 * @param {Scrabble.RankedMove[]} moves
 * @param {string} triedLabel It marks the move that was played or tried.
 * @param {(move: Scrabble.Move) => unknown} onChoose
 */
export function movesTable(board, moves, triedLabel, onChoose) {
  const searched = moves.filter(isSearched);
  const isSolved = searched.length > 0 && bagSize(board) === 0;
  const { points, equity, spread, win, find } = FIGURES;
  const columns = [points, isSolved ? spread : equity, ...(searched.length ? [win] : []), find];

  /** @param {Scrabble.RankedMove} move */
  const row = (move) => {
    const name = button(said(board, move), null, { class: "plain" });
    const isSound = move.is_worse === false;
    const title = isSound && "This is within the noise of the best.";
    return html(
      "tr",
      { class: isSound && "sound", title, onclick: () => onChoose(move) },
      html("td", {}, String(move.rank)),
      html("td", {}, name, move.tried && html("mark", {}, triedLabel)),
      columns.map(([, , cell]) => html("td", {}, cell(move))),
    );
  };
  const headings = columns.map(([heading, title]) => html("th", { title }, heading));
  return html(
    "table",
    { class: "moves", "aria-label": "Ranked moves" },
    html("thead", {}, html("tr", {}, html("th", {}, "#"), html("th", {}, "Move"), headings)),
    html("tbody", {}, (isSolved ? searched : moves).map(row)),
  );
}
