// Search by a position: placed stones, or a corner at some move of a game.

import { api, query } from "./api.js";
import { card, likeness } from "./cards.js";
import { button, filePicker, html, select } from "./dom.js";
import { onKey } from "./input.js";
import { liveBoard } from "./live-board.js";
import { other, play, setUp } from "./rules.js";

const SIZES = { 9: "9×9", 13: "13×13", 19: "19×19" };
const HELP = {
  placing: "Click to place a stone, and again to remove it.",
  loaded: "Click the board to choose a corner. The fight at the green point is searched.",
  partial: " This file holds several games, or edits the board. Only its first part is shown.",
};
const placing = (position, toPlay = "B") => ({ steps: [{ position, toPlay }], at: 0, found: [] });
const blank = (size) => placing(setUp({ size, black: "", white: "" }));

/** A problem opens at its start, and a game before `move` or else at its end. */
function loaded(game, move) {
  const steps = [{ position: setUp(game), toPlay: game.to_play }];
  for (const text of game.moves.split(" ").filter(Boolean)) {
    const [colour, point, before] = [text[0], text.slice(1), steps.at(-1)];
    if (!game.is_problem) before.fight = point || before.last;
    steps.push({ position: play(before.position, colour, point, true), toPlay: other(colour), last: point, fight: game.is_problem ? "" : point });
  }
  const at = game.is_problem ? 0 : Math.max(0, Math.min(steps.length, move || Infinity) - 1);
  return { steps, at, found: [], game };
}

// These outlast the page, so that Back from a result returns to the search.
let state = blank(9), brush = "B", linked = "";

export async function searchPage(me, signal) {
  const page = html("div", { class: "columns" }), results = html("ul", { class: "cards" });
  const aside = html("aside", {}, html("h2", {}, "Problems like it"), results), link = new URLSearchParams(location.search);
  let drawing, show;
  const around = () => state.corner || state.steps[state.at].fight || "";

  /** Results belong to one position, so every change drops them. */
  function change(changes) {
    state = { ...state, found: [], ...changes };
    show();
  }

  async function search() {
    const asked = state, { position: { size, stones }, toPlay } = state.steps[state.at];
    const run = (colour) => [...stones].filter(([, each]) => each === colour).map(([point]) => point).join("");
    const found = await api("search", "POST", { size, black: run("B"), white: run("W"), to_play: toPlay, around: around() });
    if (state !== asked) return;
    change({ found });
    if (results.firstChild?.getBoundingClientRect().bottom > innerHeight) results.firstChild.scrollIntoView({ block: "end" });
  }

  function onPoint(point) {
    if (state.game) return (change({ corner: point }), search());
    const [{ position, toPlay }] = state.steps, stones = new Map(position.stones);
    if (!stones.delete(point)) stones.set(point, brush);
    return change(placing({ ...position, stones }, toPlay));
  }

  const open = (fresh) => ((state = fresh), draw());
  const load = async ([file]) => open(loaded(await api(`game?${query({ name: file.name })}`, "POST", file)));
  const step = (to) => change({ at: Math.max(0, Math.min(state.steps.length - 1, to)) });

  function draw() {
    drawing?.abort();
    drawing = new AbortController();
    const { steps, game } = state, { size } = steps[0].position, label = html("span");
    const board = liveBoard(size, [], onPoint, drawing.signal);
    const slider = html("input", { type: "range", min: 0, max: steps.length - 1, "aria-label": "Move", oninput: (e) => step(+e.target.value) });
    const side = select("Side to play", { B: "Black to play", W: "White to play" }, "B", (toPlay) =>
      change({ steps: state.steps.map((each, at) => (at === state.at ? { ...each, toPlay } : each)) }));
    const edit = () => open(placing({ ...state.steps[state.at].position, ko: null }, state.steps[state.at].toPlay));
    show = () => {
      const now = state.steps[state.at];
      board.show({ ...now, toPlay: game ? "" : brush, marks: around() ? [[around(), "hint"]] : [] });
      [slider.value, side.value, label.textContent] = [state.at, now.toPlay, `After move ${state.at}`];
      results.replaceChildren(...state.found.map((match) => card(match, likeness(match))));
    };
    show();
    page.replaceChildren(
      html("section", { onchange: ({ target }) => target.matches("select") && board.focus() },
        html("div", { class: "row small" }, html("h1", {}, "Search"), filePicker("Upload a game", { accept: ".sgf,.gib,.ngf" }, load), button("Clear", () => open(blank(size)))),
        html("div", { class: "row small" }, side, game ? button("Edit the stones", edit) : [
          select("Stones to place", { B: "Place black", W: "Place white" }, brush, (colour) => ((brush = colour), show())),
          select("Board size", { [size]: `${size}×${size}`, ...SIZES }, size, (chosen) => open(blank(+chosen)))]),
        board.element,
        steps.length > 1 && html("div", { class: "row small" },
          button("◀", () => step(state.at - 1), { "aria-label": "Back", title: "Key: ," }), slider,
          button("▶", () => step(state.at + 1), { "aria-label": "Forward", title: "Key: ." }), label),
        html("div", { class: "verdict" },
          html("p", { class: "soft" }, game ? HELP.loaded : HELP.placing, game?.more && HELP.partial, game?.warnings.map((text) => ` ${text}.`)),
          button("Find problems", search, { class: "primary" }))),
      aside);
    board.focus();
  }

  if (link.has("game") && linked !== location.search) {
    state = loaded(await api(`games/${encodeURIComponent(link.get("game"))}`), +link.get("move"));
  }
  linked = location.search;
  onKey((key) => ",.".includes(key) && (step(state.at + (key === "." ? 1 : -1)), true), signal);
  signal.addEventListener("abort", () => drawing?.abort());
  if (!signal.aborted) draw();
  return page;
}
