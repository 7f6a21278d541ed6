// The words and the marks for a group's status: it lives, it dies, or there is a ko or a seki.

import { html } from "/shared/dom.js";
import { colourName, coordinate } from "./rules.js";

/** @type {Record<string, string>} */
const RESULTS = { lives: "lives", dies: "dies", ko: "is in a ko", seki: "lives in seki" };

/**
 * @param {GroupStatus} status
 * @param {number} size
 */
export const groupName = ({ colour, point }, size) =>
  `${colourName(colour)}'s group at ${coordinate(point, size)}`;

/**
 * What becomes of the group, to follow its name.
 * @param {GroupStatus} status
 */
export function resultOf({ outcome, takes_first: taker }) {
  return taker ? `${RESULTS[outcome]}, which ${colourName(taker)} takes first` : RESULTS[outcome];
}

/**
 * How far to trust a status, to follow the sentence that gives it.
 * @param {GroupStatus} status
 */
export function caveat(status) {
  if (status.is_proved) return " That is proved: every line that matters was read.";
  return status.is_sure ? "" : " The reader is not sure of that.";
}

/**
 * Whether a side gets its way outright.
 * @param {GroupStatus} status
 * @param {Colour} side
 */
export const isWonBy = ({ outcome, colour }, side) =>
  outcome !== "ko" && (outcome === "dies") !== (colour === side);

/**
 * Marks for those of the group's stones that are still on the board.
 * @param {GroupStatus} status
 * @param {Position} position
 * @returns {Mark[]}
 */
export const groupMarks = ({ stones, colour }, position) =>
  stones
    .match(/../g)
    .filter((point) => position.stones.get(point) === colour)
    .map((point) => [point, "at-stake"]);

export const readerLabel = () => html("span", { class: "reader" }, "Reader");
