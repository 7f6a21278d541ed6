// Search by a position, or ask the reader about it: placed stones, or a corner of a game.

import { account, api, query, remembered } from "/shared/api.js";
import { button, filePicker, html, select } from "/shared/dom.js";
import { onKey } from "/shared/input.js";
import { assessmentMarks, assessmentPanel } from "./assessment.js";
import { card, likeness } from "./cards.js";
import { liveBoard } from "./live-board.js";
import { other, play, pointAt, setUp, xy } from "./rules.js";

/** @type {Record<number, string>} */
const SIZES = { 9: "9×9", 13: "13×13", 19: "19×19" };
const POINTER = "pointer";
const BRUSHES = { B: "Place black", W: "Place white", [POINTER]: "Pick group" };
const HELP = {
  placing: "Click to place a stone, and again to remove it.",
  pointing: "Click a stone to ask the reader about its group.",
  loaded: "Click the board to choose a corner, or a group for the reader. It is marked in green.",
  partial: " This file holds several games, or edits the board. Only its first part is shown.",
};
/**
 * @param {Position} position
 * @param {Colour} toPlay
 * @returns {SearchState}
 */
const placing = (position, toPlay = "B") => ({ steps: [{ position, toPlay }], at: 0, found: [] });
/** @param {number} size */
const blank = (size) => placing(setUp({ size, black: "", white: "" }));

/**
 * The same stones on a board of another size, or null if they do not fit on it.
 * They keep their distance from the nearer edges, or else go to the middle.
 * @param {Position} position
 * @param {number} size
 * @returns {Position | null}
 */
function resized({ size: before, stones }, size) {
  const places = [...stones.keys()].map(xy);
  const shifts = [0, 1].map((axis) => {
    const lines = places.map((place) => place[axis]);
    const first = Math.min(...lines);
    const last = Math.max(...lines);
    const toEdge = first <= before - 1 - last ? 0 : size - before;
    const toMiddle = Math.floor((size - 1 - first - last) / 2);
    return [toEdge, toMiddle].find((shift) => first + shift >= 0 && last + shift < size);
  });
  if (shifts.includes(undefined)) return null;
  /** @param {Point} point */
  const moved = (point) => pointAt(xy(point).map((at, axis) => at + shifts[axis]));
  /** @type {[Point, Colour][]} */
  const entries = [...stones].map(([point, colour]) => [moved(point), colour]);
  return { size, stones: new Map(entries), ko: null };
}

/**
 * A problem opens at its start, and a game before `move` or else at its end.
 * @param {GameRecord} game
 * @param {number} [move]
 * @returns {SearchState}
 */
function loaded(game, move) {
  /** @type {SearchStep[]} */
  const steps = [{ position: setUp(game), toPlay: game.to_play }];
  for (const text of game.moves.split(" ").filter(Boolean)) {
    const colour = text[0];
    const point = text.slice(1);
    const before = steps.at(-1);
    if (!game.is_problem) before.fight = point || before.last;
    const position = play(before.position, colour, point, true);
    const fight = game.is_problem ? "" : point;
    steps.push({ position, toPlay: other(colour), last: point, fight });
  }
  const at = game.is_problem ? 0 : Math.max(0, Math.min(steps.length, move || Infinity) - 1);
  return { steps, at, found: [], game };
}

// These outlast the page, so that Back from a result returns to the search.
let state = blank(9);
let brush = "B";
/**
 * Marks the entry in the browser's history whose link to a game was last followed.
 * @type {string}
 */
let followed;

/**
 * Each click on a link opens its game afresh. Coming back to one keeps what was done there.
 * @param {AbortSignal} signal
 */
async function followLink(signal) {
  const link = new URLSearchParams(location.search);
  if (!link.has("game") || (followed && remembered().followed === followed)) return;
  const game = await api(`games/${encodeURIComponent(link.get("game"))}`);
  if (signal.aborted) return;
  state = loaded(game, +link.get("move"));
  followed = crypto.getRandomValues(new Uint32Array(2)).join("-");
  history.replaceState({ ...history.state, account, followed }, "");
}

/**
 * @param {Member} _me
 * @param {AbortSignal} signal
 */
