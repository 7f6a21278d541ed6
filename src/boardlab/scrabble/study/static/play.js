// A game against the opponent. The server holds the game, so this page only shows it and asks.

import { api, navigate } from "/shared/api.js";
import { button, html, plural } from "/shared/dom.js";
import { onKey } from "/shared/input.js";
import { boardAndRack } from "./board.js";
import { lobbyPage, RULES } from "./play-lobby.js";
import { RACK_SIZE } from "./rules.js";
import { boardScreen, confirmed, moveCells, scoreCard, scrollToCurrent } from "./score-card.js";
import { chooseTiles, unseenPanel } from "./tiles.js";

const NOT_LISTED = 406;
const MOVED_ON = 409;
const MOST_SCORELESS = 6;
/** A reply is not shown sooner than this, so that the player sees their own move land. */
const LEAST_PAUSE_MS = 450;
const SLOW_MS = 3000;

/** @param {Scrabble.Sitting} game */
function result({ scores, seat, is_resigned }) {
  const [own, other] = [scores[seat], scores[1 - seat]];
  if (is_resigned) return `You resigned, at ${own} to ${other}.`;
  if (own === other) return `A tie, at ${own} each.`;
  return `You ${own > other ? "won" : "lost"}, ${own} to ${other}.`;
}

/**
 * What has happened since the player last moved.
 * @param {Scrabble.Sitting} game
 */
function news(game) {
  if (game.is_over) return result(game);
  const verdict = game.is_challenge_lost ? "The play is valid. " : "";
  if (game.is_opponents_turn) return `${verdict}The opponent is thinking…`;
  const last = game.rows.findLast((row) => row.seat !== game.seat);
  const parts = [verdict];
  if (game.challenged_off.length) parts.push(`${game.challenged_off[0]} was challenged off.`);
  if (last?.squares.length) parts.push(`They played ${last.text} for ${last.points}.`);
  else if (last?.text === "pass") parts.push("They passed.");
  else if (last?.text.startsWith("exchange")) parts.push(`They exchanged ${last.text.at(-1)}.`);
  if (game.awaits_acceptance) parts.push("That is their last tile.");
  else if (game.scoreless === MOST_SCORELESS - 1) parts.push("One more scoreless turn ends it.");
  else if (!last || verdict) parts.push("Your turn.");
  return parts.join(" ").trim();
}

class Table {
  /** @type {Scrabble.Sitting} */
  #game;
  #signal;
  #isOpenList;
  #tiles;
  #isBusy = false;
  /**
   * A message that stands in for the news until the player does something, and what it offers.
   * @type {{ text: string, remedy?: Node } | null}
   */
  #trouble = null;
  #scores = html("div", { class: "scores" });
  #status = html("p", { class: "status", role: "status" });
  #actions = html("div", { class: "row actions" });
  #moves = html("ol", { class: "panel move-list", "aria-label": "Moves", tabindex: 0 });
  #unseen = html("div");
  #footer = html("div", { class: "row small" });

