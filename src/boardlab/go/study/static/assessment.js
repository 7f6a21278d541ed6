// The reader's view of a position on the Search page: the group's status, and each side's move.

import { button, html } from "/shared/dom.js";
import { colourName, coordinate, other } from "./rules.js";
import { caveat, groupMarks, groupName, readerLabel, resultOf } from "./status.js";

const NUMBERED = 9;

/**
 * @param {FirstMove[]} plays
 * @param {number} size
 */
function headline(plays, size) {
  const status = plays.find((play) => play.status)?.status;
  const isOpen = plays.some((play) => play.line.length);
  if (!status) return isOpen ? "It cannot tell which group is at stake." : noAnswer(plays[0]);
  const group = groupName(status, size);
  if (isOpen) return `${group} is at stake.`;
  return `${group} ${resultOf(status)}, whoever plays first.${caveat(status)}`;
}

/** @param {FirstMove} play */
const noAnswer = ({ reason }) => `No answer: ${reason}.`;

/**
 * @param {FirstMove} play
 * @param {number} size
 */
function sequel({ line, is_sure: isSure, status }, size) {
  const [first, ...rest] = line.map((point) => (point ? coordinate(point, size) : "pass"));
  const result = status ? ` The group ${resultOf(status)}.${caveat(status)}` : "";
  if (!first) return [`No move is needed, or none helps.${result}`];
  const then = rest.length ? `, then ${rest.join(" ")}` : "";
  return [isSure ? "" : "Probably ", html("b", {}, first), `${then}.${result}`];
}

/**
 * @param {Assessment} assessment
 * @param {number} size
 * @param {(side: Colour) => void} onSide
 */
export function assessmentPanel({ plays, side }, size, onSide) {
  const rows = plays.map((play) =>
    html(
      "li",
      {},
      button(`${colourName(play.side)} first`, () => onSide(play.side), {
        "aria-pressed": String(play.side === side),
      }),
      html("span", {}, sequel(play, size)),
    ),
  );
  const heading = html("p", {}, readerLabel(), ` ${headline(plays, size)}`);
  return plays.some((play) => play.line.length) ? [heading, html("ul", {}, rows)] : [heading];
}

/**
 * The group's marks, and the chosen side's line as numbered stones.
 * @param {Assessment} assessment
 * @param {Position} position
 * @returns {Mark[]}
 */
export function assessmentMarks({ plays, side }, position) {
  const { line, status } = plays.find((play) => play.side === side);
  const numbered = line.slice(0, NUMBERED).flatMap((point, at) => {
    const isFree = point && !position.stones.has(point) && line.indexOf(point) === at;
    return isFree ? [[point, "numbered", at % 2 ? other(side) : side, String(at + 1)]] : [];
  });
  return [...(status ? groupMarks(status, position) : []), ...numbered];
}
