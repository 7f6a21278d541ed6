// The solving page.

import { api, navigate, query, showStanding } from "./api.js";
import { cropTo, liveBoard } from "./board.js";
import { gradeText } from "./cards.js";
import { button, html, select } from "./dom.js";
import { colourName, other, play } from "./rules.js";
import { showing } from "./showing.js";
import { similarPanel } from "./similar.js";

const REPLY_DELAY = 350;
const MODES = { weak: "My weak spots", book: "Next in this book", random: "Random" };
const COUNTED = {
  rated: ({ grade }) => `First try counted; your rating is ${grade}.`,
  marked: () => "Marked. This leaves your rating alone.",
  review: () => "Review recorded.",
  practice: () => "Only the first try counts, so this was practice.",
};
const pick = (items) => items[Math.floor(Math.random() * items.length)];

/** Ask for a problem and open it. `choice` has a mode, and perhaps a book, a region and `after`. */
export async function openNext(choice, replace = false) {
  const { id, why } = await api(`next?${query(choice)}`);
  navigate(`/problem/${id}`, { why, mode: choice.mode, region: choice.region }, replace);
}

export async function solvePage(id, me, signal) {
  const [problem, aside] = await Promise.all([api(`problems/${id}`), similarPanel(id, me.views)]);
  const { root, used, position, toPlay } = showing(problem);
  const choice = { mode: history.state?.mode ?? "weak", region: history.state?.region, after: id };
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const board = liveBoard(problem.size, cropTo(used, problem.size), onPoint);
  const heading = html("h1"), status = html("p", { role: "status" });
  const comment = html("p", { class: "comment" }), counted = html("p", { class: "soft", id: "counted" });
  // `phase` is solving, over, solution or free. `line` holds every position since the start.
  let phase, line, timer, result = null, saved = false;
  const now = () => line.at(-1);
  const rightMoves = () => now().node?.children.filter((node) => node.right) ?? [];

  function show(message = "", tone = "", hints = []) {
    const { position, node, last, toPlay: mover } = now(), side = phase === "over" ? toPlay : mover;
    board.show({ position, last, hints, toPlay: mover });
    Object.assign(heading, { className: `turn ${side}`, textContent: `${colourName(side)} to play` });
    Object.assign(status, { className: `status ${tone}`, textContent: message });
    comment.textContent = node?.comment ?? "";
    controls.hint.disabled = phase !== "solving";
    controls.back.hidden = controls.forward.hidden = !["solution", "free"].includes(phase);
    controls.back.disabled = line.length === 1;
    controls.forward.disabled = !rightMoves().length;
    controls.free.setAttribute("aria-pressed", phase === "free");
  }

  function push(colour, point, node) {
    const after = play(now().position, colour, point);
    if (after.illegal) show(after.illegal, "bad");
    else line.push({ position: after, node, last: point, toPlay: other(colour) });
    return !after.illegal;
  }

  function restart(next) {
    clearTimeout(timer);
    [phase, timer, line] = [next, null, [{ position, node: root, toPlay }]];
    const messages = { solution: "Step through the solution.", free: "Free play: both sides are yours." };
    show(problem.has_answer ? messages[phase] : "No answer is recorded. Try it out, then mark yourself.");
  }

  /** Only the first result is ever sent; it is sent again until the server has it. */
  async function record(solved) {
    result ??= solved;
    if (saved) return;
    const answer = await api("attempts", "POST", { key, problem: id, solved: result });
    saved = true;
    showStanding(answer);
    counted.textContent = COUNTED[answer.counted]?.(answer) ?? counted.textContent;
  }

  function finish(solved, message) {
    phase = "over";
    show(message, solved ? "good" : "bad");
    return record(solved);
  }

  function reply(node, then) {
    timer = setTimeout(() => {
      timer = null;
      push(node.colour, node.point, node);
      then();
    }, REPLY_DELAY);
  }

  function onPoint(point) {
    if (timer || phase === "over") return;
    const { toPlay: colour, node: from } = now();
    const known = from?.children.filter((child) => child.point === point && child.colour === colour) ?? [];
    const node = known.find((child) => child.right) ?? known[0];
    if (!push(colour, point, node)) return;
    if (phase !== "solving") return show(phase === "solution" && !node ? "Not in the solution." : "");
    if (!node) return finish(false, "That move is not in the solution.");
    const replies = node.right ? rightMoves() : node.children.slice(0, 1);
    if (!node.right) {
      if (replies.length) reply(replies[0], () => show("Wrong: this is the refutation.", "bad"));
      return finish(false, "Wrong.");
    }
    if (!replies.length) return finish(true, "Solved!");
    show();
    reply(pick(replies), () => (rightMoves().length ? show("Good. Keep going.") : finish(true, "Solved!")));
  }

  const actions = {
    r: () => restart(problem.has_answer ? "solving" : "free"),
    h: () => {
      if (phase !== "solving" || timer) return;
      show("Look here. A hint counts as a miss.", "", rightMoves().map((node) => node.point).filter(Boolean));
      return record(false);
    },
    s: () => problem.has_answer && (restart("solution"), record(false)),
    f: () => restart(phase === "free" && problem.has_answer ? "solving" : "free"),
    ",": () => !controls.back.hidden && line.length > 1 && (line.pop(), show()),
    ".": () => {
      const [node] = rightMoves();
      if (phase === "solution" && node && push(node.colour, node.point, node)) show();
    },
    n: async () => {
      if (result !== null) await record(result);
      await openNext(choice);
    },
  };
  const control = (label, letter, more) =>
    button(label, actions[letter], { title: `Key: ${letter}`, "aria-keyshortcuts": letter, ...more });
  const controls = {
    retry: control("Retry", "r"),
    hint: control("Hint", "h", { hidden: !problem.has_answer }),
    solution: control("Solution", "s", { hidden: !problem.has_answer }),
    free: control("Free play", "f", { hidden: !problem.has_answer }),
    back: control("◀", ",", { "aria-label": "Back" }),
    forward: control("▶", ".", { "aria-label": "Forward" }),
    solved: button("I solved it", () => record(true), { hidden: problem.has_answer }),
    missed: button("I missed it", () => record(false), { hidden: problem.has_answer }),
  };
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, input"))) actions[event.key]?.();
  }, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  actions.r();

  const modes = choice.region == null ? MODES : { ...MODES, weak: "This region" };
  const source = [problem.title, problem.name, gradeText(problem), problem.terms].join(" · ");
  return html("div", { class: "columns" },
    html("section", {},
      html("div", { class: "row" }, heading,
        select("What comes next", modes, choice.mode, (mode) => (choice.mode = mode)),
        control("Next", "n", { class: "primary" })),
      html("p", { class: "soft", id: "why" }, history.state?.why),
      html("p", { class: "comment" }, problem.prompt),
      board.element, status, comment,
      html("div", { class: "row" }, Object.values(controls)),
      counted,
      html("p", { class: "soft" }, source, problem.also_in && ` · also in ${problem.also_in}`)),
    aside);
}
