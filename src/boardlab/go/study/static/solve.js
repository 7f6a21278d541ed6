// The solving page. Whatever might give the answer away waits until there is a result.

import { api, navigate, query, remembered } from "/shared/api.js";
import { button, html, select } from "/shared/dom.js";
import { onKey } from "/shared/input.js";
import { attempt } from "./attempt.js";
import { cropTo } from "./board.js";
import { gradeText } from "./cards.js";
import { FREE, fight, PLAY } from "./fight.js";
import { endingSentence, isWorthTelling } from "./line-state.js";
import { liveBoard } from "./live-board.js";
import { flush } from "./outbox.js";
import { colourName, coordinate, xy } from "./rules.js";
import { showing } from "./showing.js";
import { similarPanel } from "./similar.js";
import { groupMarks, readerLabel } from "./status.js";

const MODES = { weak: "My weak spots", book: "Next in this book", random: "Random" };
/** @type {Record<string, string>} */
const OPINIONS = {
  confirmed: " The reader agrees with it.",
  corrected: " The reader chose it from the file's lines.",
  disputed: " The reader thinks that it fails.",
  unsure: " The reader is not sure of it.",
};
const KEYS = {
  "←↑↓→": "move",
  Enter: "play",
  n: "next",
  r: "retry",
  h: "hint",
  s: "solution",
  f: "free play",
  ", .": "step",
};

/**
 * Ask for a problem and open it. `choice` has a mode, and perhaps a book, a region and `after`.
 * @param {NextChoice} choice
 * @param {AbortSignal} signal
 * @param {boolean} replace
 */
export async function openNext(choice, signal, replace = false) {
  await flush();
  const { id, why } = await api(`next?${query(choice)}`);
  const { mode, region } = choice;
  const book = mode === "book" ? choice.book : null;
  if (!signal.aborted) navigate(`/problem/${id}`, { why, mode, region, book }, replace);
}

/** @param {string} text */
const tight = (text) => text.replace(/\n\s*\n/g, "\n");
/**
 * @param {Point} point
 * @param {number} size
 */
const moveName = (point, size) => (point ? coordinate(point, size) : "a pass");

/**
 * Every comment on the way to the present position, each under its move.
 * @param {Step[]} line
 * @returns {HTMLLIElement[]}
 */
function comments(line) {
  return line.flatMap(({ node, colour, last, position }, number) => {
    if (!node?.comment) return /** @type {HTMLLIElement[]} */ ([]);
    const move = `${number}. ${colourName(colour)} ${moveName(last, position.size)} `;
    return html("li", {}, html("b", {}, move), tight(node.comment));
  });
}

/**
 * Whether the move of the user's own game is near enough to be shown without widening the board.
 * @param {Problem} problem
 */
function isInFight({ origin, black, white, size }) {
  if (!origin?.played) return false;
  const crop = cropTo(`${black}${white}`.match(/../g), size);
  return xy(origin.played).every((at, axis) => at >= crop[axis][0] && at <= crop[axis][1]);
}

/**
 * The marks on the board, as [point, class] pairs.
 * @param {Problem} problem
 * @param {Showing} shown
 * @param {Step[]} line
 * @param {Point[]} hints
 */
function marksOf(problem, shown, line, hints) {
  const { position, fate } = line.at(-1);
  /**
   * @param {Step} step
   * @param {number} at
   */
  const isStillThere = (step, at) =>
    position.stones.has(step.last) && !line.slice(at + 1).some(({ last }) => last === step.last);
  const readers = line.filter((step, at) => step.isReader && isStillThere(step, at));
  /** @param {Point} point */
  const isUnmarked = (point) =>
    position.stones.get(point) === fate.colour && !shown.marked.includes(point);
  const group = fate?.stones.filter(isUnmarked) ?? [];
  const isTold = !fate && isWorthTelling(line.at(-1), shown.toPlay);
  const ending = isTold ? groupMarks(line.at(-1).ending.status, position) : [];
  const played = line.length === 1 && isInFight(problem) && problem.origin.played;
  /** @param {Point} point */
  const isUntaken = (point) => line.every((step) => step.position.stones.has(point));
  return [
    ...shown.marked.filter(isUntaken).map((point) => [point, "marked"]),
    ...hints.map((point) => [point, "hint"]),
    ...readers.map(({ last }) => [last, "by-reader"]),
    ...group.map((point) => [point, "at-stake"]),
    ...ending.filter(([point]) => !shown.marked.includes(point)),
    ...(played ? [[played, "played"]] : []),
  ];
}

