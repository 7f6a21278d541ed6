// A word that the player missed, as letters to put in order by tapping or typing.

import { button, html } from "/shared/dom.js";
import { onKey } from "/shared/input.js";
import { without } from "./rules.js";
import { tileButton } from "./tiles.js";

/**
 * @param {import("./answering.js").Answering} answering
 * @param {Node} tabs
 * @param {AbortSignal} signal
 */
export function anagramDrill(answering, tabs, signal) {
  const { rack, is_new } = answering.question;
  const spelled = html("div", {
    class: "letters answer",
    role: "group",
    "aria-label": "Your word",
  });
  const left = html("div", { class: "letters", role: "group", "aria-label": "Rack" });
  const check = button("Check", () => answering.send(word), { class: "primary" });
  const solution = html("div");
  let word = "";

  /** @param {string} next */
  function spell(next) {
    word = next;
    const rest = [...without(rack, word)];
    const attributes = { disabled: answering.isOver };
    /** @param {number} at */
    const takeBack = (at) => spell(word.slice(0, at) + word.slice(at + 1));
    spelled.replaceChildren(
      ...[...word].map((letter, at) => tileButton(letter, () => takeBack(at), attributes)),
      ...rest.map(() => html("span", { class: "gap" })),
    );
    left.replaceChildren(...rest.map((letter) => tileButton(letter, () => spell(word + letter))));
    check.disabled = rest.length > 0;
  }

  /**
   * @param {string} key
   * @param {Element} target
   */
  function press(key, target) {
    const letter = key.toUpperCase();
    if (answering.isOver) return false;
    if (key === "Backspace") spell(word.slice(0, -1));
    else if (key === "Escape") spell("");
    else if (key.length === 1 && without(rack, word).includes(letter)) spell(word + letter);
    else if (key === "Enter" && !target.matches("button, a")) check.click();
    else return false;
    page.focus();
    return true;
  }

  /** @param {Scrabble.AnagramSolution} found */
  answering.onSolution = ({ word: missed, anagrams }) => {
    spell(missed);
    const others = anagrams.length ? ` Its letters also make ${anagrams.join(", ")}.` : "";
    solution.append(html("p", {}, `The word is ${missed}.${others}`), answering.source());
  };

  spell("");
  onKey(press, signal);
  answering.controls.prepend(check);
  const page = html(
    "section",
    { class: "panel anagram", tabindex: -1, "data-focus": true },
    html("h2", {}, "Find the word that you missed ", html("mark", {}, is_new ? "new" : "again")),
    spelled,
    left,
    answering.controls,
    answering.status.element,
    solution,
  );
  return html("div", { class: "side sheet" }, tabs, page);
}
