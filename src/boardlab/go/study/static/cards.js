// Problems as small boards that open them.

import { html } from "/shared/dom.js";
import { thumbnail } from "./board.js";

const WEAK_MATCH = 0.25;

/** @param {Card} problem */
export const gradeText = (problem) =>
  problem.grade + (problem.rank_is_estimate ? " (estimated)" : "");

/**
 * @param {Card} problem
 * @param {...(import("/shared/dom.js").Leaf | Node[])} footer
 */
export function card(problem, ...footer) {
  const about = `${problem.grade}${problem.rank_is_estimate ? "?" : ""} ${problem.title}`;
  const link = html("a", { href: `/problem/${problem.id}` }, thumbnail(problem), about);
  return html("li", {}, link, html("div", { class: "row" }, footer));
}

/** @param {Match} match */
export function likeness({ chance }) {
  const percent = `${Math.round(100 * chance)}%`;
  const text = chance < WEAK_MATCH ? "weak" : percent;
  const title = `A ${percent} chance that it is of the same kind`;
  return html("span", { class: "soft", title }, text);
}
