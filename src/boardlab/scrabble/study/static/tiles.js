// Tiles as they are drawn, and the dialogs in which a player picks some.

import { button, html, plural } from "/shared/dom.js";
import { ALPHABET, bagSize, isBlank, unseen, worth } from "./rules.js";

/**
 * @param {string} letter A letter in lower case is a blank, and so is "?".
 * @param {string} kind Any further classes.
 */
export function tile(letter, kind = "") {
  const classes = ["tile", kind, isBlank(letter) && "blank"].filter(Boolean).join(" ");
  const value = isBlank(letter) ? null : worth(letter);
  const face = letter === "?" ? "" : letter.toUpperCase();
  return html("span", { class: classes, "data-value": value }, face);
}

/**
 * @param {string} letter
 * @param {(event: Event) => unknown} onclick
 * @param {import("/shared/dom.js").Attributes} attributes
 */
export function tileButton(letter, onclick, attributes = {}) {
  const label = letter === "?" ? "Blank" : letter.toUpperCase();
  return button(tile(letter), onclick, { class: "slot", "aria-label": label, ...attributes });
}

/**
 * Opens a dialog. The result is what `close` is given, or "" if the player cancels.
 * @param {string} title
 * @param {(close: (answer: string) => void) => { body: Node, confirm?: Node, onKey?: (key: string) => void }} make
 * @returns {Promise<string>}
 */
export function ask(title, make) {
  const dialog = html("dialog", { "aria-label": title, tabindex: -1 });
  const { body, confirm, onKey } = make((answer) => dialog.close(answer));
  const cancel = button("Cancel", () => dialog.close());
  dialog.append(html("h2", {}, title), body, html("div", { class: "row" }, confirm, cancel));
  dialog.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey)) onKey?.(event.key.toUpperCase());
  });
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** Asks what a blank stands for. The result is a letter in lower case, or "". */
export const chooseLetter = () =>
  ask("The blank stands for", (close) => {
    const letters = [...ALPHABET.toLowerCase()];
    const keys = letters.map((letter) => tileButton(letter, () => close(letter)));
    return {
      body: html("div", { class: "alphabet" }, keys),
      onKey: (key) => letters.includes(key.toLowerCase()) && close(key.toLowerCase()),
    };
  });

/**
 * Asks which tiles to exchange, by tapping or typing them. The result is those tiles, or "".
 * @param {string} rack
 */
export const chooseTiles = (rack) =>
  ask("Exchange which tiles?", (close) => {
    const isChosen = [...rack].map(() => false);
    const chosen = () => [...rack].filter((_, at) => isChosen[at]).join("");
    const confirm = button("Exchange", () => close(chosen()), { class: "primary", disabled: true });
    /** @param {number} at */
    const toggle = (at) => {
      isChosen[at] = !isChosen[at];
      slots[at].setAttribute("aria-pressed", String(isChosen[at]));
      confirm.disabled = !chosen();
    };
    const slots = [...rack].map((letter, at) =>
      tileButton(letter, () => toggle(at), { "aria-pressed": "false" }),
    );
    /** @param {string} key */
    const onKey = (key) => {
      const free = [...rack].findIndex((letter, at) => letter === key && !isChosen[at]);
      const at = free < 0 ? rack.indexOf(key) : free;
      if (key.length > 1 || at < 0) return;
      toggle(at);
      confirm.focus();
    };
    return { body: html("div", { class: "rack" }, slots), confirm, onKey };
  });

/**
 * The tiles that a player cannot see, which are in the bag or on the other rack.
 * @param {Scrabble.Board} board
 * @param {string} rack
 */
export function unseenPanel(board, rack) {
  const tiles = unseen(board, rack);
  const bag = bagSize(board);
  const vowels = tiles.replace(/[^AEIOU]/g, "").length;
  const consonants = tiles.replace(/[AEIOU?]/g, "").length;
  const groups = tiles.match(/(.)\1*/g) ?? [];
  const counts = [`${bag} in the bag`, plural(vowels, "vowel"), plural(consonants, "consonant")];
  return html(
    "section",
    { class: "panel unseen", "aria-label": "Unseen tiles" },
    html("h2", {}, `${tiles.length} unseen`),
    html("p", { class: "pool" }, groups.join(" ")),
    html("p", { class: "soft" }, counts.join(" · ")),
  );
}
