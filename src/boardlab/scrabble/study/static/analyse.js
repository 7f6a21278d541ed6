// Any position, pasted as CGP, with its plays. The address holds it, so it can be kept or shared.

import { api, query } from "/shared/api.js";
import { html } from "/shared/dom.js";
import { keysHelp } from "./board.js";
import { EMPTY } from "./rules.js";
import { Status } from "./status.js";
import { unseenPanel } from "./tiles.js";
import { WhatIf } from "./what-if.js";
import { wordCheck } from "./word-check.js";

const EXAMPLE = "15/15/15/15/15/15/15/6PAVE5/15/15/15/15/15/15/15 AEHINR?/ 0/18 0";

/**
 * @param {Scrabble.Member} _
 * @param {AbortSignal} signal
 */
export function analysePage(_, signal) {
  const whatIf = new WhatIf(signal);
  const status = new Status();
  const heading = html("h2", { tabindex: -1, "data-focus": true }, "Analyse a position");
  const context = html("div", { class: "side" });
  const label = "A position, as CGP";
  const attributes = { "aria-label": label, placeholder: `${label}: ${EXAMPLE}`, rows: 3 };
  const field = html("textarea", { ...attributes, spellcheck: "false", autocapitalize: "none" });
  const setUp = html("a", { class: "button", href: "/scrabble/setup" }, "Set one up");
  let lexicon = "";

  async function open() {
    const cgp = field.value.trim() || EXAMPLE;
    /** @type {Scrabble.Ranking} */
    const found = await status.follow(
      "Finding the plays…",
      api("scrabble/ranking", "POST", { cgp }),
    );
    if (!found || signal.aborted) return;
    /** @param {string | null} tried */
    const rank = (tried) => api("scrabble/ranking", "POST", { cgp, tried, simulate: true });
    whatIf.show({ ...found, rank });
    whatIf.table.board.focus({ preventScroll: true });
    field.value = cgp;
    lexicon = found.lexicon;
    heading.textContent = found.heading;
    const words = html("p", { class: "soft" }, `Using ${found.words}.`);
    context.replaceChildren(unseenPanel(found.board, found.rack), words);
    setUp.search = query({ cgp });
    history.replaceState(history.state, "", `?${query({ cgp })}`);
  }

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return open();
  };
  field.addEventListener("keydown", (event) => event.key === "Enter" && onsubmit(event));
  const submit = html("button", { class: "primary" }, "Show its plays");
  const controls = html("div", { class: "row small" }, submit, setUp);
  const form = html("form", { class: "panel", onsubmit }, heading, field, controls, status.element);

  whatIf.showOnly(EMPTY, []);
  field.value = new URLSearchParams(location.search).get("cgp") ?? "";
  if (field.value) open();
  const { table, panel } = whatIf;
  const words = wordCheck(() => ({ lexicon }));
  return html(
    "div",
    { class: "table analyse" },
    html("div", { class: "surface" }, table.board, table.rack),
    html("div", { class: "side" }, form, panel, context, words, keysHelp()),
  );
}
