// Entering a game from a scoresheet. Each change is sent at once, and comes back scored.

import { api, navigate } from "/shared/api.js";
import { button, html, select } from "/shared/dom.js";
import { ANY_TILE, boardAndRack } from "./board.js";
import { laidBy, tileOf, without } from "./rules.js";
import {
  boardScreen,
  confirmed,
  field,
  lexiconField,
  moveCells,
  scoreCard,
  scrollToCurrent,
} from "./score-card.js";
import { ask } from "./tiles.js";

const PATH = "scrabble/scoresheet";
const CHALLENGES = {
  "": "Not challenged",
  withdrawn: "Challenged off",
  "five-point": "Stood, for 5 points",
  "ten-point": "Stood, for 10 points",
};
const SEATS = { 0: "First", 1: "Second", neither: "Neither" };
const PASS = "-";

/**
 * Letters that a play goes through are kept as dots, so that correcting them corrects it too.
 * @param {Scrabble.Board} board
 * @param {Scrabble.Play} play
 */
function dotted(board, { location, word }) {
  const laidUpTo = (/** @type {number} */ end) => laidBy(board, location, word.slice(0, end)).size;
  const letters = [...word].map((letter, at) => (laidUpTo(at + 1) > laidUpTo(at) ? letter : "."));
  return `${location} ${letters.join("")}`;
}

/** @param {string} before */
const askExchange = (before) =>
  ask("Exchange which tiles?", (close) => {
    const pattern = "[A-Za-z?]{1,7}|[1-7]";
    const input = html("input", { class: "typed-tiles", required: true, pattern, value: before });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      close(input.value.toUpperCase());
    };
    const body = html("form", { onsubmit }, field("The tiles, or how many", input));
    return { body, confirm: button("Exchange", () => body.requestSubmit(), { class: "primary" }) };
  });

