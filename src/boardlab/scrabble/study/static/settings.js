// What a player says once: which names are theirs, and their lexicon or own word list.

import { api, query } from "/shared/api.js";
import { button, filePicker, html, plural, select } from "/shared/dom.js";
import { Status } from "./status.js";
import { nameOf } from "./wording.js";

const LEXICONS = {
  "": "Tell from each game's words",
  NWL23: "North American: NWL23",
  NWL20: "North American: NWL20",
  NWL18: "North American: NWL18",
  OWL2: "North American: OWL2",
  CSW24: "Collins: CSW24",
  CSW21: "Collins: CSW21",
  CSW19: "Collins: CSW19",
  CSW15: "Collins: CSW15",
  CEL: "Common English",
};

/**
 * Offers the names in the games that have none of the player's. Once they have one, it is folded.
 * @param {[name: string, games: number][]} offered
 * @param {boolean} hasName
 * @param {(name: string) => unknown} claim
 */
export function nameOffers(offered, hasName, claim) {
  const buttons = offered.map(([name, games]) =>
    button([nameOf(name), html("span", { class: "soft" }, ` ${games}`)], () => claim(name)),
  );
  const question = hasName ? "Some games have none of your names" : "Which name is yours?";
  return html(
    "details",
    { class: "panel", open: !hasName },
    html("summary", {}, question),
    html("p", { class: "soft" }, "Your drills and your progress come from your own turns."),
    html("div", { class: "row small" }, buttons),
  );
}

/**
 * @param {number} outdated
 * @param {() => unknown} changed
 */
export function outdatedNotice(outdated, changed) {
  if (!outdated) return null;
  const again = () => api("scrabble/reviews", "POST").then(changed);
  const text = `Your words have changed since the review of ${plural(outdated, "game")}.`;
  return html("div", { class: "panel row small" }, text, button("Review again", again));
}

/** @typedef {(request: Promise<{ notices?: string[] } | null>) => Promise<void>} Save */

/**
 * @param {string[]} names
 * @param {Save} save
 */
function namesPart(names, save) {
  /** @param {string[]} kept */
  const keep = (kept) => save(api("scrabble/me", "PATCH", { names: kept }));
  const chips = names.map((name) =>
    button(`${nameOf(name)} ✕`, () => keep(names.filter((each) => each !== name)), {
      "aria-label": `Remove ${nameOf(name)}`,
    }),
  );
  const label = "A name of yours";
  const field = html("input", { "aria-label": label, placeholder: label, required: true });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return keep([...names, field.value]);
  };
  return html(
    "section",
    { class: "panel" },
    html("h2", {}, "Your names"),
    html("p", { class: "soft" }, "Add each spelling that your games have. Case does not matter."),
    chips.length > 0 && html("div", { class: "row small" }, chips),
    html("form", { class: "row small", onsubmit }, field, html("button", {}, "Add")),
  );
}

/**
 * @param {Scrabble.Member} me
 * @param {Save} save
 */
function wordsPart({ lexicon, word_list }, save) {
  /** @param {string} chosen */
  const choose = (chosen) => save(api("scrabble/me", "PATCH", { lexicon: chosen }));
  /** @param {File[]} files */
  const send = ([file]) =>
    save(api(`scrabble/word-list?${query({ name: file.name })}`, "PUT", file));
  const remove = () => save(api("scrabble/word-list", "DELETE"));
  const lexicons = Object.hasOwn(LEXICONS, lexicon)
    ? LEXICONS
    : { ...LEXICONS, [lexicon]: lexicon };
  const own = word_list
    ? `Every game uses ${word_list.name}, which has ${plural(word_list.size, "word")}.`
    : "The official lists cannot be shipped, so open ones stand in, and some words are “not " +
      "sure”. If you have the official one, add it as a text file with a word on each line.";
  return html(
    "section",
    { class: "panel" },
    html("h2", {}, "Your lexicon"),
    html("p", { class: "soft" }, "It serves for the games that name none."),
    html("div", { class: "row small" }, select("Lexicon", lexicons, lexicon, choose)),
    html("h2", {}, "Your own word list"),
    html("p", { class: "soft" }, own),
    html(
      "div",
      { class: "row small" },
      filePicker("Choose a word list", {}, send),
      word_list && button("Remove the list", remove),
    ),
  );
}

export const exportLink = () =>
  html("a", { class: "button", href: "/api/scrabble/export", download: true }, "Export everything");

const exportPart = () =>
  html(
    "section",
    { class: "panel" },
    html("h2", {}, "Your data"),
    html("p", { class: "soft" }, "One zip has your games, reviews, drills, answers and words."),
    html("div", { class: "row small" }, exportLink()),
  );

export async function settingsPage() {
  const status = new Status();
  const parts = html("div", { class: "side" });

  async function draw() {
    /** @type {[Scrabble.Member, Scrabble.Listing]} */
    const [me, { outdated }] = await Promise.all([api("scrabble/me"), api("scrabble/games")]);
    const drawn = [namesPart(me.names, save), wordsPart(me, save), outdatedNotice(outdated, draw)];
    parts.replaceChildren(...drawn.filter(Boolean), exportPart());
  }

  /** @type {Save} */
  async function save(request) {
    const answer = await status.follow("Saving…", request);
    if (answer === undefined) return;
    await draw();
    status.say(["Saved.", ...(answer?.notices ?? [])].join(" "), "good");
  }

  await draw();
  const heading = html("h1", { tabindex: -1, "data-focus": true }, "Settings");
  return html("div", { class: "side sheet" }, heading, status.element, parts);
}
