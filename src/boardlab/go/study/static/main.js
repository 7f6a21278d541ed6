// Routes: the address decides the page, so links, reloading and Back all work.

import { api, navigate, showStanding } from "./api.js";
import { booksPage } from "./books.js";
import { html } from "./dom.js";
import { progressPage } from "./progress.js";
import { searchPage } from "./search.js";
import { openNext, solvePage } from "./solve.js";
import { loginPage, rankPage } from "./welcome.js";

const PAGES = { search: searchPage, progress: progressPage, books: booksPage };
const byId = (id) => document.getElementById(id);
let leaving = new AbortController();

async function page(signal) {
  const me = await api("me"), [, name, id] = location.pathname.split("/");
  showStanding(me.rank === null ? { grade: "" } : me);
  byId("demo").hidden = me.profile !== "demo";
  byId("logout").hidden = !me.name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.pathname === (name === "problem" ? "/" : `/${name}`) ? "page" : null;
  }
  if (me.rank === null || history.state?.askRank) return rankPage();
  if (name) return name === "problem" ? solvePage(id, me, signal) : PAGES[name]();
  const asked = new URLSearchParams(location.search), book = asked.get("book");
  return openNext({ mode: book ? "book" : "weak", book, region: asked.get("region") }, true);
}

async function render() {
  leaving.abort();
  const { signal } = (leaving = new AbortController()), main = document.querySelector("main");
  const content = await page(signal).catch((error) =>
    error.status === 401 ? loginPage() : html("p", { class: "narrow" }, error.message));
  if (signal.aborted) return;
  byId("alert").hidden = true;
  main.replaceChildren(content);
  (main.querySelector(".goban.live") ?? main).focus({ preventScroll: true, focusVisible: false });
}

addEventListener("go", ({ detail: { url, state, replace } }) => {
  history[replace ? "replaceState" : "pushState"](state, "", url);
  scrollTo(0, 0);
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
  Object.assign(byId("alert"), { hidden: false, textContent: event.reason.message });
});
byId("logout").onclick = () => api("session", "DELETE").then(() => location.assign("/"));
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.theme = (localStorage.theme ?? system) === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = localStorage.theme;
};
document.documentElement.dataset.theme = localStorage.theme ?? "";
render();
