// My games: upload them, say who you were, and see what you missed.

import { api, poll, query } from "/shared/api.js";
import { button, html, plural, redraw } from "/shared/dom.js";
import { newScreen } from "/shared/input.js";
import { card } from "./cards.js";
import { colourName, coordinate, other } from "./rules.js";
import { uploadsPanel } from "./uploads.js";

const MOST_NAMES = 8;
const PAGE = 50;
const INTRODUCTION =
  "The reader looks for the fights in which you missed the move. " +
  "They become a book that only you see, and come up as reviews.";

/**
 * The commonest of these names, as [name, count], whatever their case.
 * @param {string[]} names
 */
function commonest(names) {
  const counts = new Map();
  for (const name of names.filter(Boolean)) {
    const [spelling, count] = counts.get(name.toLowerCase()) ?? [name, 0];
    counts.set(name.toLowerCase(), [spelling, count + 1]);
  }
  return [...counts.values()].sort((a, b) => b[1] - a[1]).slice(0, MOST_NAMES);
}

/** @param {OwnGame} ownGame */
const ownName = ({ colour, black, white }) => ({ B: black, W: white })[colour];

/** @param {OwnGame} ownGame */
function findings({ state, error, moments, removed }) {
  if (state === "waiting") return "Waiting for the reader…";
  if (state === "offered") return "";
  if (error) return error;
  if (removed) return `You removed ${plural(removed, "problem")} that the reader found in it.`;
  return moments.length ? "" : "The reader found no fight in which you missed the move.";
}

/**
 * A position that was missed in several games is one problem, which shows one game's move.
 * @param {Card} moment
 * @param {number} listedUnder
 */
function momentCard(moment, listedUnder) {
  const { game, move, played } = moment.origin;
  const action = played ? `played ${coordinate(played, moment.size)}` : "passed";
  const text = game === listedUnder ? `Move ${move}: you ${action}` : "Missed in another game too";
  return card(moment, html("span", { class: "soft" }, text));
}

/**
 * @param {Member} _me
 * @param {AbortSignal} signal
 */
export async function gamesPage(_me, signal) {
  const summary = html("div");
  const list = html("ul", { class: "panels", id: "games" });
  const uploads = uploadsPanel(() => update(), true);
  let most = PAGE;

  /**
   * A change puts other buttons under the pointer, which a double click must not press.
   * @param {Parameters<typeof api>} request
   */
  async function change(...request) {
    newScreen();
    await api(...request);
    await update();
  }

  /** @param {OwnGame[]} offered */
  function question(offered) {
    const names = commonest(offered.flatMap(({ black, white }) => [black, white]));
    /** @param {[string, number]} claimed */
    const claim = ([name, count]) =>
      button(`${name} (${plural(count, "game")})`, () => change("games/player", "POST", { name }));
    const found = offered.flatMap((game) => game.moments).length;
    const loss = found ? `, and the ${plural(found, "problem")} found in them` : "";
    const forget = () =>
      confirm(`Forget ${plural(offered.length, "game")}${loss}?`) && change("games", "DELETE");
    return html(
      "div",
      { class: "ask" },
      html("h2", {}, names.length ? "Which name is yours?" : "Which colour were you?"),
      html("div", { class: "row" }, names.map(claim), button("Not mine: forget them", forget)),
      html("p", { class: "soft" }, "You can say game by game, below."),
    );
  }

  /** @param {[string, number]} claimed */
  function claimedName([name, count]) {
    const undo = () => change(`games/player?${query({ name })}`, "DELETE");
    return html(
      "div",
      { class: "row small claimed" },
      `You are ${name} in ${plural(count, "game")}.`,
      button("That is not me", undo, { "aria-label": `I am not ${name}` }),
    );
  }

  /** @param {OwnGame[]} games */
  function overview(games) {
    /** @param {string} wanted */
    const inState = (wanted) => games.filter(({ state }) => state === wanted);
    const offered = inState("offered");
    const waiting = inState("waiting").length;
    const read = inState("read").filter(({ error }) => !error).length;
    const total = games.length - offered.length;
    const moments = games.flatMap((game) => game.moments);
    const solve = () => html("a", { href: `/?${query({ book: moments[0].title })}` }, "Solve them");
    return [
      offered.length > 0 && question(offered),
      waiting > 0 && html("progress", { value: total - waiting, max: total }),
      total > 0 &&
        html(
          "p",
          { id: "mined", role: "status" },
          `${read} of ${plural(total, "game")} read; `,
          `${plural(moments.length, "missed moment")} found. `,
          moments.length > 0 && solve(),
        ),
      ...commonest(games.map(ownName)).map(claimedName),
    ];
  }

  /** @param {OwnGame} ownGame */
  function sideButtons({ id, state, colour, error, removed }) {
    /**
     * @param {Colour} chosen
     * @param {string} label
     */
    const side = (chosen, label = `I was ${colourName(chosen)}`) =>
      button(label, () => change(`games/${id}`, "PUT", { colour: chosen }));
    if (state === "offered") return [side("B"), side("W")];
    const isWorthRereading = state === "read" && Boolean(error || removed);
    return [isWorthRereading && side(colour, "Read it again"), side(other(colour))];
  }

  /** @param {OwnGame} game */
  function entry(game) {
    const { id, name, black, white, result, state, colour, moments } = game;
    const remove = () =>
      confirm(`Remove ${name}, and the problems found in it?`) && change(`games/${id}`, "DELETE");
    const players = `${black || "Black"} – ${white || "White"}`;
    const facts = [name, result, state !== "offered" && `you were ${colourName(colour)}`];
    return html(
      "li",
      {},
      html(
        "div",
        { class: "row small" },
        html("h2", {}, html("a", { href: `/search?game=${id}` }, players)),
        sideButtons(game),
        button("Remove", remove),
      ),
      html("p", { class: "soft" }, facts.filter(Boolean).join(" · ")),
      html("p", { class: "soft" }, findings(game)),
      html(
        "ul",
        { class: "cards" },
        moments.map((moment) => momentCard(moment, id)),
      ),
    );
  }

  function showMore() {
    most += PAGE;
    return update();
  }

  const update = await poll(async () => {
    const isUploading = await uploads.refresh();
    /** @type {OwnGame[]} */
    const games = await api("games");
    games.sort((a, b) => Math.sign(b.moments.length) - Math.sign(a.moments.length));
    const more =
      games.length > most && html("li", {}, button(`Show more of the ${games.length}`, showMore));
    redraw(summary, games, () => overview(games));
    redraw(list, games.slice(0, most + 1), () => [...games.slice(0, most).map(entry), more]);
    return isUploading || games.some(({ state }) => state === "waiting");
  }, signal);

  return html(
    "section",
    {},
    html(
      "div",
      { class: "row small" },
      html("h1", {}, "My games"),
      uploads.pickers(["Add games", "Add a folder"]),
    ),
    html("p", { class: "soft" }, INTRODUCTION),
    summary,
    uploads.element,
    list,
  );
}
