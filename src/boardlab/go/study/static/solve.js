// The solving page.

import { api, navigate, query, remembered } from "./api.js";
import { attempt } from "./attempt.js";
import { gradeText } from "./cards.js";
import { button, html, select } from "./dom.js";
import { fight } from "./fight.js";
import { onKey } from "./input.js";
import { liveBoard } from "./live-board.js";
import { flush } from "./outbox.js";
import { colourName, coordinate } from "./rules.js";
import { showing } from "./showing.js";
import { similarPanel } from "./similar.js";

const MODES = { weak: "My weak spots", book: "Next in this book", random: "Random" };
const OPINIONS = {
  confirmed: " The reader agrees with it.",
  corrected: " The reader chose it from the file's lines.",
  disputed: " The reader thinks that it fails.",
  unsure: " The reader is not sure of it.",
};
const KEYS = { "←↑↓→": "move", Enter: "play", n: "next", r: "retry", h: "hint", s: "solution", f: "free play", ", .": "step" };

/** Ask for a problem and open it. `choice` has a mode, and perhaps a book, a region and `after`. */
export async function openNext(choice, signal, replace = false) {
  await flush();
  const { id, why } = await api(`next?${query(choice)}`), { mode, region } = choice;
  if (!signal.aborted) navigate(`/problem/${id}`, { why, mode, region, book: mode === "book" ? choice.book : null }, replace);
}

const tight = (text) => text.replace(/\n\s*\n/g, "\n");
const moveName = (point, size) => (point ? coordinate(point, size) : "a pass");

/** Every comment on the way to the present position, each under its move. */
const comments = (line) => line.flatMap(({ node, colour, last, position }, number) =>
  node?.comment ? html("li", {}, html("b", {}, `${number}. ${colourName(colour)} ${moveName(last, position.size)} `), tight(node.comment)) : []);

function about(problem, signal) {
  const { id, title, name, origin, size } = problem;
  const remove = async () => {
    if (!confirm(`Remove ${name} from ${title}? Your history and votes are kept.`)) return;
    await api(`books?${query({ book: title, problem: id })}`, "DELETE");
    if (!signal.aborted) navigate("/books", { note: `Removed ${name} from ${title}.` }, true);
  };
  return [
    problem.guess && html("p", { id: "guess" }, `The answer is a guess: ${problem.guess}.`, OPINIONS[problem.opinion] ?? ""),
    origin && html("p", { id: "origin" }, `You played ${moveName(origin.played, size)}${origin.played && ", marked red"}. `,
      html("a", { href: `/search?${query({ game: origin.game, move: origin.move })}` }, `See move ${origin.move} in the game`)),
    html("p", { class: "soft", id: "source" }, [title, name, gradeText(problem), problem.terms].join(" · "),
      problem.also_in && ` · also in ${problem.also_in}`),
    problem.may_remove && html("div", { class: "row" }, button("Remove from this book", remove)),
  ];
}

export async function solvePage(me, signal, id) {
  const { why, mode = "weak", region, book } = remembered();
  const [problem, aside] = await Promise.all([api(`problems/${id}?${query({ book })}`), similarPanel(id, me.views)]);
  const shown = showing(problem), choice = { mode, region, book: problem.title, after: id };
  const isOpposed = problem.has_answer || me.has_reader;
  const heading = html("h1"), status = html("p", { role: "status" });
  const said = html("ol", { class: "comments" }), counted = html("p", { class: "soft", id: "counted" });
  const result = attempt(id, (text) => {
    counted.textContent = text;
    controls.solved.disabled = controls.missed.disabled = true;
  });
  const game = fight({ problem, shown, hasReader: me.has_reader, attempt: result, draw, signal });
  const board = liveBoard(problem.size, shown.used, game.onPoint, signal);

  function draw({ mode, line, message, hints, isBusy, can }) {
    const { position, last, toPlay } = line.at(-1), side = mode === "play" ? shown.toPlay : toPlay;
    const readers = line.filter((step, at) => step.isReader && position.stones.has(step.last) && !line.slice(at + 1).some((later) => later.last === step.last));
    const marks = [...hints.map((point) => [point, "hint"]), ...readers.map((step) => [step.last, "by-reader"])];
    if (line.length === 1 && problem.origin?.played) marks.push([problem.origin.played, "played"]);
    board.show({ position, last, marks, toPlay });
    Object.assign(heading, { className: `turn ${side}`, textContent: `${colourName(side)} to play` });
    Object.assign(status, { className: `status ${message?.tone ?? ""}`, ariaBusy: isBusy });
    const isReaders = message?.isReader || (problem.origin && message?.tone && line.length > 1);
    status.replaceChildren(...(isReaders ? [html("span", { class: "reader" }, "Reader"), " "] : []), message?.text ?? "");
    said.replaceChildren(...comments(line));
    said.scrollTop = said.scrollHeight;
    for (const [name, isAble] of Object.entries(can)) controls[name].disabled = !isAble;
    controls.free.setAttribute("aria-pressed", mode === "free");
  }

  let leaving = null;
  const next = () => (leaving ??= openNext(choice, signal).finally(() => signal.aborted || (leaving = null)));
  const actions = { r: game.retry, h: game.hint, s: game.solution, f: game.free, ",": game.back, ".": game.forward, n: next };
  // After any control, the arrows and Enter are the board's again.
  const act = (action) => (...given) => (board.focus(), action(...given));
  const control = (label, key, more) => button(label, act(actions[key]), { title: `Key: ${key}`, "aria-keyshortcuts": key, ...more });
  const controls = {
    retry: control("Retry", "r"),
    hint: control("Hint", "h", { hidden: !isOpposed }),
    solution: control("Solution", "s", { hidden: !isOpposed }),
    free: control("Free play", "f", { hidden: !isOpposed }),
    back: control("◀", ",", { "aria-label": "Back" }),
    forward: control("▶", ".", { "aria-label": "Forward" }),
    solved: button("I solved it", act(() => result.record(true)), { hidden: problem.has_answer }),
    missed: button("I missed it", act(() => result.record(false)), { hidden: problem.has_answer }),
  };
  onKey((key) => key in actions && (act(actions[key])(), true), signal);
  aside.addEventListener("change", board.focus);
  game.retry();

  return html("div", { class: "columns" },
    html("section", { class: "solving" },
      html("div", { class: "row" }, heading,
        select("What comes next", region == null ? MODES : { ...MODES, weak: "This region" }, mode, act((chosen) => (choice.mode = chosen)))),
      html("p", { class: "prompt" }, tight(problem.prompt)),
      board.element,
      html("div", { class: "verdict" }, status, control("Next", "n", { class: "primary" })),
      html("div", { class: "row controls" }, Object.values(controls)),
      said, counted,
      html("p", { class: "soft", id: "why" }, why),
      about(problem, signal),
      html("p", { class: "soft keys" }, Object.entries(KEYS).map(([key, use]) => html("span", {}, html("kbd", {}, key), ` ${use}`)))),
    aside);
}
