// My games: the list, with how each one's review is getting on.

import { api, poll, query } from "/shared/api.js";
import { button, html, plural, redraw } from "/shared/dom.js";
import { addingPanel } from "./adding.js";
import { nameOffers, outdatedNotice } from "./settings.js";
import { dateOf, titleOf } from "./wording.js";

const introduction = () => [
  "Each game that you add is reviewed, and your mistakes become drills. If you have none to hand, ",
  html("a", { href: "/scrabble/play" }, "play one"),
  ".",
];

/** @param {Scrabble.StoredGame} game */
function result({ first, player, second, first_score, second_score, is_finished }) {
  const scores = [first_score, second_score];
  const [own, other] = player === second && player !== first ? scores.reverse() : scores;
  const [word, tone] = own > other ? ["Won", "good"] : own < other ? ["Lost", "bad"] : ["Tied", ""];
  const outcome = is_finished ? player !== null && html("b", { class: tone }, word) : "Unfinished";
  return html("span", { class: "result" }, outcome, ` ${own}–${other}`);
}

/** @param {Scrabble.StoredGame} game */
function review({ state, lost_per_turn }) {
  if (state === "waiting") return "Waiting for review";
  if (state === "failed") return html("span", { class: "bad" }, "Review failed");
  return lost_per_turn === null ? "Reviewed" : `${lost_per_turn.toFixed(1)} lost a turn`;
}

/** @param {Scrabble.StoredGame} game */
function entry(game) {
  const source = game.is_dated ? dateOf(game.day) : game.name.split("/").at(-1);
  const link = html(
    "a",
    { href: `/scrabble/games/${game.id}` },
    html("b", {}, titleOf(game)),
    result(game),
    html("span", { class: "soft", title: game.name }, source),
    html("span", { class: "soft" }, review(game)),
  );
  return html("li", {}, link);
}

/** @param {Scrabble.Listing} listing */
const queue = ({ total, waiting }) => [
  html("progress", { value: total - waiting, max: total }),
  html(
    "p",
    { class: "soft" },
    `${plural(waiting, "game")} to review. You may leave this page, or stop the app, meanwhile.`,
  ),
];

/**
 * @param {Scrabble.Member} me
 * @param {AbortSignal} signal
 */
export async function gamesPage(me, signal) {
  const notices = html("div", { class: "side" });
  const progress = html("div");
  const list = html("ul", { class: "game-list", "aria-label": "Games" });
  const pager = html("div", { class: "row small" });
  const label = "Find a player or a file";
  const search = html("input", { type: "search", "aria-label": label, placeholder: label });
  let names = me.names;
  let page = 0;
  let asked = 0;

  /** @param {number} to */
  function turnTo(to) {
    page = to;
    return restart();
  }

  /** @param {string} name */
  async function claim(name) {
    ({ names } = await api("scrabble/me", "PATCH", { names: [...names, name] }));
    await restart();
  }

  /** @param {Scrabble.Listing} listing */
  function draw(listing) {
    const { games, has_more, total, waiting, outdated, unclaimed_names } = listing;
    const none = html("p", {}, total ? "No game has that name." : introduction());
    search.hidden = !total;
    redraw(notices, [outdated, unclaimed_names, names], () => [
      unclaimed_names.length > 0 && nameOffers(unclaimed_names, names.length > 0, claim),
      outdatedNotice(outdated, () => restart()),
    ]);
    redraw(progress, [total, waiting], () => (waiting ? queue(listing) : []));
    redraw(list, [games, total], () => (games.length ? games.map(entry) : [html("li", {}, none)]));
    redraw(pager, [page, has_more, total], () => [
      page > 0 && button("Later games", () => turnTo(page - 1)),
      has_more && button("Earlier games", () => turnTo(page + 1)),
      total > 0 && html("span", { class: "soft" }, plural(total, "game")),
    ]);
  }

  async function refresh() {
    const number = ++asked;
    /** @type {Scrabble.Listing} */
    const listing = await api(`scrabble/games?${query({ page, search: search.value })}`);
    if (number === asked) draw(listing);
    return listing.waiting > 0;
  }

  const restart = await poll(refresh, signal);
  search.addEventListener("input", () => turnTo(0));
  const heading = html("div", { class: "row small" }, html("h1", {}, "My games"), search);
  const adding = addingPanel(restart, signal);
  return html("div", { class: "side sheet" }, heading, adding, notices, progress, list, pager);
}