/**
 * The lines of a problem from the user's own game are the reader's too, and are labelled so.
 * @param {Message} message
 * @param {unknown} isReadersBook
 */
function statusParts({ book = "", reader = "", tone } = {}, isReadersBook) {
  const label = readerLabel();
  if (isReadersBook && tone) return [label, ` ${book} ${reader}`.trimEnd()];
  return reader ? [book && `${book} `, label, ` ${reader}`] : [book];
}

/**
 * @param {Step} step
 * @param {Colour} solver
 */
const endingParts = (step, solver) =>
  isWorthTelling(step, solver) ? [readerLabel(), ` ${endingSentence(step, solver)}`] : [];

/**
 * A file's name may say what the answer is, so the names come with the result.
 * @param {Problem} problem
 * @param {boolean} isDecided
 */
function sourceText(problem, isDecided) {
  const { title, name, terms, also_in: alsoIn } = problem;
  const parts = [title, isDecided && name, gradeText(problem), terms];
  return [...parts, isDecided && alsoIn && `also in ${alsoIn}`].filter(Boolean).join(" · ");
}

/** @param {Problem} problem */
function originNote(problem) {
  const { game, move, played } = problem.origin;
  const where = isInFight(problem) ? ", marked red" : played && ", away from this fight";
  return html(
    "p",
    { id: "origin" },
    `You played ${moveName(played, problem.size)}${where}. `,
    html("a", { href: `/search?${query({ game, move })}` }, `See move ${move} in the game`),
  );
}

/** @param {Problem} problem */
function guessNote({ guess, opinion }) {
  return html("p", { id: "guess" }, `The answer is a guess: ${guess}.`, OPINIONS[opinion] ?? "");
}

/**
 * @param {Problem} problem
 * @param {AbortSignal} signal
 */
function removeButton({ id, title, name }, signal) {
  return button("Remove from this book", async () => {
    if (!confirm(`Remove ${name} from ${title}? Your history and votes are kept.`)) return;
    await api(`books?${query({ book: title, problem: id })}`, "DELETE");
    if (!signal.aborted) navigate("/books", { note: `Removed ${name} from ${title}.` }, true);
  });
}

