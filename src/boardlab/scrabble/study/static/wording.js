// Figures and names, as the pages say them.

import { plural } from "/shared/dom.js";

/** @param {number | null} chance */
export function percent(chance) {
  if (chance === null) return "";
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/**
 * A share of a win that rounds to nothing is left out.
 * @param {{ spread_lost: number | null, win_lost: number | null }} loss
 */
export function cost({ spread_lost, win_lost }) {
  const parts = win_lost >= 0.001 ? [`${percent(win_lost)} of a win`] : [];
  if (spread_lost || !parts.length) parts.push(plural(spread_lost ?? 0, "point"));
  return parts.join(" and ");
}

/** @param {number} lead */
export const standing = (lead) =>
  lead ? `${Math.abs(lead)} ${lead > 0 ? "ahead" : "behind"}` : "level";

/** @param {string} nickname */
export const nameOf = (nickname) => nickname.replaceAll("_", " ") || "Nobody";

/** @param {string} day It is written as YYYY-MM-DD. */
export function dateOf(day) {
  const date = new Date(`${day}T12:00`);
  const isReal = !Number.isNaN(date.getTime());
  return isReal ? date.toLocaleDateString("en-GB", { dateStyle: "medium" }) : day;
}

/** @param {number} due It is in seconds since 1970. */
export function timeUntil(due) {
  const minutes = Math.max(1, Math.round((due - Date.now() / 1000) / 60));
  if (minutes < 60) return plural(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours < 24 ? plural(hours, "hour") : plural(Math.round(hours / 24), "day");
}

/** @param {Scrabble.StoredGame} game */
export function titleOf({ first, second, player }) {
  if (player === null) return `${nameOf(first)} v ${nameOf(second)}`;
  return `You v ${nameOf(player === first ? second : first)}`;
}
