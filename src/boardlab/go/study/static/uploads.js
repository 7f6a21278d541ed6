// Sending files, and how each upload is getting on.

import { api, query } from "/shared/api.js";
import { button, filePicker, html, plural, redraw } from "/shared/dom.js";

const USEFUL = /\.(sgf|gib|ngf|ug[fiz]|ish|prb|jgf|ltg|zip|tar|t?gz|t?bz2?|t?xz)$/i;
const ACCEPTED = ".sgf,.gib,.ngf,.zip,.tar,.tgz,.gz,.bz2,.xz";
const MOST_BOOKS = 8;

/** @param {Upload} upload */
const isBusy = ({ state }) => state === "reading" || state === "embedding";
/** @param {Upload} upload */
const isOver = ({ state }) => state === "done" || state === "failed";

/**
 * Of a folder's other files only the names are sent, to be counted as skipped.
 * @param {File[]} files
 * @param {object} options
 */
function send(files, options) {
  const form = new FormData();
  const [folder] = (files[0].webkitRelativePath ?? "").split("/");
  for (const file of files) {
    const content = !folder || USEFUL.test(file.name) ? file : new Blob();
    form.append("files", content, file.webkitRelativePath || file.name);
  }
  const label = folder || (files.length > 1 ? plural(files.length, "file") : files[0].name);
  return api(`uploads?${query({ label, ask: true, ...options })}`, "POST", form);
}

/** @param {string} text */
const soft = (text) => html("p", { class: "soft" }, text);
/**
 * @param {string} title
 * @param {string[]} lines
 */
const folded = (title, lines) => html("details", {}, html("summary", {}, title), lines.map(soft));

/** @param {Summary} summary */
function headline({ added, replaced, duplicates, removed, games, skipped }) {
  const counts = {
    added,
    corrected: replaced,
    "already there": duplicates,
    removed,
    skipped: skipped.reduce((sum, { count }) => sum + count, 0),
  };
  const parts = Object.entries(counts)
    .filter(([what, count]) => count || (what === "added" && !games))
    .map(([what, count]) => `${count} ${what}`);
  if (games) parts.push(`${plural(games, "game")} offered to My games`);
  return `${parts.join(", ")}.`;
}

/** @param {Upload} upload */
function outcome({ summary, games_only }) {
  const { games, books, skipped, warnings, losses, guesses } = summary;
  const more = books.length > MOST_BOOKS ? ` and ${books.length - MOST_BOOKS} more` : "";
  const opinions = Object.entries(guesses)
    .map(([opinion, n]) => `${n} ${opinion}`)
    .join(", ");
  return [
    html("p", { role: "status" }, headline(summary)),
    books.length > 0 && soft(`In ${books.slice(0, MOST_BOOKS).join("; ")}${more}.`),
    games > 0 &&
      !games_only &&
      html("p", {}, html("a", { href: "/games" }, "Say which name is yours")),
    skipped.map(({ cause, count, examples }) => folded(`${count} skipped: ${cause}`, examples)),
    warnings.map(({ cause, count, examples }) =>
      folded(`${plural(count, "warning")}: ${cause}`, examples),
    ),
    losses.map(({ cause, count, examples }) => folded(`${count} ${cause}`, examples)),
    opinions && soft(`A guess never costs rating. The reader's check of them: ${opinions}.`),
  ];
}

/**
 * All that the upload would cost, by name. Nothing has changed yet.
 * @param {Upload} upload
 * @param {() => unknown} consent
 */
const question = ({ summary }, consent) => [
  summary.losses.flatMap(({ cause, count, examples }) => [
    html("p", { role: "status" }, `${plural(count, "problem")} will be ${cause}:`),
    html(
      "ul",
      { class: "losses soft" },
      examples.map((name) => html("li", {}, name)),
    ),
  ]),
  html(
    "div",
    { class: "row" },
    button("Go on", consent, { class: "primary" }),
    soft("Your history and votes are kept."),
  ),
];

