// What surrounds every page: the header, logging in, and routing.
//
// The address decides the page, so links, reloading and Back all work. Each game has its own
// index.html, so a link that leads out of a game needs rel="external".

import { loginPage, logOut, otherTabs } from "./account.js";
import { account, api, navigate, OTHER_ACCOUNT, openedAs } from "./api.js";
import { html } from "./dom.js";
import { newScreen } from "./input.js";
import "./theme.js";

/**
 * What a game gives to the shell.
 * @template {{ name?: string }} Member
 * @typedef {object} Game
 * @property {string} memberRoute The route that says who the user is.
 * @property {(me: Member | null) => void} showMember Fills the game's part of the header.
 * @property {(me: Member, signal: AbortSignal) => Promise<Node | void>} page Makes the page for
 *   the present address. The signal is aborted when the user leaves it.
 * @property {string} focus Selects the element that takes the focus on a new page.
 */

/** @param {string} id */
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
const firstPage = () => document.querySelector("nav a").getAttribute("href");

/** @type {Game<any>} */
let game;
let leaving = new AbortController();

/** @param {{ name?: string } | null} me */
function showMember(me) {
  game.showMember(me);
  byId("member").hidden = !me?.name;
  byId("member").firstChild.textContent = me?.name ?? "";
}

/** @param {AbortSignal} signal */
async function page(signal) {
  const me = await api(game.memberRoute);
  openedAs(me.name);
  showMember(me);
  return game.page(me, signal);
}

/** Ends the present page, and returns the signal for the next one. */
function leave() {
  leaving.abort();
  leaving = new AbortController();
  return leaving.signal;
}

/** @param {Node} content */
function display(content) {
  byId("alert").hidden = true;
  main.replaceChildren(content);
  main.inert = false;
  newScreen();
  /** @type {HTMLElement} */
  const first = main.querySelector(`${game.focus}, form input`) ?? main;
  first.focus({ preventScroll: true });
}

async function render() {
  const signal = leave();
  main.inert = !byId("login");
  const content = await page(signal).catch(
    (error) => !error.isLockedOut && html("p", { class: "narrow" }, error.message),
  );
  if (content && !signal.aborted) display(content);
}

/** A page that is no longer its member's is told so by any request, and is then cleared. */
function checkAccount() {
  api(game.memberRoute).then(
    () => byId("login") && render(),
    () => {},
  );
}

/** @param {CustomEvent<number>} event */
function onLockedOut({ detail: status }) {
  if (status !== OTHER_ACCOUNT && byId("login")) return;
  leave();
  showMember(null);
  if (status !== OTHER_ACCOUNT) return display(loginPage(account !== undefined, render));
  main.replaceChildren();
  location.replace(firstPage());
}

/** @param {CustomEvent<{ url: string, state: object, replace: boolean }>} event */
function onNavigate({ detail: { url, state, replace } }) {
  if (!(replace && url === location.pathname)) scrollTo(0, 0);
  history[replace ? "replaceState" : "pushState"](state, "", url);
  render();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = /** @type {Element} */ (event.target).closest("a[href]:not([download], [rel])");
  byId("alert").hidden = true;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate(link.getAttribute("href"));
}

/** @param {PromiseRejectionEvent} event */
function onFailure(event) {
  event.preventDefault();
  if (event.reason.isLockedOut) return;
  Object.assign(byId("alert"), { hidden: false, textContent: event.reason.message });
}

/**
 * Marks the header's link to a path as the present page's.
 * @param {string} path
 */
export function markCurrent(path) {
  for (const link of document.querySelector("nav").querySelectorAll("a")) {
    if (link.pathname === path) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

/**
 * @template {{ name?: string }} Member
 * @param {Game<Member>} given
 */
export function start(given) {
  game = given;
  otherTabs.onmessage = checkAccount;
  document.addEventListener("visibilitychange", () => document.hidden || checkAccount());
  addEventListener("lockedout", onLockedOut);
  addEventListener("go", onNavigate);
  addEventListener("popstate", render);
  addEventListener("click", onClick);
  addEventListener("unhandledrejection", onFailure);
  byId("logout").onclick = () => logOut().then(() => location.replace(firstPage()));
  render();
}
