// Search by a position: placed stones, or a move of an uploaded game.

import { api, query } from "./api.js";
import { cropTo, liveBoard } from "./board.js";
import { card, likeness } from "./cards.js";
import { button, filePicker, html, select } from "./dom.js";
import { other, play, setUp } from "./rules.js";

const SIZES = { 9: "9×9", 13: "13×13", 19: "19×19" };
const empty = (size) => ({ position: setUp({ size, black: "", white: "" }), toPlay: "B" });

// These outlast the page, so that Back from a result returns to the search.
let steps = [empty(9)], at = 0, brush = "B", found = [];

export function searchPage() {
  const page = html("div", { class: "columns" }), results = html("ul", { class: "cards" });
  const list = () => results.replaceChildren(...found.map((match) => card(match, likeness(match))));

  async function search() {
    const { position: { size, stones }, toPlay, next } = steps[at];
    const run = (colour) => [...stones].filter(([, each]) => each === colour).map(([point]) => point).join("");
    const around = next ?? steps[at].last ?? "";
    found = await api("search", "POST", { size, black: run("B"), white: run("W"), to_play: toPlay, around });
    list();
  }

  async function load([file]) {
    const game = await api(`game?${query({ name: file.name })}`, "POST", file);
    steps = [{ position: setUp(game), toPlay: game.to_play }];
    for (const move of game.moves.split(" ").filter(Boolean)) {
      const [colour, point, before] = [move[0], move.slice(1), steps.at(-1)];
      before.next = point || undefined;
      steps.push({ position: play(before.position, colour, point), toPlay: other(colour), last: point });
    }
    at = steps.length - 1;
    draw();
    if (game.more) page.querySelector(".row").after(html("p", { role: "status" }, "This file holds several games, or edits the board. Only its first part is shown."));
  }

  function draw() {
    const { size } = steps[0].position, label = html("span");
    const board = liveBoard(size, cropTo([], size), (point) => {
      const { position, toPlay } = steps[at], stones = new Map(position.stones);
      if (!stones.delete(point)) stones.set(point, brush);
      [steps, at] = [[{ position: { size, stones, ko: null }, toPlay }], 0];
      show();
    });
    const step = (to) => {
      at = Math.max(0, Math.min(steps.length - 1, to));
      show();
    };
    const slider = html("input", { type: "range", min: 0, max: steps.length - 1, "aria-label": "Move", oninput: (e) => step(+e.target.value) });
    const stepper = html("div", { class: "row" },
      button("◀", () => step(at - 1), { "aria-label": "Back" }), slider,
      button("▶", () => step(at + 1), { "aria-label": "Forward" }), label);
    const side = select("Side to play", { B: "Black to play", W: "White to play" }, "B", (c) => (steps[at].toPlay = c));
    function show() {
      board.show({ ...steps[at], toPlay: brush, hints: [steps[at].next].filter(Boolean) });
      [stepper.hidden, slider.value, side.value] = [steps.length === 1, at, steps[at].toPlay];
      label.textContent = `After move ${at}`;
    }
    const clear = (newSize) => {
      [steps, at, found] = [[empty(+newSize)], 0, []];
      draw();
    };
    show();
    list();
    page.replaceChildren(
      html("section", {},
        html("div", { class: "row" }, html("h1", {}, "Search by a position"), filePicker("Upload a game", { accept: ".sgf" }, load)),
        html("div", { class: "row" },
          select("Stones to place", { B: "Place black", W: "Place white" }, brush, (c) => ((brush = c), show())),
          side, select("Board size", { [size]: `${size}×${size}`, ...SIZES }, size, clear), button("Clear", () => clear(size))),
        board.element, stepper,
        html("div", { class: "row" }, button("Find problems", search, { class: "primary" })),
        html("p", { class: "soft" }, "Click a stone to remove it. In a game, the fight around the next move (green) is searched.")),
      html("aside", {}, html("h2", {}, "Problems like it"), results));
  }

  draw();
  return page;
}
