// Playing a problem out: against its recorded lines, and beyond them against the reader.
//
// `line` has a step for each position so far. A step's `state` is one of those in line-state.js,
// its `node` is its place in the book's tree, and `expected` is how the reader would go on.
// Each step inherits what the reader has found on the way: the group's `fate`, whether it `isKo`,
// and the number of its `doubts`. Its `ending`, where best play leads from there, is its own.

import { api } from "/shared/api.js";
import {
  ACCEPTED,
  advance,
  describe,
  eventOf,
  isFinal,
  isSuccess,
  OPEN,
  ruling,
  UNSURE,
  verdictOf,
} from "./line-state.js";
import { other, play } from "./rules.js";

/** The modes: the user against the opponent, stepping through the answer, or playing both sides. */
export const PLAY = "play";
const SOLUTION = "solution";
export const FREE = "free";

const REPLY_DELAY_MS = 350;
const BOTH_SIDES = { book: "Free play: both sides are yours." };

const pause = () => new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
/** @param {TreeNode[]} items */
const pick = (items) => items[Math.floor(Math.random() * items.length)];
/** @param {TreeNode} node */
const rightOnes = (node) => node?.children.filter((child) => child.right) ?? [];

/** @param {{ problem: Problem, shown: Showing, attempt: Attempt, draw: (view: FightView) => void, signal: AbortSignal }} given */
export function fight({ problem, shown, attempt, draw, signal }) {
  const solver = shown.toPlay;
  let mode = PLAY;
  /** @type {Step[]} */
  let line = [];
  /** @type {Step[]} */
  let undone = [];
  let isBusy = false;
  let hasAskedReader = false;
  /** Goes up when the user moves on, so that a late reply is not shown. */
  let epoch = 0;

  const now = () => line.at(-1);
  /**
   * @param {string} question
   * @param {object} body
   */
  const ask = (question, body) => api(`problems/${problem.id}/${question}`, "POST", body);
  const movesSoFar = () => line.slice(1).map(({ last }) => shown.unturn(last));
  const canGoBack = () => line.length > 1 && (mode !== PLAY || attempt.isDecided());

  /**
   * @param {Message} message
   * @param {Point[]} hints
   */
  function say(message = now().message, hints = []) {
    const forward = !isBusy && Boolean(undone.length || upcoming());
    const can = { back: canGoBack(), forward, hint: canHint() };
    draw({ mode, line, message, hints, isBusy, can });
  }

  /**
   * Say a message, and keep it for whenever this step is shown again.
   * @param {Message} message
   */
  function settle(message) {
    now().message = message;
    say();
  }

  function report() {
    settle(describe(now(), problem, attempt.isDecided()));
    tellEnding();
  }

  /**
   * Add a move to the line. False if it is illegal.
   * @param {Point} point
   * @param {{ node?: TreeNode, isReader?: boolean }} given
   */
  function push(point, { node, isReader = false } = {}) {
    const from = now();
    const colour = node?.colour ?? from.toPlay;
    const position = play(from.position, colour, point, Boolean(node));
    if (position.illegal) {
      say({ book: position.illegal, tone: "bad" });
      return false;
    }
    const { state, fate, isKo, doubts, message, expected } = from;
    line.push({
      position,
      node,
      colour,
      isReader,
      state,
      fate,
      isKo,
      doubts,
      last: point,
      toPlay: other(colour),
      message: mode === PLAY && isFinal(state) ? message : undefined,
      expected: expected[0] === point ? expected.slice(1) : [],
    });
    undone = [];
    return true;
  }

  function moveOn() {
    epoch += 1;
    isBusy = false;
  }

  /**
   * The promise's value, or null if the user moved on meanwhile.
   * @param {Promise<any>} [promise]
   * @param {Message} [message]
   */
  async function waitFor(promise, message) {
    const mine = epoch;
    isBusy = true;
    say(message);
    try {
      const [value = true] = await Promise.all([promise, pause()]);
      return mine === epoch && !signal.aborted ? value : null;
    } finally {
      if (mine === epoch) isBusy = false;
    }
  }

  /** @param {string} nextMode */
  function restart(nextMode) {
    moveOn();
    mode = nextMode;
    undone = [];
    // Until there is a result, free play knows nothing of the tree, whose comments give the answer.
    const node = mode === FREE && !attempt.isDecided() ? undefined : shown.root;
    const { position } = shown;
    line = [{ position, node, toPlay: solver, state: OPEN, doubts: 0, expected: [] }];
    settle(opening());
  }

  /**
   * The reader is asked only about a move that is not the book's, which gives that much away.
   * @param {string} nextMode
   */
  function startAgain(nextMode) {
    if (hasAskedReader) attempt.unrate();
    restart(nextMode);
  }

  function opening() {
    if (mode === FREE) return BOTH_SIDES;
    if (mode === SOLUTION) return { book: "Step through the solution with ▶." };
    if (problem.guess) return { book: "The answer is a guess, so this is unrated." };
    if (problem.has_answer) return undefined;
    return { reader: "No answer is recorded, so you play against the reader." };
  }

  // The opponent's replies.

  /**
   * The book has ruled on the line.
   * @param {string} event
   */
  function rule(event) {
    const state = advance(now().state, event);
    now().state = state;
    attempt.record(isSuccess(state));
    settle(ruling(state, problem));
    if (isSuccess(state)) tellEnding();
  }

  async function followRightLine() {
    const replies = rightOnes(now().node);
    if (replies.length) {
      if (!(await waitFor())) return;
      const node = pick(replies);
      push(node.point, { node });
    }
    if (rightOnes(now().node).length) report();
    else rule("bookSolved");
  }

  /** In a line that has its verdict, the opponent answers from the book for as long as it can. */
  async function playOn() {
    const [node] = now().node?.children ?? [];
    if (!node) return askReader();
    if (!(await waitFor())) return;
    push(node.point, { node });
    report();
    if (!node.children.length) await tellFate();
  }

  /** The result is recorded when the reading comes, even if the user has moved on by then. */
  async function readAndRecord() {
    const { state } = now();
    const wasRated = attempt.isRated();
    const key = attempt.isDecided() ? undefined : attempt.key;
    hasAskedReader = true;
    const reading = await ask("reading", { moves: movesSoFar(), key });
    if (isFinal(state)) return reading;
    const isSure = verdictOf(reading, problem) !== "unsure";
    const next = advance(state, eventOf(reading, problem));
    if (!isSure) attempt.unrate();
    if (isFinal(next)) attempt.record(isSuccess(next), wasRated && isSure);
    return reading;
  }

  async function askReader() {
    const reading = await waitFor(readAndRecord(), now().message ?? { reader: "Reading…" });
    if (!reading) return;
    const step = now();
    const before = step.state;
    step.state = advance(before, eventOf(reading, problem));
    step.fate = shownFate(reading.fate) ?? step.fate;
    step.expected = reading.line.map(shown.turn);
    if (!isFinal(before)) {
      step.isKo ||= reading.is_ko;
      if (before === UNSURE || verdictOf(reading, problem) === "unsure") step.doubts += 1;
    }
    const hasJustWon = step.state === ACCEPTED && before !== ACCEPTED;
    if (hasJustWon && !step.expected[0]) step.expected = [];
    if (!hasJustWon && step.expected.length) push(step.expected[0], { isReader: true });
    now().reason = reading.reason;
    report();
  }

  /** @param {GroupFate} fate */
  function shownFate(fate) {
    if (!fate) return undefined;
    return {
      colour: fate.is_own ? solver : other(solver),
      stones: fate.stones.match(/../g).map(shown.turn),
      point: shown.turn(fate.point),
      outcome: fate.outcome,
      isWon: fate.is_won,
    };
  }

  /** Adds the group's fate where a failed line runs out. The user may play on meanwhile. */
  async function tellFate() {
    const step = now();
    if (step.fate || isSuccess(step.state) || step.toPlay !== solver) return;
    const asked = ask("fate", { moves: movesSoFar() });
    const fate = await asked.catch(() => false); // The verdict stands without it.
    if (!fate || fate.is_won) return;
    step.fate = shownFate(fate);
    step.message = describe(step, problem, true);
    if (step === now() && !isBusy && !signal.aborted) say();
  }

  /** Adds where a line leads, once it has a verdict or seems to be a ko. Nothing waits for it. */
  async function tellEnding() {
    const step = now();
    const hasDied = step.fate && step.fate.outcome !== "lives";
    if (step.ending || hasDied || !(isFinal(step.state) || step.isKo)) return;
    const asked = ask("ending", { moves: movesSoFar() });
    const ending = await asked.catch(() => false); // The verdict stands without it.
    if (!ending?.status) return;
    step.ending = { ...ending, status: shownStatus(ending.status) };
    if (step === now() && !isBusy && !signal.aborted) say();
  }

  /** @param {GroupStatus} status */
  function shownStatus(status) {
    /** @param {Colour} colour */
    const recoloured = (colour) => (colour === problem.to_play ? solver : other(solver));
    return {
      ...status,
      colour: recoloured(status.colour),
      takes_first: status.takes_first && recoloured(status.takes_first),
      point: shown.turn(status.point),
      stones: status.stones.match(/../g).map(shown.turn).join(""),
    };
  }

  function reply() {
    const { node, state } = now();
    if (isFinal(state)) return playOn();
    if (node?.right) return followRightLine();
    if (node) {
      rule("bookWrong");
      return playOn();
    }
    return askReader();
  }

  // What the user can do.

  /** @param {Point} point */
  async function onPoint(point) {
    const from = now();
    const isSolvers = from.toPlay === solver;
    if (isBusy || (mode === PLAY && isSuccess(from.state) && !isSolvers)) return;
    /** @param {TreeNode} child */
    const isThisMove = (child) => child.point === point && child.colour === from.toPlay;
    const known = from.node?.children.filter(isThisMove) ?? [];
    const node = known.find((child) => child.right) ?? known[0];
    if (!push(point, { node })) return;
    if (mode === PLAY && !isSolvers) mode = FREE;
    if (mode === FREE) return settle(BOTH_SIDES);
    if (mode === SOLUTION) {
      return settle(node || !problem.has_answer ? undefined : { book: "Not in the solution." });
    }
    const step = now();
    try {
      await reply();
    } catch (error) {
      // The move is taken back, and the user now knows that it is not the book's.
      if (step === now() && step.state === from.state) line.pop();
      attempt.unrate();
      say();
      throw error;
    }
  }

  /** The move that ▶ plays. While the answer is open, that would give it away. */
  function upcoming() {
    const { node, expected, state } = now();
    if (mode === PLAY && !isFinal(state)) return undefined;
    const next = rightOnes(node)[0] ?? (node !== shown.root && node?.children[0]);
    if (next) return { point: next.point, node: next };
    return expected.length ? { point: expected[0], isReader: true } : undefined;
  }

  async function forward() {
    if (isBusy) return;
    if (undone.length) {
      line.push(undone.pop());
      return say();
    }
    const next = upcoming();
    if (!next || !push(next.point, next)) return;
    if (mode !== PLAY) return say();
    report();
    if (upcoming() || isSuccess(now().state)) return;
    await (now().toPlay === solver ? tellFate() : playOn()).finally(say);
  }

  function back() {
    if (!canGoBack()) return;
    moveOn();
    undone.push(line.pop());
    say();
  }

  function canHint() {
    const { node, expected, state, toPlay } = now();
    const isKnown = Boolean(rightOnes(node).length || expected[0] || line.length === 1);
    return mode === PLAY && !isBusy && !isFinal(state) && toPlay === solver && isKnown;
  }

  /** Where the book has no answer, the reader's stands in. False if it has none either. */
  async function readAnswer() {
    if (problem.has_answer || line.length > 1) return true;
    const asked = ask("reading", { moves: [] });
    const reading = await waitFor(asked, { reader: "Reading…" }).finally(say);
    if (!reading) return false;
    if (!reading.line.length) {
      settle({ reader: reading.reason });
      return false;
    }
    now().expected = reading.line.map(shown.turn);
    now().isSure = reading.verdict !== "unsure";
    return true;
  }

  async function hint() {
    if (!canHint() || !(await readAnswer())) return;
    const { node, expected } = now();
    const recorded = rightOnes(node).map(({ point }) => point);
    const points = (recorded.length ? recorded : expected.slice(0, 1)).filter(Boolean);
    const text = points.length ? "Look here." : "The move is to pass.";
    attempt.record(false);
    say(recorded.length ? { book: text } : { reader: text }, points);
  }

  async function solution() {
    restart(SOLUTION);
    if (!(await readAnswer())) return;
    attempt.record(false);
    if (problem.has_answer) return say();
    settle({
      reader: now().isSure
        ? "Step through its answer with ▶."
        : "Its best guess, which it is not sure of: step with ▶.",
    });
  }

  const retry = () => startAgain(PLAY);
  const free = () => startAgain(mode === FREE ? PLAY : FREE);
  return { onPoint, retry, free, hint, solution, back, forward };
}