export async function searchPage(_me, signal) {
  const page = html("div", { class: "columns" });
  const results = html("ul", { class: "cards" });
  const reading = html("div", { id: "assessment", "aria-live": "polite" });
  const aside = html("aside", {}, html("h2", {}, "Problems like it"), results);
  /** @type {AbortController} */
  let drawing;
  /** @type {() => void} */
  let show;
  const around = () => state.corner || state.steps[state.at].fight || "";

  /**
   * Results belong to one position, so every change drops them.
   * @param {Partial<SearchState>} changes
   */
  function change(changes) {
    amend({ found: [], refusal: "", isReading: false, assessment: undefined, ...changes });
  }

  /** @param {Partial<SearchState>} changes */
  function amend(changes) {
    state = { ...state, ...changes };
    show();
  }

  /**
   * The server's answer about the position, or null if that has changed meanwhile.
   * @param {string} route
   * @param {object} [more]
   */
  async function ask(route, more) {
    const { steps, at, corner } = state;
    const { position, toPlay } = steps[at];
    /** @param {Colour} colour */
    const run = (colour) =>
      [...position.stones]
        .filter(([, each]) => each === colour)
        .map(([point]) => point)
        .join("");
    const stones = { size: position.size, black: run("B"), white: run("W") };
    const answer = await api(route, "POST", {
      ...stones,
      to_play: toPlay,
      around: around(),
      ...more,
    });
    return state.steps === steps && state.at === at && state.corner === corner ? answer : null;
  }

  async function assess() {
    const { position, toPlay } = state.steps[state.at];
    const group = position.stones.has(state.corner) ? state.corner : "";
    amend({ isReading: true, assessment: undefined });
    const plays = await ask("assessment", { group }).finally(() => amend({ isReading: false }));
    if (!plays) return;
    amend({ assessment: { plays, side: toPlay } });
    reading.scrollIntoView({ block: "nearest" });
  }

  async function search() {
    const found = await ask("search");
    if (!found) return;
    amend({ found });
    const best = results.firstElementChild;
    if (best?.getBoundingClientRect().bottom > innerHeight) best.scrollIntoView({ block: "end" });
  }

  /** @param {Point} point */
  function onPoint(point) {
    if (state.game) {
      change({ corner: point });
      return search();
    }
    const [{ position, toPlay }] = state.steps;
    if (brush === POINTER) {
      change({ corner: position.stones.has(point) ? point : "" });
      return state.corner && assess();
    }
    const stones = new Map(position.stones);
    if (!stones.delete(point)) stones.set(point, brush);
    return change({ ...placing({ ...position, stones }, toPlay), corner: "" });
  }

  /** @param {SearchState} fresh */
  function open(fresh) {
    state = fresh;
    draw();
  }

  /** @param {File[]} files */
  const load = async ([file]) =>
    open(loaded(await api(`game?${query({ name: file.name })}`, "POST", file)));
  /** @param {number} to */
  const step = (to) => change({ at: Math.max(0, Math.min(state.steps.length - 1, to)) });

  /** @param {number} size */
  function resize(size) {
    const [{ position, toPlay }] = state.steps;
    const moved = resized(position, size);
    const refusal = `Those stones do not fit on ${SIZES[size]}. Remove some, or press Clear.`;
    open(moved ? placing(moved, toPlay) : { ...state, refusal });
  }

  function draw() {
    drawing?.abort();
    drawing = new AbortController();
    const { steps, game } = state;
    const { size } = steps[0].position;
    const label = html("span");
    const refusal = html("p", { class: "status bad", role: "status" });
    const board = liveBoard(size, [], onPoint, drawing.signal);
    /** @type {HTMLInputElement} */
    const slider = html("input", {
      type: "range",
      min: 0,
      max: steps.length - 1,
      "aria-label": "Move",
      oninput: () => step(+slider.value),
    });
    const side = select("Side to play", { B: "Black to play", W: "White to play" }, "B", (toPlay) =>
      change({ steps: state.steps.with(state.at, { ...state.steps[state.at], toPlay }) }),
    );
    const edit = () => {
      const { position, toPlay } = state.steps[state.at];
      open(placing({ ...position, ko: null }, toPlay));
    };
    /** @param {string} chosen */
    const chooseBrush = (chosen) => {
      brush = chosen;
      show();
    };
    /** @param {Colour} side */
    const chooseLine = (side) => amend({ assessment: { ...state.assessment, side } });
    const help = html("span");
    show = () => {
      const now = state.steps[state.at];
      const { assessment, isReading } = state;
      const chosen = around() ? [[around(), "hint"]] : [];
      const marks = assessment ? assessmentMarks(assessment, now.position) : chosen;
      const isPointing = brush === POINTER;
      board.show({ ...now, toPlay: game || isPointing ? "" : brush, marks });
      help.textContent = game ? HELP.loaded : isPointing ? HELP.pointing : HELP.placing;
      reading.ariaBusy = String(Boolean(isReading));
      reading.replaceChildren(
        ...(assessment ? assessmentPanel(assessment, size, chooseLine) : []),
        isReading ? "Reading…" : "",
      );
      slider.value = String(state.at);
      side.value = now.toPlay;
      label.textContent = `After move ${state.at}`;
      refusal.textContent = state.refusal ?? "";
      refusal.hidden = !state.refusal;
      results.replaceChildren(...state.found.map((match) => card(match, likeness(match))));
    };
    show();
    /** @param {{ target: Element }} event */
    const backToTheBoard = ({ target }) => target.matches("select") && board.focus();
    page.replaceChildren(
      html(
        "section",
        { onchange: backToTheBoard },
        html(
          "div",
          { class: "row small" },
          html("h1", {}, "Search"),
          filePicker("Upload a game", { accept: ".sgf,.gib,.ngf" }, load),
          button("Clear", () => open(blank(size))),
        ),
        html(
          "div",
          { class: "row small" },
          side,
          game
            ? button("Edit the stones", edit)
            : [
                select("Stones to place", BRUSHES, brush, chooseBrush),
                select("Board size", { [size]: `${size}×${size}`, ...SIZES }, size, (to) =>
                  resize(+to),
                ),
              ],
        ),
        refusal,
        board.element,
        steps.length > 1 &&
          html(
            "div",
            { class: "row small" },
            button("◀", () => step(state.at - 1), { "aria-label": "Back", title: "Key: ," }),
            slider,
            button("▶", () => step(state.at + 1), { "aria-label": "Forward", title: "Key: ." }),
            label,
          ),
        reading,
        html(
          "div",
          { class: "verdict asking" },
          html(
            "p",
            { class: "soft" },
            help,
            game?.more && HELP.partial,
            game?.warnings.map((text) => ` ${text}.`),
          ),
          button("Ask the reader", assess),
          button("Find problems", search, { class: "primary" }),
        ),
      ),
      aside,
    );
    board.focus();
  }

  await followLink(signal);
  onKey((key) => {
    const isStep = key === "," || key === ".";
    if (isStep) step(state.at + (key === "." ? 1 : -1));
    return isStep;
  }, signal);
  signal.addEventListener("abort", () => drawing?.abort());
  if (!signal.aborted) draw();
  return page;
}
