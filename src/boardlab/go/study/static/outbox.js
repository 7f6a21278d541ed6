// Results wait in the browser, under their account, until the server has them.

import { account, api } from "/shared/api.js";
import { showStanding } from "./standing.js";

const shelf = () => `results:${account}`;
/** @returns {Result[]} */
const waiting = () => JSON.parse(localStorage.getItem(shelf()) ?? "[]");
/** @param {Result[]} results */
const store = (results) =>
  results.length
    ? localStorage.setItem(shelf(), JSON.stringify(results))
    : localStorage.removeItem(shelf());
const listeners = new Map();
let sending = Promise.resolve();

async function sendAll() {
  while (waiting().length) {
    const [result] = waiting();
    const outcome = await api("attempts", "POST", result).catch((error) => ({ error }));
    const isKept = Boolean(outcome.error) && ![404, 422].includes(outcome.error.status);
    if (isKept) {
      for (const { key } of waiting()) listeners.get(key)?.({ ...outcome, isKept });
      return;
    }
    store(waiting().filter(({ key }) => key !== result.key));
    if (!outcome.error) showStanding(outcome);
    listeners.get(result.key)?.(outcome);
    listeners.delete(result.key);
  }
}

/** Sends what waits, oldest first. Each result has a key, so the server records it only once. */
export const flush = () => (sending = sending.then(sendAll, sendAll));

/**
 * @param {Result} result
 * @param {(outcome: Outcome) => void} listener
 */
export function post(result, listener) {
  store([...waiting(), result]);
  listeners.set(result.key, listener);
  return flush();
}

addEventListener("online", flush);
