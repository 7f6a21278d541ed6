// The parts that Play and the scoresheet share, such as the two scores and the list of moves.

import { button, html, select } from "/shared/dom.js";
import { keysHelp } from "./board.js";
import { ask } from "./tiles.js";

/**
 * A screen with the board and the rack on one side. The board takes the focus.
 * @param {string} kind
 * @param {{ board: Element, rack: Element }} tiles
 * @param {Node[]} side
 */
export function boardScreen(kind, { board, rack }, side) {
  board.toggleAttribute("data-focus");
  return html(
    "div",
    { class: `table sitting ${kind}` },
    html("div", { class: "surface" }, board, rack),
    html("div", { class: "side" }, side, keysHelp()),
  );
}

/**
 * @param {import("/shared/dom.js").Child[]} names
 * @param {number[]} scores
 * @param {number | null} onTurn
 */
export const scoreCard = (names, scores, onTurn) =>
  names.map((name, seat) =>
    html(
      "div",
      { class: "seat", "aria-current": seat === onTurn && "true" },
      html("span", {}, name),
      html("b", {}, String(scores[seat])),
    ),
  );

/**
 * The cells of one move.
 * @param {Scrabble.ListedMove} move
 */
export const moveCells = ({ text, rack, points, total }) => [
  html("span", { class: "said" }, text),
  html("span", { class: "held soft" }, rack),
  html("span", { class: "gain" }, points < 0 ? `−${-points}` : `+${points}`),
  html("b", {}, String(total)),
];

/**
 * Scrolls a list, and not the page, to its current item or else to its end.
 * @param {HTMLElement} list
 */
export function scrollToCurrent(list) {
  /** @type {HTMLElement} */
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : list.scrollHeight;
}

/**
 * @param {string} label
 * @param {Node} control
 */
export const field = (label, control) => html("label", { class: "field" }, label, control);

/**
 * The two families of lexicon, and any other edition that is `chosen`.
 * @param {string} chosen
 * @param {(lexicon: string) => unknown} onchange
 */
export function lexiconField(chosen, onchange) {
  const usual = { NWL23: "North American", CSW21: "Collins" };
  const options = { [chosen]: chosen || "Not known", ...usual };
  return field("Lexicon", select("Lexicon", options, chosen, onchange));
}

/**
 * @param {string} question
 * @param {string} answer The label of the button that says yes.
 * @param {string} consequence
 */
export const confirmed = (question, answer, consequence) =>
  ask(question, (close) => ({
    body: html("p", {}, consequence),
    confirm: button(answer, () => close("yes"), { class: "primary" }),
  }));
