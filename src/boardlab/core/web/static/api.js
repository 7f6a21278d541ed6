// Talks to the server. A failure throws an Error whose message is for the user.

const MAX_UPLOAD_MB = 32;
export const LOGGED_OUT = 401,
  OTHER_ACCOUNT = 412;

/**
 * The name that this page was opened under. It is set once: another account gets a new page.
 * @type {string | undefined}
 */
export let account;
/** @param {string} name */
export const openedAs = (name) => (account ??= name);

/** @param {any} body */
const sizeOf = (body) =>
  body instanceof FormData
    ? [...body.values()].reduce((sum, file) => sum + /** @type {File} */ (file).size, 0)
    : body?.size;

/**
 * @param {string} path
 * @param {string} method
 * @param {any} body
 */
export async function api(path, method = "GET", body = undefined) {
  if (sizeOf(body) > MAX_UPLOAD_MB << 20) {
    throw new Error(`That is over the limit of ${MAX_UPLOAD_MB} MB. Zip it, or send it in parts.`);
  }
  const isJson = body?.constructor === Object;
  /** @type {Record<string, string>} */
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  if (account !== undefined) headers["Boardlab-Account"] = encodeURIComponent(account);
  let response;
  try {
    const sent = isJson ? JSON.stringify(body) : body;
    response = await fetch(`/api/${path}`, { method, headers, body: sent });
  } catch {
    throw new Error("The server cannot be reached. Is `boardlab app` still running?");
  }
  const answer = await response.json().catch(() => ({}));
  const { status } = response;
  if (response.ok) return answer;
  const isLockedOut = [LOGGED_OUT, OTHER_ACCOUNT].includes(status) && !path.startsWith("account/");
  if (isLockedOut) dispatchEvent(new CustomEvent("lockedout", { detail: status }));
  const error = new Error(answer?.detail ?? `The server answered ${status}.`);
  throw Object.assign(error, { status, isLockedOut });
}

/** @param {Record<string, any>} values */
export const query = (values) =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value != null)).toString();

/**
 * @param {string} url
 * @param {object} state
 * @param {boolean} replace
 */
export const navigate = (url, state = {}, replace = false) =>
  dispatchEvent(new CustomEvent("go", { detail: { url, state: { ...state, account }, replace } }));

/** What `navigate` left for this page, unless Back led to another member's. */
export const remembered = () =>
  history.state && history.state.account === account ? history.state : {};

/**
 * Calls `refresh` now, and again for as long as it says that work goes on.
 * The result is a function that starts this again.
 * @param {() => Promise<boolean>} refresh
 * @param {AbortSignal} signal
 */
export async function poll(refresh, signal) {
  /** @type {number} */
  let timer;
  /** @param {boolean} isBusy */
  const again = (isBusy) => {
    clearTimeout(timer);
    if (!isBusy || signal.aborted) return;
    timer = setTimeout(
      () =>
        refresh()
          .catch(() => true)
          .then(again),
      600,
    );
  };
  signal.addEventListener("abort", () => clearTimeout(timer));
  const restart = () => refresh().then(again);
  await restart();
  return restart;
}
