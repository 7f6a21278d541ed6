// Drills: the next one that is due, of the kind that the player has chosen.

import { api, navigate, query, remembered } from "/shared/api.js";
import { html, plural } from "/shared/dom.js";
import { anagramDrill } from "./anagram-drill.js";
import { Answering } from "./answering.js";
import { positionDrill } from "./position-drill.js";
import { timeUntil } from "./wording.js";

/** @typedef {Record<string, Scrabble.DrillCounts>} Counts */

const KINDS = { position: "Positions", anagram: "Anagrams" };

/** @param {Scrabble.DrillCounts} counts */
const waiting = (counts) => counts.due + counts.new;

/**
 * @param {string} current
 * @param {Counts} counts
 */
export function drillTabs(current, counts) {
  /** @type {(name: string, href: string, ...label: (Node | string)[]) => Node} */
  const tab = (name, href, ...label) =>
    html("a", { href, "aria-current": name === current && "page" }, label);
  const kinds = Object.entries(KINDS).map(([kind, label]) => {
    const { due, new: fresh } = counts[kind];
    const count = html("small", { title: `${due} due, ${fresh} new` }, String(due + fresh));
    return tab(kind, `/scrabble/drills/${kind}`, label, " ", count);
  });
  return html("div", { class: "tabs" }, kinds, tab("progress", "/scrabble/progress", "Progress"));
}

/**
 * @param {Scrabble.Member} me
 * @param {Scrabble.DrillCounts} counts
 */
function nothingDue({ names }, { later, next_due }) {
  const games = html("a", { href: "/scrabble/games" }, "My games");
  if (later) {
    const next = `The next of ${plural(later, "drill")} is due in ${timeUntil(next_due)}.`;
    return [html("h2", {}, "That is all for now"), html("p", {}, next)];
  }
  const steps = names.length
    ? "Add some games in "
    : "Add some games, and say which name is yours, in ";
  return [
    html("h2", {}, "No drills yet"),
    html("p", {}, "They come from your own mistakes, as each game is reviewed."),
    html("p", {}, steps, games, "."),
  ];
}

/**
 * With no kind in the address, anagrams are shown only if no position waits.
 * @param {Scrabble.Member} me
 * @param {AbortSignal} signal
 * @param {string} [given]
 * @returns {Promise<Node>}
 */
export async function drillsPage(me, signal, given) {
  const kind = given ?? "position";
  const { skipped = 0 } = remembered();
  /** @type {{ counts: Counts, question: Scrabble.DrillQuestion | null }} */
  const { counts, question } = await api(`scrabble/drills?${query({ kind, skipped })}`);
  const tabs = drillTabs(kind, counts);
  /** @param {number} passedOver */
  const open = (passedOver) => navigate(`/scrabble/drills/${kind}`, { skipped: passedOver }, true);
  if (question) {
    const answering = new Answering(question, signal, (isSkip) => open(skipped + Number(isSkip)));
    return (kind === "position" ? positionDrill : anagramDrill)(answering, tabs, signal);
  }
  if (!given && waiting(counts.anagram)) return drillsPage(me, signal, "anagram");
  if (waiting(counts[kind])) open(0);
  const message = html("section", { class: "panel" }, nothingDue(me, counts[kind]));
  return html("div", { class: "side sheet" }, tabs, message);
}
