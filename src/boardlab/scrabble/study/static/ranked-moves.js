// The table of a position's leading moves.

import { button, html } from "/shared/dom.js";
import { said } from "./rules.js";
import { percent } from "./wording.js";

const HEADINGS = [
  ["#", "Its rank"],
  ["Move", "A letter in lower case is a blank"],
  ["Pts", "Its points"],
  ["Equity", "Its points and the worth of the tiles kept"],
  ["Win", "The chance of winning after it, where that was simulated or solved"],
  ["Find", "The chance that this player makes it"],
];

/**
 * @param {Scrabble.Board} board
 * @param {Scrabble.RankedMove[]} moves
 * @param {string} triedLabel It marks the move that was played or tried.
 * @param {(move: Scrabble.Move) => unknown} onChoose
 */
export function movesTable(board, moves, triedLabel, onChoose) {
  const isSearched = moves.some((move) => move.win_chance !== null);
  /** @param {Scrabble.RankedMove} move */
  const row = (move) => {
    const name = button(said(board, move), null, { class: "plain" });
    const cells = [
      String(move.rank),
      [name, move.tried && html("mark", {}, triedLabel)],
      String(move.points),
      move.equity.toFixed(1),
      ...(isSearched ? [percent(move.win_chance)] : []),
      percent(move.findable),
    ];
    const isSound = move.is_worse === false;
    const title = isSound && "This is within the noise of the best.";
    const shown = cells.map((cell) => html("td", {}, cell));
    return html("tr", { class: isSound && "sound", title, onclick: () => onChoose(move) }, shown);
  };
  const headings = HEADINGS.filter(([name]) => isSearched || name !== "Win");
  const head = headings.map(([name, title]) => html("th", { title }, name));
  return html(
    "table",
    { class: "moves", "aria-label": "Ranked moves" },
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, moves.map(row)),
  );
}
