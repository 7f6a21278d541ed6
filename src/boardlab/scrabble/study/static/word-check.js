// Says whether words are valid, and admits it where an open list cannot tell.

import { api, query } from "/shared/api.js";
import { html } from "/shared/dom.js";
import { Status } from "./status.js";

/**
 * @param {string} word
 * @param {"valid" | "not sure" | "invalid"} verdict
 * @param {boolean} isOpen
 */
function sentence(word, verdict, isOpen) {
  const [text, tone] = {
    valid: ["is valid.", "good"],
    "not sure": ["may be valid: not sure, as the open lists differ on it.", ""],
    invalid: [isOpen ? "is in no open list, so it is probably invalid." : "is not valid.", "bad"],
  }[verdict];
  return html("p", { class: `status ${tone}` }, `${word} ${text}`);
}

/** @param {() => { game?: number, lexicon?: string }} whose It says which words count. */
export function wordCheck(whose) {
  const verbatim = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  const label = "Words to check";
  const field = html("input", {
    "aria-label": label,
    placeholder: label,
    maxlength: 200,
    ...verbatim,
  });
  const status = new Status();
  const answers = html("div", { "aria-live": "polite" });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    answers.replaceChildren();
    const request = api(`scrabble/words?${query({ words: field.value, ...whose() })}`);
    const found = await status.follow("Looking…", request);
    if (!found) return;
    for (const { word, verdict } of found.checks) {
      answers.append(sentence(word, verdict, found.is_open));
    }
    answers.append(html("p", { class: "soft" }, `Checked in ${found.words}.`));
  }

  const row = html("div", { class: "row small" }, field, html("button", {}, "Check"));
  return html("form", { class: "panel word-check", onsubmit }, row, status.element, answers);
}
