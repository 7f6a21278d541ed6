// Play's first page: the choice of an opponent and of the rules, and the games that are going on.

import { api, navigate } from "/shared/api.js";
import { html, plural, select } from "/shared/dom.js";
import { field, lexiconField } from "./score-card.js";

/** @type {Record<string, [string, string]>} */
export const RULES = {
  void: ["No challenges", "A play that is not a word is refused, and you try again."],
  free: ["Free challenge", "A phony comes off if it is challenged. A wrong challenge is free."],
  "five-point": ["5-point challenge", "A wrong challenge gives the other player 5 points."],
  "ten-point": ["10-point challenge", "A wrong challenge gives the other player 10 points."],
  double: ["Double challenge", "Whoever is wrong in a challenge loses their turn."],
};
const FIRST = { random: "Draw for it", me: "Me", opponent: "The opponent" };

/**
 * @param {Scrabble.Lobby} lobby
 * @param {string} name
 */
function aboutLevel({ levels, games_fitted: games }, name) {
  if (levels[name] === null) return "simulates each move";
  if (name !== "Like me") return "points a game";
  return games ? `fitted to ${plural(games, "game")} of yours` : "a guess, until you finish a game";
}

/**
 * @param {Scrabble.Lobby} lobby
 * @param {string} name
 */
function levelCard(lobby, name) {
  const { wishes, levels } = lobby;
  const onchange = () => (wishes.level = name);
  const checked = name === wishes.level;
  return html(
    "label",
    { class: "level" },
    html("input", { type: "radio", name: "level", checked, "data-focus": checked, onchange }),
    html("span", {}, name),
    html("b", {}, String(levels[name] ?? "★")),
    html("small", { class: "soft" }, aboutLevel(lobby, name)),
  );
}

/** @param {Scrabble.SittingSummary} game */
function unfinishedGame({ id, players, seat, scores, day }) {
  const opponent = players[1 - seat].replaceAll("_", " ");
  return html(
    "a",
    { class: "button resume", href: `/scrabble/play/${id}` },
    html("b", {}, `${scores[seat]} – ${scores[1 - seat]}`),
    html("span", {}, `against ${opponent}`),
    html("span", { class: "soft" }, day),
  );
}

/** @param {Scrabble.Member} me */
export async function lobbyPage(me) {
  /** @type {Scrabble.Lobby} */
  const lobby = await api("scrabble/play");
  const { wishes, unfinished } = lobby;
  const aboutRule = html("p", { class: "soft" }, RULES[wishes.rule][1]);
  const ruleNames = Object.fromEntries(Object.entries(RULES).map(([key, [name]]) => [key, name]));
  const rule = select("Challenge rule", ruleNames, wishes.rule, (chosen) => {
    wishes.rule = chosen;
    aboutRule.textContent = RULES[chosen][1];
  });
  const first = select("First move", FIRST, wishes.first, (chosen) => (wishes.first = chosen));
  const words = me.word_list
    ? field("Words", html("input", { value: me.word_list.name, disabled: true }))
    : lexiconField(wishes.lexicon, (chosen) => (wishes.lexicon = chosen));
  const practice = html("input", { type: "checkbox", checked: wishes.is_practice });
  const start = html("button", { class: "primary" }, "Start a game");

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    const sent = api("scrabble/play", "POST", { ...wishes, is_practice: practice.checked });
    const { id } = await sent.finally(() => (start.disabled = false));
    navigate(`/scrabble/play/${id}`);
  }

  const levels = Object.keys(lobby.levels).map((name) => levelCard(lobby, name));
  return html(
    "div",
    { class: "lobby" },
    unfinished.length > 0 && [html("h1", {}, "Carry on"), ...unfinished.map(unfinishedGame)],
    html("h1", {}, "New game"),
    html("p", { class: "soft" }, "The opponent finds, and misses, the plays that people do."),
    html(
      "form",
      { onsubmit },
      html("div", { class: "levels", role: "radiogroup", "aria-label": "Level" }, levels),
      html(
        "div",
        { class: "fields" },
        field("Challenge rule", rule),
        words,
        field("First move", first),
      ),
      aboutRule,
      html("label", { class: "tick" }, practice, "Practice: moves may be taken back"),
      start,
    ),
  );
}
