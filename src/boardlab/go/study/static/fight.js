// Playing a problem out: against its recorded lines, and beyond them against the reader.
//
// `line` has a step for each position so far. A step's `ruling` is the book's on the way to it,
// "wrong" or "solved", and the reader never changes one. `expected` is how the reader would go on.

import { api } from "./api.js";
import { other, play } from "./rules.js";

const REPLY_DELAY = 350;
const pause = () => new Promise((resolve) => setTimeout(resolve, REPLY_DELAY));
const pick = (items) => items[Math.floor(Math.random() * items.length)];
const rightOnes = (node) => node?.children.filter((child) => child.right) ?? [];
const book = (text, tone = "") => ({ text, tone });
const reader = (text, tone = "") => ({ text, tone, isReader: true });
const FREE = book("Free play: both sides are yours.");
const MARKED = { wrong: book("Wrong.", "bad"), solved: book("Solved!", "good") };
const GUESSED = { wrong: book("Not the guessed answer.", "bad"), solved: book("Solved, by the guessed answer.", "good") };

export function fight({ problem, shown, hasReader, attempt, draw, signal }) {
  const solver = shown.toPlay, isOpposed = problem.has_answer || hasReader, RULINGS = problem.guess ? GUESSED : MARKED;
  // `mode` is play, solution or free. `turn` changes when the user moves on, so a late reply is dropped.
  let mode, line, undone, isBusy, turn = 0;
  const now = () => line.at(-1);
  const canGoBack = () => line.length > 1 && (mode !== "play" || attempt.isDecided());

  function say(message = now().message, hints = []) {
    const can = { back: canGoBack(), forward: !isBusy && Boolean(undone.length || upcoming()), hint: canHint() };
    draw({ mode, line, message, hints, isBusy, can });
  }

  const settle = (message, more) => say(Object.assign(now(), { message }, more).message);

  function push(point, { node, isReader = false, colour = node?.colour ?? now().toPlay } = {}) {
    const { position: before, ruling, expected = [] } = now(), position = play(before, colour, point, Boolean(node));
    if (position.illegal) return say(book(position.illegal, "bad"));
    const message = mode === "play" ? RULINGS[ruling] : undefined, rest = expected[0] === point ? expected.slice(1) : [];
    line.push({ position, node, last: point, colour, toPlay: other(colour), isReader, ruling, message, expected: rest });
    undone = [];
    return true;
  }

  /** The promise's value in a list, or nothing if the user moved on meanwhile. */
  async function waitFor(promise, message) {
    const mine = turn;
    isBusy = true;
    say(message);
    try {
      const value = await promise;
      return mine === turn && !signal.aborted && [value];
    } finally {
      if (mine === turn) isBusy = false;
    }
  }

  async function read(steps) {
    const asked = api(`problems/${problem.id}/reading`, "POST", { moves: steps.map(({ last }) => shown.unturn(last)) });
    const [[reading] = []] = (await waitFor(Promise.all([asked, pause()]), now().message ?? reader("Reading…"))) || [];
    return reading && { ...reading, line: reading.line.map(shown.turn) };
  }

  function restart(next = isOpposed ? "play" : "free") {
    turn += 1;
    // Until there is a result, free play knows nothing of the tree, whose comments give the answer.
    const root = next === "free" && !attempt.isDecided() ? undefined : shown.root;
    [mode, isBusy, undone, line] = [next, false, [], [{ position: shown.position, node: root, toPlay: solver }]];
    const opening = {
      play: problem.guess ? book("The answer is a guess, so this is unrated.") : problem.has_answer ? undefined : reader("No answer is recorded, so you play against the reader."),
      solution: book("Step through the solution with ▶."),
      free: isOpposed ? FREE : book("No answer is recorded. Try it out, then mark yourself."),
    };
    settle(opening[mode]);
  }

  function finish(solved, message, more) {
    const saving = attempt.record(solved);
    settle(message, more);
    return saving;
  }

  async function followRightLine() {
    if (rightOnes(now().node).length) {
      if (!(await waitFor(pause()))) return;
      const node = pick(rightOnes(now().node));
      push(node.point, { node });
      if (rightOnes(node).length) return settle(book("Good. Keep going."));
    }
    return finish(true, RULINGS.solved, { ruling: "solved", isEnd: true });
  }

  /** The book has ruled, so the opponent only answers. */
  async function playOn(ruling) {
    const { text, tone } = RULINGS[ruling], [node] = now().node?.children ?? [];
    if (ruling === "wrong") finish(false, RULINGS.wrong, { ruling });
    if (node) {
      if (!(await waitFor(pause()))) return;
      push(node.point, { node });
      return settle(book(`${text} ${node.children.length ? "Play on, or step through with ▶." : "The recorded line ends here."}`, tone));
    }
    const reading = hasReader && (await read(line.slice(1)));
    if (reading === undefined) return;
    if (!reading?.line?.length) return settle(book(`${text} Nothing more is recorded.`, tone));
    answer(reading);
    settle({ text: `${text} Past the recorded line, the reader ${now().last ? "answers" : "passes"}.`, tone });
  }

  function answer({ line: expected }) {
    now().expected = expected;
    if (expected.length) push(expected[0], { isReader: true });
  }

  async function askReader() {
    const reading = await read(line.slice(1));
    if (!reading) return;
    const { settled, is_ko: isKo, reason } = reading, also = problem.has_answer ? "also " : "";
    // The book may have something better than a ko.
    const verdict = isKo && problem.has_answer && reading.verdict === "works" ? "unsure" : reading.verdict;
    if (verdict !== "works" || !settled) answer(reading);
    if (verdict === "fails") {
      const sequel = !now().last ? "It needs no answer." : settled ? "The fight is decided." : "Play on to see why.";
      return finish(false, reader(`That fails${isKo ? ": it is only a ko" : ""}. ${sequel}`, "bad"));
    }
    if (verdict === "unsure") {
      attempt.unrate();
      const doubt = reason || (isKo ? "It looks like a ko." : "Not sure about that move.");
      return settle(reader(`${doubt}${attempt.isDecided() ? "" : " Your rating is left alone."}`));
    }
    if (!settled) return settle(reader(`That ${also}works. Keep going.`, "good"));
    return finish(true, reader(`Solved! That ${also}works${isKo ? ", by a ko" : ""}.`, "good"), { isEnd: true, expected: reading.line[0] ? reading.line : [] });
  }

  async function onPoint(point) {
    const from = now(), isMine = from.toPlay === solver;
    if (isBusy || (mode === "play" && from.isEnd && !isMine)) return;
    const known = from.node?.children.filter((child) => child.point === point && child.colour === from.toPlay) ?? [];
    const node = known.find((child) => child.right) ?? known[0];
    if (!push(point, { node })) return;
    if (!isMine && mode === "play") mode = "free";
    if (mode === "free") return settle(FREE);
    if (mode === "solution") return settle(node || !problem.has_answer ? undefined : book("Not in the solution."));
    try {
      if (node?.right) return await followRightLine();
      if (from.ruling || node) return await playOn(from.ruling ?? "wrong");
      if (hasReader) return await askReader();
      return finish(false, book("That move is not in the solution.", "bad"));
    } catch (error) {
      if (line.at(-2) === from && !now().ruling) line.pop();
      say();
      throw error;
    }
  }

  /** The move that ▶ plays. While the answer is open, that would give it away. */
  function upcoming() {
    const { node, expected, ruling, isEnd, message } = now();
    if (mode === "play" && !ruling && !isEnd && message?.tone !== "bad") return undefined;
    const next = rightOnes(node)[0] ?? (node !== shown.root && node?.children[0]);
    if (next) return { point: next.point, node: next };
    return expected?.length ? { point: expected[0], isReader: true } : undefined;
  }

  function canHint() {
    const { node, expected, ruling, isEnd, toPlay, message } = now();
    const isKnown = rightOnes(node).length || expected?.[0] || line.length === 1;
    return mode === "play" && !isBusy && !ruling && !isEnd && toPlay === solver && message?.tone !== "bad" && Boolean(isKnown);
  }

  /** Where the book has no answer, the reader's stands in. False if it has none either. */
  async function readAnswer() {
    if (problem.has_answer || line.length > 1) return true;
    const reading = await read([]).catch((error) => (say(), Promise.reject(error)));
    if (reading && !reading.line.length) settle(reader(reading.reason));
    return reading?.line.length > 0 && Object.assign(now(), { expected: reading.line, isSure: reading.verdict !== "unsure" });
  }

  return {
    onPoint,
    retry: () => restart(),
    free: () => restart(mode === "free" ? undefined : "free"),
    async hint() {
      if (!canHint() || !(await readAnswer())) return;
      const { node, expected } = now(), recorded = rightOnes(node).map(({ point }) => point);
      const points = (recorded.length ? recorded : expected.slice(0, 1)).filter(Boolean), saving = attempt.record(false);
      say((recorded.length ? book : reader)(points.length ? "Look here." : "The move is to pass."), points);
      return saving;
    },
    async solution() {
      if (!isOpposed) return;
      restart("solution");
      if (!(await readAnswer())) return;
      const text = now().isSure ? "Step through its answer with ▶." : "Its best guess, which it is not sure of: step with ▶.";
      return finish(false, problem.has_answer ? now().message : reader(text));
    },
    back() {
      if (!canGoBack()) return;
      [turn, isBusy] = [turn + 1, false];
      undone.push(line.pop());
      say();
    },
    forward() {
      const next = upcoming(), { message } = now();
      if (isBusy) return;
      if (undone.length) line.push(undone.pop());
      else if (!next || !push(next.point, next)) return;
      else if (mode === "play" && !now().ruling) Object.assign(now(), { message, isEnd: line.at(-2).isEnd });
      say();
    },
  };
}