/**
 * @param {Member} me
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function solvePage(me, signal, id) {
  const { why, mode = "weak", region, book } = remembered();
  /** @type {Problem} */
  const problem = await api(`problems/${id}?${query({ book })}`);
  const shown = showing(problem);
  const choice = { mode, region, book: problem.title, after: id };

  const heading = html("h1");
  const status = html("p", { role: "status" });
  const ending = html("p", { id: "ending", "aria-live": "polite" });
  const said = html("ol", { class: "comments" });
  const afterword = html("p", { class: "prompt", id: "afterword" });
  const counted = html("p", { class: "soft", id: "counted" });
  const source = html("p", { class: "soft", id: "source" }, sourceText(problem, false));
  const similar = similarPanel(id, me.views);

  const result = attempt(id, { onDecided: reveal, tell: (text) => (counted.textContent = text) });
  const game = fight({ problem, shown, attempt: result, draw, signal });
  const board = liveBoard(problem.size, shown.inView, game.onPoint, signal);

  function reveal() {
    controls.solved.disabled = true;
    controls.missed.disabled = true;
    afterword.textContent = tight(problem.afterword);
    source.textContent = sourceText(problem, true);
    if (!signal.aborted) similar.reveal();
  }

  /** @param {FightView} fightView */
  function draw({ mode, line, message, hints, isBusy, can }) {
    const { position, last, toPlay } = line.at(-1);
    const side = mode === PLAY ? shown.toPlay : toPlay;
    board.show({ position, last, toPlay, marks: marksOf(problem, shown, line, hints) });
    heading.className = `turn ${side}`;
    heading.textContent = `${colourName(side)} to play`;
    status.className = `status ${message?.tone ?? ""}`;
    status.ariaBusy = String(isBusy);
    status.replaceChildren(...statusParts(message, problem.origin && line.length > 1));
    ending.replaceChildren(...endingParts(line.at(-1), shown.toPlay));
    said.replaceChildren(...comments(line));
    said.scrollTop = said.scrollHeight;
    for (const [name, isAble] of Object.entries(can)) controls[name].disabled = !isAble;
    controls.free.setAttribute("aria-pressed", String(mode === FREE));
  }

  /** @type {Promise<void> | null} */
  let leaving = null;
  function next() {
    leaving ??= openNext(choice, signal).finally(() => {
      if (!signal.aborted) leaving = null;
    });
    return leaving;
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    r: game.retry,
    h: game.hint,
    s: game.solution,
    f: game.free,
    ",": game.back,
    ".": game.forward,
    n: next,
  };
  /**
   * After any control, the arrows and Enter are the board's again.
   * @param {(...given: any[]) => unknown} action
   * @returns {(...given: any[]) => unknown}
   */
  const act =
    (action) =>
    (...given) => {
      board.focus();
      return action(...given);
    };
  /**
   * @param {string} label
   * @param {string} key
   * @param {object} [more]
   */
  const control = (label, key, more) =>
    button(label, act(actions[key]), { title: `Key: ${key}`, "aria-keyshortcuts": key, ...more });
  /**
   * @param {string} label
   * @param {boolean} solved
   */
  const mark = (label, solved) =>
    button(
      label,
      act(() => result.record(solved)),
      { hidden: problem.has_answer },
    );
  /** @type {Record<string, HTMLButtonElement>} */
  const controls = {
    retry: control("Retry", "r"),
    hint: control("Hint", "h"),
    solution: control("Solution", "s"),
    free: control("Free play", "f"),
    back: control("◀", ",", { "aria-label": "Back" }),
    forward: control("▶", ".", { "aria-label": "Forward" }),
    solved: mark("I solved it", true),
    missed: mark("I missed it", false),
  };
  onKey((key) => {
    if (key in actions) act(actions[key])();
    return key in actions;
  }, signal);
  similar.element.addEventListener("change", board.focus);
  game.retry();

  const modes = region == null ? MODES : { ...MODES, weak: "This region" };
  const keys = Object.entries(KEYS).map(([key, use]) =>
    html("span", {}, html("kbd", {}, key), ` ${use}`),
  );
  return html(
    "div",
    { class: "columns" },
    html(
      "section",
      { class: "solving" },
      html(
        "div",
        { class: "row" },
        heading,
        select(
          "What comes next",
          modes,
          mode,
          act((chosen) => (choice.mode = chosen)),
        ),
      ),
      html("p", { class: "prompt" }, tight(problem.prompt)),
      board.element,
      html("div", { class: "verdict" }, status, control("Next", "n", { class: "primary" })),
      html("div", { class: "row controls" }, Object.values(controls)),
      said,
      ending,
      afterword,
      counted,
      html("p", { class: "soft", id: "why" }, why),
      problem.guess && guessNote(problem),
      problem.origin && originNote(problem),
      source,
      problem.may_remove && html("div", { class: "row" }, removeButton(problem, signal)),
      html("p", { class: "soft keys" }, keys),
    ),
    similar.element,
  );
}
