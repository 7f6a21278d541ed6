// Routes: the address decides the page, so links, reloading and Back all work.

import { accountPage, logOut, loginPage, otherTabs } from "./account.js";
import {
  OTHER_ACCOUNT, account, api, navigate, openedAs, remembered, showStanding,
} from "./api.js";
import { booksPage } from "./books.js";
import { html } from "./dom.js";
import { gamesPage } from "./games.js";
import { newScreen } from "./input.js";
import { flush } from "./outbox.js";
import { progressPage } from "./progress.js";
import { searchPage } from "./search.js";
import { openNext, solvePage } from "./solve.js";
import { rankPage } from "./welcome.js";

const PAGES = {
  problem: solvePage,
  search: searchPage,
  progress: progressPage,
  books: booksPage,
  games: gamesPage,
  account: accountPage,
};
const byId = (id) => document.getElementById(id), main = document.querySelector("main");
let leaving = new AbortController();

function showMember(me) {
  showStanding(me.rank == null ? { grade: "" } : me);
  byId("models").textContent = [me.models, me.downloads].filter(Boolean).join(" ");
  byId("member").hidden = !me.name;
  byId("member").firstChild.textContent = me.name ?? "";
}

async function page(signal) {
  const me = await api("me"), [, name, id] = location.pathname.split("/");
  openedAs(me.name);
  showMember(me);
  await flush();
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.pathname === (name === "problem" ? "/" : `/${name}`);
    if (isCurrent) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  if (me.rank === null || remembered().askRank) return rankPage();
  if (name) return PAGES[name](me, signal, id);
  const asked = new URLSearchParams(location.search), book = asked.get("book");
  const choice = { mode: book ? "book" : "weak", book, region: asked.get("region") };
  return openNext(choice, signal, true);
}

function leave() {
  leaving.abort();
  return (leaving = new AbortController()).signal;
}

function display(content) {
  byId("alert").hidden = true;
  main.replaceChildren(content);
  main.inert = false;
  newScreen();
  (main.querySelector(".goban.live, form input") ?? main).focus({ preventScroll: true });
}

async function render() {
  const signal = leave();
  main.inert = !byId("login");
  const explain = (error) => !error.isLockedOut && html("p", { class: "narrow" }, error.message);
  const content = await page(signal).catch(explain);
  if (content && !signal.aborted) display(content);
}

/** A page that is no longer its member's is told so by any request, and `lockedout` clears it. */
const checkAccount = () => api("me").then(() => byId("login") && render(), () => {});

addEventListener("lockedout", ({ detail: status }) => {
  if (status !== OTHER_ACCOUNT && byId("login")) return;
  leave();
  showMember({});
  if (status !== OTHER_ACCOUNT) return display(loginPage(account !== undefined, render));
  main.replaceChildren();
  location.replace("/");
});
otherTabs.onmessage = checkAccount;
document.addEventListener("visibilitychange", () => document.hidden || checkAccount());
addEventListener("go", ({ detail: { url, state, replace } }) => {
  if (!(replace && url === location.pathname)) scrollTo(0, 0);
  history[replace ? "replaceState" : "pushState"](state, "", url);
  render();
});
addEventListener("popstate", render);
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download])");
  byId("alert").hidden = true;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate(link.getAttribute("href"));
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.isLockedOut) return;
  Object.assign(byId("alert"), { hidden: false, textContent: event.reason.message });
});
byId("logout").onclick = logOut;
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.theme = (localStorage.theme ?? system) === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = localStorage.theme;
};
document.documentElement.dataset.theme = localStorage.theme ?? "";
render();
