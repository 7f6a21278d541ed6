// Scrabble's pages, by their addresses, which are /scrabble/NAME and /scrabble/NAME/ID.
//
// To add a screen, list it in PAGES, and link to it from index.html or from another screen. Its
// function is given the member, a signal that is aborted when they leave, and the ID if there is
// one. It returns the page's element. An error that nothing catches is shown to the user.

import { accountPage } from "/shared/account.js";
import { html } from "/shared/dom.js";
import { markCurrent, start } from "/shared/shell.js";
import { analysePage } from "./analyse.js";
import { drillsPage } from "./drills.js";
import { gamesPage } from "./games.js";
import { playPage } from "./play.js";
import { progressPage } from "./progress.js";
import { scoresheetPage } from "./scoresheet.js";
import { setUpPage } from "./set-up.js";
import { settingsPage } from "./settings.js";
import { viewerPage } from "./viewer.js";

/** @type {Record<string, (me: Scrabble.Member, signal: AbortSignal, id?: string) => Node | Promise<Node>>} */
const PAGES = {
  account: accountPage,
  games: (me, signal, id) => (id ? viewerPage(me, signal, id) : gamesPage(me, signal)),
  drills: drillsPage,
  progress: progressPage,
  analyse: analysePage,
  settings: settingsPage,
  play: playPage,
  enter: scoresheetPage,
  setup: setUpPage,
};

/** A page that has no link in the header belongs under one that has. */
const SECTIONS = new Map([
  ["progress", "drills"],
  ["enter", "games"],
  ["setup", "analyse"],
]);

/** @param {Scrabble.Member | null} me */
function showMember(me) {
  document.getElementById("models").textContent = me?.models ?? "";
}

/**
 * @param {Scrabble.Member} me
 * @param {AbortSignal} signal
 */
async function page(me, signal) {
  const [, , given, id] = location.pathname.split("/");
  const name = given || "games";
  markCurrent(`/scrabble/${SECTIONS.get(name) ?? name}`);
  if (!Object.hasOwn(PAGES, name)) return html("p", { class: "narrow" }, "There is no such page.");
  return PAGES[name](me, signal, id);
}

start({ memberRoute: "scrabble/me", showMember, page, focus: "[data-focus]" });
