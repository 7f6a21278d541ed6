// Where a line of play stands, what can move it on, and the words for each state.
//
// A state belongs to a whole line, not to its last move. So a line that has failed stays failed,
// and one that the reader doubted is in doubt until the fate of the group is plain.

import { colourName, coordinate } from "./rules.js";
import { caveat, groupName, isWonBy, resultOf } from "./status.js";

/** Every move so far is the book's, or one that the reader is sure of. */
export const OPEN = "open";
/** The reader was not sure of a move. */
export const UNSURE = "unsure";
/** The book marks the line as wrong. */
export const WRONG = "wrong";
/** The reader refuted a move that the book does not record. */
export const REFUTED = "refuted";
/** The line is one of the book's answers. */
export const SOLVED = "solved";
/** The line left the book, and the reader found that it works too. */
export const ACCEPTED = "accepted";

/** @type {Record<string, LineState>} */
const ENDINGS = { fails: REFUTED, groupLost: REFUTED, groupWon: ACCEPTED };
/**
 * The events that change each state. The other four states are final.
 * @type {Partial<Record<LineState, Record<string, LineState>>>}
 */
const TRANSITIONS = {
  [OPEN]: { ...ENDINGS, bookWrong: WRONG, bookSolved: SOLVED, settles: ACCEPTED, doubt: UNSURE },
  [UNSURE]: ENDINGS,
};

/**
 * @param {LineState} state
 * @param {string} event
 */
export const advance = (state, event) => TRANSITIONS[state]?.[event] ?? state;
/** @param {LineState} state */
export const isFinal = (state) => !(state in TRANSITIONS);
/** @param {LineState} state */
export const isSuccess = (state) => state === SOLVED || state === ACCEPTED;

/**
 * The reader's verdict on a move, where a ko is in doubt if the book may have something better.
 * @param {Reading} reading
 * @param {Problem} problem
 */
export const verdictOf = ({ verdict, is_ko: isKo }, problem) =>
  verdict === "works" && isKo && problem.has_answer ? "unsure" : verdict;

/**
 * What a reading means for the line.
 * @param {Reading} reading
 * @param {Problem} problem
 */
export function eventOf(reading, problem) {
  if (reading.fate) return reading.fate.is_won ? "groupWon" : "groupLost";
  const working = reading.settled ? "settles" : "works";
  return { works: working, fails: "fails", unsure: "doubt" }[verdictOf(reading, problem)];
}

// A message has the words of the `book`, those of the `reader`, and a `tone` of good or bad.

/** @type {Record<string, string>} */
const OUTCOMES = { lives: "lives", dead: "is dead", captured: "has been captured" };
/** @param {Problem} problem */
const also = (problem) => (problem.has_answer ? "also " : "");

/**
 * The fate of the group as a sentence, which says so if it goes against the verdict.
 * @param {Step} step
 */
function fateSentence({ state, fate, position }) {
  if (!fate) return "";
  const group = `${colourName(fate.colour)}'s group at ${coordinate(fate.point, position.size)}`;
  const opening = fate.isWon === isSuccess(state) ? "" : "Here, though, ";
  return `${opening}${group} ${OUTCOMES[fate.outcome]}.`;
}

/**
 * The book's own verdict, for the states WRONG and SOLVED.
 * @param {LineState} state
 * @param {Problem} problem
 */
export function ruling(state, { guess }) {
  if (state === SOLVED) {
    return { book: guess ? "Solved, by the guessed answer." : "Solved!", tone: "good" };
  }
  return { book: guess ? "Not the guessed answer." : "Wrong.", tone: "bad" };
}

/**
 * @param {Step} step
 * @param {Problem} problem
 */
function afterRuling(step, problem) {
  const { book, tone } = ruling(step.state, problem);
  const reader = fateSentence(step);
  /** @param {string} text */
  const adding = (text) => ({ book: `${book} ${text}`, reader, tone });
  if (step.node?.children.length) return adding("Play on, or step through with ▶.");
  if (step.node) return adding("The recorded line ends here.");
  if (reader) return { book, reader, tone };
  if (!step.isReader) return adding("Nothing more is recorded.");
  return adding(`Past the recorded line, the reader ${step.last ? "answers" : "passes"}.`);
}

/** @param {Step} step */
function refutation(step) {
  const sequel = step.last ? "Play on to see why." : "It needs no answer.";
  return `That fails${step.isKo ? ": it is only a ko" : ""}. ${fateSentence(step) || sequel}`;
}

/**
 * @param {Step} step
 * @param {Problem} problem
 */
function acceptance(step, problem) {
  const how = step.isKo ? ", by a ko" : "";
  const verdict = step.doubts
    ? `Solved${how}, unless it missed a better reply.`
    : `Solved! That ${also(problem)}works${how}.`;
  return `${verdict} ${fateSentence(step)}`.trim();
}

/** @param {Step} step */
function doubt(step) {
  if (step.reason) return step.reason;
  if (!step.last) return "Not sure, and it sees no move to answer with.";
  if (step.doubts > 1) return "Still not sure. Play it out.";
  return step.isKo ? "It looks like a ko." : "Not sure about that move.";
}

/**
 * Whether an ending tells the user something new, and agrees with the verdict on the line.
 * @param {Step} step
 * @param {Colour} solver
 */
export function isWorthTelling({ ending, state, fate }, solver) {
  const status = ending?.status;
  if (!status?.is_sure || (fate && status.outcome !== "seki")) return false;
  if (status.outcome === "ko") return !(isSuccess(state) && ending.is_only_ko);
  return isFinal(state) && isWonBy(status, solver) === isSuccess(state);
}

/**
 * Where the line leads, and why a ko is not enough if it is not.
 * @param {Step} step
 * @param {Colour} solver
 */
export function endingSentence({ ending: { status, is_only_ko: isOnlyKo }, position }, solver) {
  const aim = status.colour === solver ? "lives" : "kills";
  const why = isOnlyKo ? ` A ko fails here, since the answer ${aim} outright.` : "";
  return `${groupName(status, position.size)} ${resultOf(status)}.${caveat(status)}${why}`;
}

/**
 * What to say at a step where the opponent has answered, or has nothing to answer.
 * @param {Step} step
 * @param {Problem} problem
 * @param {boolean} isDecided
 */
export function describe(step, problem, isDecided) {
  switch (step.state) {
    case WRONG:
    case SOLVED:
      return afterRuling(step, problem);
    case REFUTED:
      return { reader: refutation(step), tone: "bad" };
    case ACCEPTED:
      return { reader: acceptance(step, problem), tone: "good" };
    case UNSURE:
      return { reader: `${doubt(step)}${isDecided ? "" : " Your rating is left alone."}` };
    default:
      if (step.node) return { book: "Good. Keep going." };
      return { reader: `That ${also(problem)}works. Keep going.`, tone: "good" };
  }
}
