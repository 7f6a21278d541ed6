// The one result of a showing, and what the server made of it.

import { post } from "./outbox.js";

const COUNTED = {
  rated: (as, grade) => `First try recorded as ${as}. Your rating is ${grade}.`,
  marked: (as) => `Recorded as ${as}. This leaves your rating alone.`,
  review: (as) => `Review recorded as ${as}.`,
  practice: () => "You have tried this one before, so this was practice.",
  repeated: (as) => `Saved as ${as}.`,
};

export function attempt(problem, tell) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  let result = null, rated = true, message = "", afterthought = "";
  const heard = ({ error, isKept, counted, grade }) => {
    if (error) message = isKept ? "Not saved yet. The result is kept, and will be sent again." : `Not saved. ${error.message}`;
    else message = COUNTED[counted](result ? "solved" : "a miss", grade);
    tell(message + afterthought);
  };
  return {
    isDecided: () => result !== null,
    /** Whatever follows leaves the rating alone. */
    unrate: () => (rated = false),
    record(solved) {
      if (result === null) return post({ key, problem, solved: (result = solved), rated }, heard);
      if (solved && !result) tell(message + (afterthought = " Solving it afterwards is practice."));
    },
  };
}
