// What comes before any page: a rough rank.

import { api, navigate } from "/shared/api.js";
import { button, html } from "/shared/dom.js";

const RANKS = {
  5: "New to Go (25k)",
  12: "Beginner (18k)",
  18: "Improving (12k)",
  23: "Club player (7k)",
  28: "Strong (2k)",
  32: "Dan player (3d)",
};

export function rankPage() {
  /** @param {number} rank */
  const choose = (rank) =>
    api("me", "PUT", { rank }).then(() => navigate(location.pathname + location.search, {}, true));
  return html(
    "section",
    { class: "narrow" },
    html("h1", {}, "Roughly how strong are you?"),
    html("p", { class: "soft" }, "It is only a start: your rating follows your results."),
    html(
      "div",
      { class: "row" },
      Object.entries(RANKS).map(([rank, label]) => button(label, () => choose(+rank))),
    ),
  );
}