/** @param {Upload} upload */
function failure({ error }) {
  const [cause, ...files] = error.split("\n");
  return [
    html("p", { role: "status", class: "status bad" }, `No book was changed. ${cause}`),
    html(
      "ul",
      { class: "losses soft" },
      files.map((fault) => html("li", {}, fault)),
    ),
  ];
}

/**
 * @param {Upload} upload
 * @param {() => unknown} changed
 */
function entry(upload, changed) {
  const { id, label, state, done, total } = upload;
  const forget = () => api(`uploads/${id}`, "DELETE").then(changed);
  const consent = () => api(`uploads/${id}/consent`, "POST").then(changed);
  const body = {
    reading: () => [html("progress"), html("p", { role: "status" }, "Reading the files…")],
    embedding: () => [
      html("progress", { value: done, max: total }),
      html("p", { role: "status" }, `${done} of ${plural(total, "problem")}…`),
    ],
    asking: () => question(upload, consent),
    done: () => outcome(upload),
    failed: () => failure(upload),
  };
  return html(
    "li",
    { class: state === "asking" && "ask" },
    html(
      "div",
      { class: "row" },
      html("h2", {}, label),
      button(isOver(upload) ? "Dismiss" : "Cancel", forget),
    ),
    body[state](),
  );
}

/**
 * Given the newest first. The reports of all but that one share a line, to leave room below.
 * @param {Upload[]} uploads
 * @param {() => unknown} changed
 * @param {boolean} areEarlierOpen
 */
function entries(uploads, changed, areEarlierOpen) {
  const earlier = uploads.slice(1).filter(isOver);
  const shown = uploads.filter((upload) => !earlier.includes(upload));
  const failed = earlier.filter(({ state }) => state === "failed").length;
  const title = plural(earlier.length, "earlier upload") + (failed ? `, ${failed} failed` : "");
  return [
    ...shown.map((upload) => entry(upload, changed)),
    earlier.length > 0 &&
      html(
        "li",
        {},
        html(
          "details",
          { class: "earlier", open: areEarlierOpen },
          html("summary", {}, title),
          html(
            "ul",
            { class: "panels" },
            earlier.map((upload) => entry(upload, changed)),
          ),
        ),
      ),
  ];
}

/**
 * `changed` is called when an upload begins or is dropped. `refresh` says whether any goes on.
 * @param {() => unknown} changed
 * @param {boolean} gamesOnly
 */
export function uploadsPanel(changed, gamesOnly = false) {
  const element = html("ul", { class: "panels", id: "uploads" });
  return {
    element,
    async refresh() {
      /** @type {Upload[]} */
      const every = await api("uploads");
      const uploads = every.filter((upload) => upload.games_only === gamesOnly);
      const areEarlierOpen = element.querySelector(".earlier")?.hasAttribute("open");
      const wasAsking = element.querySelector(".ask");
      redraw(element, uploads, () => entries(uploads, changed, areEarlierOpen));
      if (!wasAsking) element.querySelector(".ask")?.scrollIntoView({ block: "nearest" });
      return uploads.some(isBusy);
    },
    /**
     * Buttons for files and for a folder. `options` gives the upload's.
     * @param {string[]} labels
     * @param {() => object} options
     */
    pickers(labels, options = () => ({})) {
      /** @param {File[]} files */
      const chosen = async (files) => {
        const sending = html("li", { role: "status" }, "Sending…");
        element.prepend(sending);
        sending.scrollIntoView({ block: "nearest" });
        await send(files, { ...options(), games_only: gamesOnly }).finally(() => sending.remove());
        await changed();
      };
      return [
        filePicker(labels[0], { multiple: true, accept: ACCEPTED }, chosen),
        filePicker(labels[1], { webkitdirectory: true }, chosen),
      ];
    },
  };
}
