// Sending files, and how each upload is getting on.

import { api, query } from "./api.js";
import { button, filePicker, html, plural, redraw } from "./dom.js";

const USEFUL = /\.(sgf|gib|ngf|ug[fiz]|ish|prb|jgf|ltg|zip|tar|t?gz|t?bz2?|t?xz)$/i;
const isUnfinished = ({ state }) => state === "reading" || state === "embedding";

/** Of a folder's other files only the names are sent, to be counted as skipped. */
function send(files, options) {
  const form = new FormData(), [folder] = (files[0].webkitRelativePath ?? "").split("/");
  for (const file of files) form.append("files", !folder || USEFUL.test(file.name) ? file : new Blob(), file.webkitRelativePath || file.name);
  const label = folder || (files.length > 1 ? plural(files.length, "file") : files[0].name);
  return api(`uploads?${query({ label, ...options })}`, "POST", form);
}

function outcome({ added, replaced, duplicates, removed, games, books, skipped, warnings, guesses }, gamesOnly) {
  const counts = { added, corrected: replaced, "already there": duplicates, removed, skipped: skipped.reduce((sum, { count }) => sum + count, 0) };
  const told = Object.entries(counts).filter(([what, count]) => count || (what === "added" && !games)).map(([what, count]) => `${count} ${what}`);
  const opinions = Object.entries(guesses).map(([opinion, count]) => `${count} ${opinion}`).join(", ");
  const listed = (title, examples) => html("details", {}, html("summary", {}, title), examples.map((text) => html("p", { class: "soft" }, text)));
  return [
    html("p", { role: "status" }, [...told, ...(games ? [`${plural(games, "game")} offered to My games`] : [])].join(", "), "."),
    books.length > 0 && html("p", { class: "soft" }, `In ${books.slice(0, 8).join("; ")}${books.length > 8 ? ` and ${books.length - 8} more` : ""}.`),
    games > 0 && !gamesOnly && html("p", {}, html("a", { href: "/games" }, "Say which name is yours")),
    skipped.map(({ cause, count, examples }) => listed(`${count} skipped: ${cause}`, examples)),
    warnings.map(({ cause, count, examples }) => listed(`${plural(count, "warning")}: ${cause}`, examples)),
    opinions && html("p", { class: "soft" }, `A guess never costs rating. The reader's check of them: ${opinions}.`),
  ];
}

function entry(upload, forget) {
  const { label, state, done, total, summary, error } = upload;
  const body = {
    reading: () => [html("progress"), html("p", { role: "status" }, "Reading the files…")],
    embedding: () => [html("progress", { value: done, max: total }), html("p", { role: "status" }, `${done} of ${plural(total, "problem")}…`)],
    done: () => outcome(summary, upload.games_only),
    failed: () => html("p", { role: "status", class: "status bad" }, `Nothing was added. ${error}`),
  };
  return html("li", {},
    html("div", { class: "row" }, html("h2", {}, label), button(isUnfinished(upload) ? "Cancel" : "Dismiss", forget)), body[state]());
}

/** `changed` is called when an upload begins or is dropped. `refresh` says whether any goes on. */
export function uploadsPanel(changed, gamesOnly = false) {
  const element = html("ul", { class: "panels", id: "uploads" });
  const forget = ({ id }) => () => api(`uploads/${id}`, "DELETE").then(changed);
  return {
    element,
    async refresh() {
      const uploads = (await api("uploads")).filter((upload) => upload.games_only === gamesOnly);
      redraw(element, uploads, () => uploads.map((upload) => entry(upload, forget(upload))));
      return uploads.some(isUnfinished);
    },
    /** Buttons for files and for a folder. `options` gives the upload's, or null to call it off. */
    pickers(labels, options = () => ({})) {
      const chosen = async (files) => {
        const given = options(), sending = html("li", { role: "status" }, "Sending…");
        if (!given) return;
        element.prepend(sending);
        element.scrollIntoView({ block: "nearest" });
        await send(files, { ...given, games_only: gamesOnly }).finally(() => sending.remove());
        await changed();
      };
      return [
        filePicker(labels[0], { multiple: true, accept: ".sgf,.gib,.ngf,.zip,.tar,.tgz,.gz,.bz2,.xz" }, chosen),
        filePicker(labels[1], { webkitdirectory: true }, chosen),
      ];
    },
  };
}
