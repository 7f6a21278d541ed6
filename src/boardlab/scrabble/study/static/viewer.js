// One game on a large board, to step through with its review.
//
// Step N shows the position before event N, with that event's move on it. The last step is the end.

import { api, navigate, poll } from "/shared/api.js";
import { button, html, plural, select } from "/shared/dom.js";
import { onKey } from "/shared/input.js";
import { keysHelp } from "./board.js";
import { laidBy, said, withTiles } from "./rules.js";
import { ask, unseenPanel } from "./tiles.js";
import { WhatIf } from "./what-if.js";
import { isMistake, winChart } from "./win-chart.js";
import { wordCheck } from "./word-check.js";
import { cost, dateOf, nameOf, percent, titleOf } from "./wording.js";

/** @type {Record<string, string>} */
const ENTRIES = {
  Challenge: "challenge bonus",
  End: "tiles left",
  "Six-Zero Rule": "own tiles left",
  Timeout: "time penalty",
};

/** @param {Scrabble.RecordedEvent} event */
function entryOf(event) {
  if (event.is_choice) return said(event.board, event);
  return ENTRIES[event.turn_type] ?? "play withdrawn";
}

/**
 * @param {Scrabble.RecordedEvent} event
 * @param {Scrabble.Verdict} verdict
 */
function judgement(event, verdict) {
  const { advice, spread_lost, loss_kind, findable, method } = verdict;
  if (!advice || spread_lost === null) return null;
  if (!loss_kind) return html("p", { class: "good" }, "Nothing better was found.");
  const basis = method === "static" ? " by equity" : "";
  const find =
    findable === null ? "" : `, which this player finds ${percent(findable)} of the time`;
  return html(
    "p",
    {},
    html("b", { class: isMistake(verdict) && "bad" }, `It lost ${cost(verdict)}${basis}. `),
    `Best was ${said(event.board, advice)}${find}.`,
  );
}

/**
 * @param {Scrabble.RecordedEvent} event
 * @param {Scrabble.Verdict | undefined} verdict
 */
function account(event, verdict) {
  const points = event.points ? `, ${plural(event.points, "point")}` : "";
  const unlisted = verdict?.off_list.length && `not in the list: ${verdict.off_list.join(" ")}`;
  const remarks = [verdict?.remark, unlisted, ...(verdict?.slips ?? [])].filter(Boolean);
  return [
    html("h2", {}, `${nameOf(event.nickname)}: ${entryOf(event)}${points}`),
    verdict && judgement(event, verdict),
    remarks.length > 0 && html("p", { class: "soft" }, remarks.join("; ")),
  ];
}

/** @param {Scrabble.WholeGame} game */
function ending({ first, second, first_score, second_score, is_finished }) {
  const winner = nameOf(first_score > second_score ? first : second);
  const spread = Math.abs(first_score - second_score);
  const result = spread ? `${winner} won by ${spread}` : "The game was tied";
  return [html("h2", {}, is_finished ? result : "The record ends here")];
}

/**
 * @param {Scrabble.WholeGame} game
 * @param {number} step
 */
function scoreboard({ first, second, events }, step) {
  return [first, second].map((name) => {
    const score = events.slice(0, step).findLast((event) => event.nickname === name)?.score ?? 0;
    const attributes = { class: events[step]?.nickname === name && "on-turn" };
    return html("p", attributes, html("span", {}, nameOf(name)), html("b", {}, String(score)));
  });
}

/**
 * @param {Scrabble.WholeGame} game
 * @param {number} step
 * @param {(step: number) => unknown} goTo
 */
function turnList({ events, review }, step, goTo) {
  const rows = events.map((event, at) => {
    const verdict = review?.verdicts[at];
    const lost = verdict?.spread_lost ? `−${verdict.spread_lost.toFixed(0)}` : "?";
    return html(
      "tr",
      { "aria-current": at === step && "step", onclick: () => goTo(at) },
      html("td", { class: "who" }, nameOf(event.nickname)),
      html("td", {}, button(entryOf(event), null, { class: "plain", tabindex: -1 })),
      html("td", {}, String(event.points)),
      html("td", {}, String(event.score)),
      html("td", { class: "bad", title: "Points lost" }, isMistake(verdict) && lost),
    );
  });
  return html("table", { class: "moves turns", "aria-label": "Turns" }, html("tbody", {}, rows));
}