class Scoresheet {
  /** @type {Scrabble.ScoredSheet} */
  #scored;
  /** The place of the line that the board and the fields are for. It may be one past the last. */
  #at = 0;
  /** Changes are sent in order, each made to the result of the one before. */
  #sending = Promise.resolve();
  #tiles;
  #scores = html("div", { class: "scores" });
  #status = html("p", { class: "status", role: "status" });
  #rack = html("input", {
    class: "typed-tiles",
    maxlength: 7,
    placeholder: "unknown",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && this.#leaveRack(event),
  });
  /** Its controls belong to one turn, so they are disabled while a change of turn is on its way. */
  #turn = html("fieldset", { class: "turn-form" });
  #moves = html("ol", { class: "panel move-list", "aria-label": "Turns" });
  #footer = html("div", { class: "row" });

  /**
   * @param {Scrabble.ScoredSheet} scored
   * @param {AbortSignal} signal
   */
  constructor(scored, signal) {
    this.#scored = scored;
    const onChange = () => this.#say();
    this.#tiles = boardAndRack({ signal, onChange, onSubmit: () => this.#enterPlay() });
    const controls = html("div", { class: "controls" }, this.#status, this.#turn);
    const side = [this.#scores, controls, this.#moves, this.#details(), this.#footer];
    this.element = boardScreen("scoresheet", this.#tiles, side);
    this.#open(this.#lastPlace);
    requestAnimationFrame(() => scrollToCurrent(this.#moves));
  }

  get #lines() {
    return this.#scored.sheet.lines;
  }

  /** The line that is at fault, or else the place for a new one. */
  get #lastPlace() {
    return this.#scored.boards.length - 1;
  }

  get #names() {
    return this.#scored.sheet.players.map((name, seat) => name.trim() || `Player ${seat + 1}`);
  }

  get #isAtTheEnd() {
    return this.#scored.is_over && this.#at === this.#lines.length;
  }

  /**
   * @param {(sheet: Scrabble.Sheet) => unknown} edit
   * @returns {Promise<void>}
   */
  #change(edit) {
    const send = async () => {
      const sheet = structuredClone(this.#scored.sheet);
      edit(sheet);
      this.#scored = await api(PATH, "PUT", sheet);
    };
    this.#sending = this.#sending.then(send, send);
    return this.#sending;
  }

  /** @param {number} at */
  #open(at) {
    this.#at = at;
    const { boards, rows } = this.#scored;
    const line = this.#lines[at];
    const marked = rows.find((row) => row.line === at)?.squares;
    this.#tiles.show({ board: boards[at], rack: this.#isAtTheEnd ? null : ANY_TILE, marked });
    const [location, word] = line?.move.split(" ") ?? [];
    if (word) this.#tiles.lay(location, word);
    this.#rack.value = line?.rack ?? this.#kept(at - 2);
    this.element.dataset.turn = String(at + 1);
    this.#drawTurn();
    this.#drawSheet();
  }

  /**
   * The tiles that a turn kept, which begin the player's next rack.
   * @param {number} at
   */
  #kept(at) {
    const { rack, move, challenge } = this.#lines[at] ?? {};
    if (!rack || /^-\d/.test(move)) return "";
    const used = [...move.replace(/^\S+ |[-.]/g, "")].map(tileOf);
    const kept = without(rack, challenge === "withdrawn" ? "" : used);
    return kept.length + used.length === rack.length || challenge === "withdrawn" ? kept : "";
  }

  /** @param {string} [trouble] */
  #say(trouble) {
    const { fault } = this.#scored;
    const isNew = this.#at === this.#lines.length;
    const who = `${isNew ? "Turn" : "Correct turn"} ${this.#at + 1}: ${this.#names[this.#at % 2]}`;
    const hint = this.#at || !isNew ? "" : ". Click a square, and type the play.";
    const problem = trouble ?? (this.#at === this.#lastPlace ? fault : "");
    this.#status.textContent = problem || (this.#isAtTheEnd ? "The game is over." : who + hint);
    this.#status.classList.toggle("bad", Boolean(problem));
  }

  #drawTurn() {
    const isNew = this.#at === this.#lines.length;
    const challenged = isNew ? this.#at - 1 : this.#at;
    const line = this.#lines[challenged];
    /** @param {string} challenge */
    const onChallenge = (challenge) =>
      this.#changeLines((lines) => Object.assign(lines[challenged], { challenge }));
    const label = isNew ? "The last play" : "This play";
    const fields = [
      !this.#isAtTheEnd && field("Rack", this.#rack),
      line?.move.includes(" ") &&
        field(label, select(label, CHALLENGES, line.challenge, onChallenge)),
    ];
    const moves = [
      button(isNew ? "Enter" : "Correct", () => this.#enterPlay(), { class: "primary" }),
      button("Exchange", () => this.#enterExchange()),
      button("Pass", () => this.#enter(PASS)),
    ];
    const pass = { move: PASS, rack: "", challenge: "" };
    const at = this.#at;
    const edits = [
      button("Delete turn", () => this.#changeLines((lines) => lines.splice(at, 1))),
      button("Insert before", () => this.#changeLines((lines) => lines.splice(at, 0, pass), at)),
      at < this.#lastPlace && button("Cancel", () => this.#open(this.#lastPlace)),
    ];
    this.#turn.replaceChildren(
      html("div", { class: "fields" }, fields),
      html("div", { class: "row actions" }, !this.#isAtTheEnd && moves),
      html("div", { class: "row small" }, !isNew && edits),
    );
  }

  #drawSheet() {
    const { rows, is_over } = this.#scored;
    const scores = [0, 1].map((seat) => rows.findLast((row) => row.seat === seat)?.total ?? 0);
    const onTurn = this.#isAtTheEnd ? null : this.#at % 2;
    this.#scores.replaceChildren(...scoreCard(this.#names, scores, onTurn));
    this.#moves.replaceChildren(...this.#lines.map((line, at) => this.#item(line, at)));
    scrollToCurrent(this.#moves);
    const isSound = this.#lines.length > 0 && !this.#scored.fault;
    const saving = { class: is_over && "primary", disabled: !isSound };
    this.#footer.replaceChildren(
      button("Save and review", () => this.#save(), saving),
      isSound
        ? html("a", { class: "button", href: `/api/${PATH}/gcg`, download: true }, "Save GCG")
        : "",
      button("Start over", () => this.#discard(), { disabled: !this.#lines.length }),
    );
    this.#say();
  }

  /**
   * A line after a fault has no score yet, and is shown as it was typed.
   * @param {Scrabble.SheetLine} line
   * @param {number} at
   */
  #item(line, at) {
    const own = this.#scored.rows.filter((row) => row.line === at + 1);
    const typed = html("span", { class: "said" }, line.move === PASS ? "pass" : line.move);
    const entries = (own.length ? own.map(moveCells) : [[typed]]).map((cells) =>
      html("span", { class: "entry", "data-own": at % 2 === 0 }, cells),
    );
    const control = button(entries, () => this.#open(at), {
      class: at === this.#lastPlace && "faulty",
      title: `Correct turn ${at + 1}`,
      disabled: at > this.#lastPlace,
    });
    return html("li", { "aria-current": at === this.#at && "true" }, control);
  }

  #details() {
    const { players, seat, day, lexicon } = this.#scored.sheet;
    /** @param {(sheet: Scrabble.Sheet) => unknown} edit */
    const change = (edit) => this.#change(edit).then(() => this.#drawNames());
    const names = ["First player", "Second player"].map((label, at) => {
      const input = html("input", { value: players[at], maxlength: 40, autocomplete: "off" });
      input.onchange = () => change((sheet) => (sheet.players[at] = input.value));
      return field(label, input);
    });
    const date = html("input", { type: "date", value: day, min: "1938-01-01", max: "2099-12-31" });
    date.onchange = () =>
      date.checkValidity() && change((sheet) => (sheet.day = date.value || null));
    const own = select("I played", SEATS, seat ?? "neither", (chosen) =>
      change((sheet) => (sheet.seat = chosen === "neither" ? null : Number(chosen))),
    );
    const words = lexiconField(lexicon, (chosen) => change((sheet) => (sheet.lexicon = chosen)));
    return html(
      "details",
      { class: "panel", open: !this.#lines.length },
      html("summary", {}, "Players, date and lexicon"),
      html("div", { class: "fields" }, names, field("I played", own), field("Date", date), words),
    );
  }

  /** The buttons are left alone, since the click that ended a field's edit may be on one. */
  #drawNames() {
    this.#scores.querySelectorAll("span").forEach((name, seat) => {
      name.textContent = this.#names[seat];
    });
    this.#say();
  }

  /**
   * @param {(lines: Scrabble.SheetLine[]) => unknown} edit
   * @param {number} [next] The line to open afterwards, if not the last.
   */
  async #changeLines(edit, next) {
    if (this.#turn.disabled) return;
    this.#turn.disabled = true;
    await this.#change((sheet) => edit(sheet.lines)).finally(() => (this.#turn.disabled = false));
    this.#open(next ?? this.#lastPlace);
    this.#tiles.board.focus({ preventScroll: true });
  }

  /** @param {string} move */
  #enter(move) {
    const at = this.#at;
    const challenge = move.includes(" ") ? (this.#lines[at]?.challenge ?? "") : "";
    const line = { move, rack: this.#rack.value.toUpperCase(), challenge };
    return this.#changeLines((lines) => lines.splice(at, 1, line));
  }

  #enterPlay() {
    const play = this.#tiles.play();
    if (play.fault) return this.#say(play.fault);
    return this.#enter(dotted(this.#scored.boards[this.#at], play));
  }

  async #enterExchange() {
    const tiles = await askExchange(this.#lines[this.#at]?.move.match(/^-(.*)/)?.[1] ?? "");
    if (tiles) await this.#enter(`-${tiles}`);
  }

  /** @param {KeyboardEvent} event */
  #leaveRack(event) {
    event.stopPropagation();
    return this.#tiles.laid().size ? this.#enterPlay() : this.#tiles.board.focus();
  }

  async #save() {
    await this.#sending.catch(() => {});
    const { game } = await api(`${PATH}/game`, "POST");
    navigate(`/scrabble/games/${game}`);
  }

  async #discard() {
    if (!(await confirmed("Start over?", "Start over", "Every turn on this sheet is removed.")))
      return;
    await api(PATH, "DELETE");
    navigate("/scrabble/enter", {}, true);
  }
}

/**
 * @param {Scrabble.Member} _
 * @param {AbortSignal} signal
 */
export const scoresheetPage = async (_, signal) => new Scoresheet(await api(PATH), signal).element;