  /**
   * @param {Scrabble.Sitting} game
   * @param {Scrabble.Member} me
   * @param {AbortSignal} signal
   */
  constructor(game, me, signal) {
    this.#signal = signal;
    this.#isOpenList = !me.word_list;
    const onChange = () => this.#say(null);
    this.#tiles = boardAndRack({ signal, onChange, onSubmit: () => this.#play("move") });
    onKey((key) => this.#press(key), signal);
    const controls = html("div", { class: "controls" }, this.#status, this.#actions);
    const side = [this.#scores, controls, this.#moves, this.#unseen, this.#footer];
    this.element = boardScreen("playing", this.#tiles, side);
    this.#show(game);
    requestAnimationFrame(() => scrollToCurrent(this.#moves));
    this.#awaitReply();
  }

  get #path() {
    return `scrabble/play/${this.#game.id}`;
  }

  /**
   * Tiles that were laid while the opponent thought stay, if their squares are still free.
   * @param {Scrabble.Sitting} game
   */
  #show(game) {
    const before = this.#game;
    this.#game = game;
    const { location, word } = before?.is_opponents_turn ? this.#tiles.play() : {};
    const isStillFree = [...this.#tiles.laid().keys()].every((at) => game.board[at] === ".");
    const marked = game.rows.findLast((row) => row.squares.length)?.squares;
    this.#tiles.show({ board: game.board, rack: game.is_over ? null : game.rack, marked });
    if (location && isStillFree && !game.is_over) this.#tiles.lay(location, word);

    const opponent = [game.level, html("small", { class: "soft" }, ` ${game.points ?? ""}`)];
    const names = game.seat ? [opponent, "You"] : ["You", opponent];
    const onTurn = game.is_opponents_turn ? 1 - game.seat : game.seat;
    this.#scores.replaceChildren(...scoreCard(names, game.scores, game.is_over ? null : onTurn));
    const rows = game.rows.map((row) =>
      html("li", { class: "entry", "data-own": row.seat === game.seat }, moveCells(row)),
    );
    this.#moves.replaceChildren(...rows);
    scrollToCurrent(this.#moves);
    this.#unseen.replaceChildren(game.is_over ? "" : unseenPanel(game.board, game.rack));
    this.#say(null);
  }

  /** @param {{ text: string, remedy?: Node } | null} trouble */
  #say(trouble) {
    const game = this.#game;
    this.#trouble = trouble;
    this.#status.textContent = trouble?.text ?? news(game);
    this.#status.classList.toggle("bad", Boolean(trouble));
    this.element.dataset.state = game.is_over ? "over" : game.is_opponents_turn ? "theirs" : "mine";
    this.element.dataset.version = String(game.version);
    const hadFocus = [this.#actions, this.#footer].some((row) => row.matches(":focus-within"));
    const actions = game.is_over ? this.#lastActions() : this.#turnActions();
    this.#actions.replaceChildren(...actions.filter(Boolean));
    const terms = [RULES[game.rule][0], game.lexicon, game.is_practice && "practice"];
    this.#footer.replaceChildren(
      html("span", { class: "soft terms" }, terms.filter(Boolean).join(" · ")),
      game.is_over ? "" : button("Resign", () => this.#resign()),
    );
    if (hadFocus) this.#tiles.board.focus({ preventScroll: true });
  }

  #turnActions() {
    const game = this.#game;
    const disabled = game.is_opponents_turn;
    const { points, text } = this.#tiles.play();
    /** @type {(label: string, key: string, action: () => unknown, isOff?: boolean) => Node} */
    const keyed = (label, key, action, isOff = disabled) =>
      button(label, action, { title: `Key: ${key}`, "aria-keyshortcuts": key, disabled: isOff });
    const moves =
      game.awaits_acceptance && !disabled
        ? [
            button("Accept", () => this.#act("accept"), {
              class: "primary",
              "aria-keyshortcuts": "Enter",
            }),
          ]
        : [
            button(text ? `Play ${points}` : "Play", () => this.#play("move"), {
              class: "primary",
              disabled,
            }),
            keyed("Exchange", "2", () => this.#exchange(), disabled || game.bag < RACK_SIZE),
            keyed("Pass", "3", () => this.#pass()),
          ];
    const mayOverrule = this.#isOpenList && game.challenged_off.length > 0;
    return [
      ...moves,
      game.rule !== "void" &&
        keyed("Challenge", "4", () => this.#act("challenge"), !game.words_to_challenge.length),
      game.is_practice &&
        keyed("Take back", "5", () => this.#act("take-back"), !game.can_take_back),
      this.#trouble?.remedy,
      mayOverrule && button("It is valid: put it back", () => this.#act("overrule")),
    ];
  }

  #lastActions() {
    const review = async () => {
      const { game } = await api(`${this.#path}/review`, "POST");
      navigate(`/scrabble/games/${game}`);
    };
    const hasMoves = this.#game.rows.length > 0;
    return [
      hasMoves && button("Review the game", review, { class: "primary" }),
      html("a", { class: "button", href: "/scrabble/play" }, "New game"),
      hasMoves &&
        html("a", { class: "button", href: `/api/${this.#path}/gcg`, download: true }, "Save GCG"),
    ];
  }

  /** @param {string} key */
  #press(key) {
    if (key === "Enter" && document.activeElement !== this.#tiles.board) return false;
    /** @type {HTMLElement} */
    const control = this.#actions.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    control?.click();
    return Boolean(control);
  }

  /** @param {"move" | "vouched"} kind */
  #play(kind) {
    if (this.#game.is_opponents_turn) return;
    const { fault, text } = this.#tiles.play();
    return fault ? this.#say({ text: fault }) : this.#act(kind, text);
  }

  async #exchange() {
    const tiles = await chooseTiles(this.#game.rack);
    if (tiles) await this.#act("move", `-${tiles}`);
  }

  async #pass() {
    const left = MOST_SCORELESS - this.#game.scoreless;
    const consequence = `You score nothing. The game ends after ${plural(left, "more scoreless turn")}.`;
    if (await confirmed("Pass this turn?", "Pass", consequence)) await this.#act("move", "pass");
  }

  async #resign() {
    const consequence = "The game ends here, and what was played is reviewed.";
    if (await confirmed("Resign this game?", "Resign", consequence)) await this.#act("resign");
  }

  /**
   * A move that is refused leaves its tiles on the board.
   * @param {string} kind
   * @param {string} move
   */
  async #act(kind, move = "") {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      const action = { kind, move, version: this.#game.version };
      const game = await api(`${this.#path}/actions`, "POST", action);
      this.#tiles.recall();
      this.#show(game);
    } catch (error) {
      if (error.status === MOVED_ON) this.#show(await api(this.#path));
      const mayVouch = error.status === NOT_LISTED && this.#isOpenList;
      const remedy = mayVouch && button("It is valid: play it", () => this.#play("vouched"));
      this.#say({ text: error.message, remedy });
    } finally {
      this.#isBusy = false;
    }
    await this.#awaitReply();
  }

  async #awaitReply() {
    const asked = this.#game;
    if (!asked.is_opponents_turn || this.#signal.aborted) return;
    const isCurrent = () => this.#game === asked && !this.#signal.aborted;
    const slow = setTimeout(() => {
      const text = "The opponent is getting ready. The first time, that takes up to a minute.";
      if (isCurrent()) this.#status.textContent = text;
    }, SLOW_MS);
    const pause = new Promise((resolve) => setTimeout(resolve, LEAST_PAUSE_MS));
    try {
      const game = await api(`${this.#path}/reply`, "POST").catch((error) =>
        error.status === MOVED_ON ? api(this.#path) : Promise.reject(error),
      );
      await pause;
      if (!isCurrent()) return;
      this.#show(game);
      this.#awaitReply();
    } catch (error) {
      const again = () => {
        this.#say(null);
        return this.#awaitReply();
      };
      if (isCurrent()) this.#say({ text: error.message, remedy: button("Try again", again) });
    } finally {
      clearTimeout(slow);
    }
  }
}

/**
 * @param {Scrabble.Member} me
 * @param {AbortSignal} signal
 * @param {string} [id]
 */
export async function playPage(me, signal, id) {
  if (!id) return lobbyPage(me);
  return new Table(await api(`scrabble/play/${encodeURIComponent(id)}`), me, signal).element;
}
