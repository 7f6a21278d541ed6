// Scrabble's pages, by their addresses, which are /scrabble/NAME and /scrabble/NAME/ID.
//
// To add a screen, list it in PAGES, and link to it from index.html or from another screen. Its
// function is given the member, a signal that is aborted when they leave, and the ID if there is
// one. It returns the page's element. An error that nothing catches is shown to the user.

import { accountPage } from "/shared/account.js";
import { html } from "/shared/dom.js";
import { markCurrent, start } from "/shared/shell.js";

/** @type {Record<string, (me: Scrabble.Member, signal: AbortSignal, id?: string) => Node | Promise<Node>>} */
const PAGES = {
  account: accountPage,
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