/** @param {Scrabble.WholeGame} game */
function reviewState({ state, error, review }) {
  if (state === "failed") return html("p", { class: "bad" }, `The review failed. ${error}`);
  if (state === "waiting") return html("p", { class: "status busy" }, "Reviewing this game…");
  return html("p", { class: "soft" }, `Reviewed with ${review.words}.`);
}

/** @param {Scrabble.WholeGame} game */
async function remove({ id }) {
  const answer = await ask("Remove this game?", (close) => ({
    body: html("p", {}, "Its review and its drills go with it. Save it as GCG to keep a copy."),
    confirm: button("Remove", () => close("yes"), { class: "primary" }),
  }));
  if (!answer) return;
  await api(`scrabble/games/${id}`, "DELETE");
  navigate("/scrabble/games", {}, true);
}

/**
 * @param {Scrabble.WholeGame} game
 * @param {() => unknown} changed
 */
function actions(game, changed) {
  const path = `scrabble/games/${game.id}`;
  const players = [game.first, game.second];
  const sides = [...players.map((name) => `I was ${nameOf(name)}`), "I did not play"];
  const side = game.player === null ? 2 : players.indexOf(game.player);
  /** @param {string} chosen */
  const choose = (chosen) =>
    api(`${path}/player`, "PUT", { player: players[Number(chosen)] ?? null }).then(changed);
  const reviewAgain = () => api(`${path}/review`, "POST").then(changed);
  return html(
    "div",
    { class: "row small" },
    select("Your side", Object.fromEntries(sides.entries()), side, choose),
    html("a", { class: "button", href: `/api/${path}/gcg`, download: true }, "Save as GCG"),
    game.state === "failed" && button("Review again", reviewAgain),
    button("Remove", () => remove(game)),
  );
}

