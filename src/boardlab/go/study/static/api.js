// Talks to the server. A failure throws an Error whose message is for the user.

const MAX_UPLOAD_MB = 32;
export const LOGGED_OUT = 401, OTHER_ACCOUNT = 412;

/** The name that this page was opened under. It is set once: another account gets a new page. */
export let account;
export const openedAs = (name) => (account ??= name);

const sizeOf = (body) =>
  body instanceof FormData
    ? [...body.values()].reduce((sum, file) => sum + file.size, 0)
    : body?.size;

export async function api(path, method = "GET", body = undefined) {
  if (sizeOf(body) > MAX_UPLOAD_MB << 20) {
    throw new Error(`That is over the limit of ${MAX_UPLOAD_MB} MB. Zip it, or send it in parts.`);
  }
  const isJson = body?.constructor === Object;
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  if (account !== undefined) headers["Boardlab-Account"] = encodeURIComponent(account);
  let response;
  try {
    const sent = isJson ? JSON.stringify(body) : body;
    response = await fetch(`/api/${path}`, { method, headers, body: sent });
  } catch {
    throw new Error("The server cannot be reached. Is `boardlab go study` still running?");
  }
  const answer = await response.json().catch(() => null), { status } = response;
  if (response.ok) return answer;
  const isLockedOut = [LOGGED_OUT, OTHER_ACCOUNT].includes(status) && !path.startsWith("account/");
  if (isLockedOut) dispatchEvent(new CustomEvent("lockedout", { detail: status }));
  const error = new Error(answer?.detail ?? `The server answered ${status}.`);
  throw Object.assign(error, { status, isLockedOut });
}

export const query = (values) =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value != null)).toString();

export const navigate = (url, state = {}, replace = false) =>
  dispatchEvent(new CustomEvent("go", { detail: { url, state: { ...state, account }, replace } }));

/** What `navigate` left for this page, unless Back led to another member's. */
export const remembered = () =>
  history.state && history.state.account === account ? history.state : {};

/** Calls `refresh` now, and again for as long as it says that work goes on.
 *  The result is a function that starts this again. */
export async function poll(refresh, signal) {
  let timer;
  const again = (isBusy) => {
    clearTimeout(timer);
    if (!isBusy || signal.aborted) return;
    timer = setTimeout(() => refresh().catch(() => true).then(again), 600);
  };
  signal.addEventListener("abort", () => clearTimeout(timer));
  const restart = () => refresh().then(again);
  await restart();
  return restart;
}

export function showStanding({ grade }) {
  Object.assign(document.getElementById("standing"), { textContent: grade, title: "Your rating" });
}
