// The side panel of similar problems, with its votes.

import { api } from "/shared/api.js";
import { button, html, select, svg } from "/shared/dom.js";
import { card, likeness } from "./cards.js";

/** @type {Record<string, string>} */
const VIEWS = { blend: "Overall", shape: "By shape", technique: "By technique" };
/** @type {[number, string][]} */
const VOTES = [
  [1, "Similar"],
  [-1, "Not similar"],
];
const THUMB = "M-8-1h3v9h-3zM-5-1l4-7q3 0 2 3l-.5 3H7q2 1 1 3L6 8H-5";

/** @param {number} way */
const thumb = (way) =>
  svg(
    "svg",
    { viewBox: "-10 -10 20 20", class: "thumb" },
    svg("path", { d: THUMB, transform: `scale(${way})` }),
  );

/**
 * @param {string} problem
 * @param {Match} match
 */
function thumbs(problem, match) {
  const buttons = VOTES.map(([value, label]) =>
    button(
      thumb(value),
      async () => {
        const vote = match.vote === value ? 0 : value;
        await api("votes", "PUT", { problem, other: match.id, vote });
        match.vote = vote;
        mark();
      },
      { class: "quiet", "aria-label": label, title: label, value },
    ),
  );
  function mark() {
    for (const each of buttons)
      each.setAttribute("aria-pressed", String(+each.value === match.vote));
  }
  mark();
  return buttons;
}

/**
 * Problems are alike partly by their answers, so the panel is empty until `reveal` is called.
 * @param {string} problem
 * @param {string[]} views
 */
export function similarPanel(problem, views) {
  const list = html("ul", { class: "cards" });
  const notice = html(
    "p",
    { class: "soft" },
    "They could give the answer away, so they appear once you have a result.",
  );
  const heading = html("div", { class: "row" }, html("h2", {}, "Similar problems"));
  const element = html("aside", {}, heading, notice, list);

  /** @param {string} view */
  async function show(view) {
    /** @type {Match[]} */
    const matches = await api(`problems/${problem}/similar?by=${view}`);
    const cards = matches.map((match) => card(match, likeness(match), thumbs(problem, match)));
    list.replaceChildren(...cards);
    notice.hidden = true;
  }

  function reveal() {
    const offered = Object.fromEntries(views.map((view) => [view, VIEWS[view]]));
    heading.append(select("Compare", offered, "blend", show));
    notice.textContent = "";
    show("blend").catch((error) => (notice.textContent = error.message));
  }

  return { element, reveal };
}