class Viewer {
  /** @type {Scrabble.WholeGame} */
  #game;
  #step = Number(new URLSearchParams(location.search).get("turn")) - 1 || 0;
  #title = html("h1");
  #scores = html("div", { class: "scoreboard" });
  #account = html("div", { class: "account", "aria-live": "polite" });
  #context = html("div", { class: "side" });
  #turns = html("section", { class: "panel" });
  #about = html("section", { class: "panel" });
  #steps = [
    button("|◀\ufe0e", () => this.#goTo(0), { "aria-label": "First turn" }),
    button("◀\ufe0e", () => this.#goTo(this.#step - 1), { "aria-label": "Previous turn" }),
    button("▶\ufe0e", () => this.#goTo(this.#step + 1), { "aria-label": "Next turn" }),
    button("▶\ufe0e|", () => this.#goTo(Infinity), { "aria-label": "End of the game" }),
  ];
  #toMistake = button("Next mistake", () => this.#goTo(this.#nextMistake()));
  #whatIf;
  /** @type {() => unknown} */
  onChanged;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#whatIf = new WhatIf(signal);
    const { table, panel } = this.#whatIf;
    const steps = html("div", { class: "row small steps" }, this.#steps, this.#toMistake);
    const top = html("section", { class: "panel stepping" }, steps, this.#scores, this.#account);
    const words = wordCheck(() => ({ game: this.#game.id }));
    const side = [top, panel, this.#context, words, this.#turns, this.#about, keysHelp()];
    table.board.setAttribute("data-focus", "");
    this.page = html(
      "div",
      { class: "table" },
      html("div", { class: "surface" }, table.board, table.rack),
      html("div", { class: "side" }, side),
    );
    onKey((key, target) => this.#press(key, target), signal);
  }

  /**
   * A review that arrives leaves alone a play that the player is laying.
   * @param {Scrabble.WholeGame} game
   */
  update(game) {
    if (JSON.stringify(game) === JSON.stringify(this.#game)) return;
    this.#game = game;
    this.#title.textContent = titleOf(game);
    const when = game.is_dated ? dateOf(game.day) : `Added ${dateOf(game.day)}`;
    const source = html("p", { class: "soft" }, `${when} · ${game.name}`);
    const changed = () => this.onChanged();
    this.#about.replaceChildren(this.#title, source, reviewState(game), actions(game, changed));
    const { table } = this.#whatIf;
    if (table.isTyping() || table.hasOwnTiles()) this.#drawSide();
    else this.#goTo(this.#step);
  }

  /**
   * @param {string} key
   * @param {Element} target
   */
  #press(key, target) {
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: this.#step - 1, ArrowRight: this.#step + 1, Home: 0, End: Infinity };
    if (!(key in steps) || this.#whatIf.table.isTyping() || target.matches("select")) return false;
    this.#goTo(steps[key]);
    return true;
  }

  /** The player's own next mistake, or either side's if they did not play, or else -1. */
  #nextMistake() {
    const { events, review, player } = this.#game;
    return events.findIndex(
      ({ nickname }, at) =>
        at > this.#step && [null, nickname].includes(player) && isMistake(review?.verdicts[at]),
    );
  }

  /** @param {number} step */
  #goTo(step) {
    this.#step = Math.max(0, Math.min(Math.trunc(step), this.#game.events.length));
    this.#drawBoard();
    this.#drawSide();
    if (this.page.isConnected) history.replaceState(history.state, "", `?turn=${this.#step + 1}`);
  }

  #drawBoard() {
    const { id, events, review, last_board } = this.#game;
    const event = events[this.#step];
    const verdict = review?.verdicts[this.#step];
    if (!event) return this.#whatIf.showOnly(last_board, []);
    const { board, location, move } = event;
    if (!(verdict ? verdict.advice : event.is_choice && event.is_rack_known)) {
      const laid = laidBy(board, location, move);
      return this.#whatIf.showOnly(withTiles(board, laid), laid.keys());
    }
    const turn = this.#step + 1;
    /** @param {string | null} tried */
    const rank = (tried) => api(`scrabble/games/${id}/ranking`, "POST", { turn, tried });
    const { rack, moves = [] } = verdict ?? { rack: event.rack };
    this.#whatIf.show({ board, rack, moves, rank }, event);
  }

  #drawSide() {
    const game = this.#game;
    const step = this.#step;
    const event = game.events[step];
    const verdict = game.review?.verdicts[step];
    /** @param {number} at */
    const goTo = (at) => {
      this.#goTo(at);
      this.#whatIf.table.reveal();
    };
    const lines = event ? account(event, verdict) : ending(game);
    const pending = game.state !== "reviewed" && reviewState(game);
    const rack = event?.is_choice ? (verdict ?? event).rack : "";
    const context = [
      game.review && winChart(game, step, goTo),
      unseenPanel(event?.board ?? game.last_board, rack),
    ];
    this.#scores.replaceChildren(...scoreboard(game, step));
    this.#account.replaceChildren(...[...lines, pending].filter(Boolean));
    this.#context.replaceChildren(...context.filter(Boolean));
    this.#turns.replaceChildren(turnList(game, step, goTo));
    this.#toMistake.disabled = this.#nextMistake() < 0;
  }
}

/**
 * A game that is opened while it waits for its review is taken next.
 * @param {Scrabble.Member} _
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function viewerPage(_, signal, id) {
  const path = `scrabble/games/${encodeURIComponent(id)}`;
  const viewer = new Viewer(signal);
  let isPromoted = false;
  async function refresh() {
    /** @type {Scrabble.WholeGame} */
    const game = await api(path);
    if (signal.aborted) return false;
    viewer.update(game);
    if (game.state === "waiting" && !isPromoted) {
      isPromoted = true;
      await api(`${path}/review`, "POST");
    }
    return game.state === "waiting";
  }
  viewer.onChanged = await poll(refresh, signal);
  return viewer.page;
}
