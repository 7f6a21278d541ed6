// The one result of a showing, and what the server made of it.

import { post } from "./outbox.js";

/** @type {Record<string, (as: string, grade: string) => string>} */
const COUNTED = {
  rated: (as, grade) => `First try recorded as ${as}. Your rating is ${grade}.`,
  marked: (as) => `Recorded as ${as}. This leaves your rating alone.`,
  review: (as) => `Review recorded as ${as}.`,
  practice: () => "You have tried this one before, so this was practice.",
  repeated: (as) => `Saved as ${as}.`,
};
const KEPT = "Not saved yet. The result is kept, and will be sent again.";

/**
 * `onDecided` is called once there is a result, and `tell` with each piece of news about it.
 * @param {string} problem
 * @param {{ onDecided: () => void, tell: (text: string) => void }} given
 */
export function attempt(problem, { onDecided, tell }) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  /** @type {boolean | null} */
  let result = null;
  let isRated = true;
  let message = "";
  let afterthought = "";

  /** @param {Outcome} outcome */
  function heard({ error, isKept, counted, grade }) {
    if (error) message = isKept ? KEPT : `Not saved. ${error.message}`;
    else message = COUNTED[counted](result ? "solved" : "a miss", grade);
    tell(message + afterthought);
  }

  return {
    key,
    isDecided: () => result !== null,
    isRated: () => isRated,
    /** Whatever follows leaves the rating alone. */
    unrate() {
      isRated = false;
    },
    /**
     * @param {boolean} solved
     * @param {boolean} rated
     */
    record(solved, rated = isRated) {
      if (result === null) {
        result = solved;
        post({ key, problem, solved, rated }, heard);
        onDecided();
      } else if (solved && !result) {
        afterthought = " Solving it afterwards is practice.";
        tell(message + afterthought);
      }
    },
  };
}
