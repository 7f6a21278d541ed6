// Go's pages, by their addresses.

import { accountPage } from "/shared/account.js";
import { remembered } from "/shared/api.js";
import { markCurrent, start } from "/shared/shell.js";
import { booksPage } from "./books.js";
import { gamesPage } from "./games.js";
import { flush } from "./outbox.js";
import { progressPage } from "./progress.js";
import { searchPage } from "./search.js";
import { openNext, solvePage } from "./solve.js";
import { showStanding } from "./standing.js";
import { rankPage } from "./welcome.js";

/** @type {Record<string, (me: Member, signal: AbortSignal, id: string) => Node | Promise<Node>>} */
const PAGES = {
  problem: solvePage,
  search: searchPage,
  progress: progressPage,
  books: booksPage,
  games: gamesPage,
  account: accountPage,
};

/** @param {Member | null} me */
function showMember(me) {
  showStanding(me?.rank == null ? { grade: "" } : me);
  const footer = document.getElementById("models");
  footer.textContent = [me?.models, me?.downloads].filter(Boolean).join(" ");
}

/**
 * @param {Member} me
 * @param {AbortSignal} signal
 */
async function page(me, signal) {
  const [, name, id] = location.pathname.split("/");
  await flush();
  markCurrent(name === "problem" ? "/" : `/${name}`);
  if (me.rank === null || remembered().askRank) return rankPage();
  if (name) return PAGES[name](me, signal, id);
  const asked = new URLSearchParams(location.search);
  const book = asked.get("book");
  const choice = { mode: book ? "book" : "weak", book, region: asked.get("region") };
  return openNext(choice, signal, true);
}

start({ memberRoute: "me", showMember, page, focus: ".goban.live" });
