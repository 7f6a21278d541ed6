// Adding games: files or a folder that are chosen or dropped, or a text that is pasted.

import { api, navigate, query } from "/shared/api.js";
import { button, filePicker, html, plural } from "/shared/dom.js";
import { Status } from "./status.js";

const USEFUL = /\.(gcg|txt|json|zip|tar|t?gz|t?bz2?|t?xz)$/i;
const POSITION = /^\s*((load\s+)?cgp\s+)?([^\s/#>]+\/){10}/i;

/** @typedef {[path: string, file: Blob]} Named */

/**
 * The files of something that was dropped. Of a folder, only those that may hold games are taken.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Named[]>}
 */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((yes, no) => file.file(yes, no))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((yes, no) => reader.readEntries(yes, no));
    if (!batch.length) return found;
    const wanted = batch.filter((each) => each.isDirectory || isUseful(each.name));
    found.push(...(await Promise.all(wanted.map(filesOf))).flat());
  }
}

/** @param {string} name */
const isUseful = (name) => USEFUL.test(name) && !name.startsWith(".");

/** @param {DataTransfer} dropped */
async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return named([...files]);
  return (await Promise.all(entries.map(filesOf))).flat();
}

/**
 * @param {File[]} files
 * @returns {Named[]}
 */
const named = (files) => files.map((file) => [file.webkitRelativePath || file.name, file]);

/** @param {Scrabble.Added} added */
function headline({ games, copies, skipped }) {
  const parts = [
    games.length > 0 && `${plural(games.length, "game")} added`,
    copies.length > 0 && `${copies.length} already there`,
    skipped > 0 && `${skipped} could not be read`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

/**
 * Files may be dropped anywhere on the page.
 * @param {() => unknown} changed
 * @param {AbortSignal} signal
 */
export function addingPanel(changed, signal) {
  const status = new Status();
  const faults = html("ul", { class: "faults soft" });

  /** @param {Named[]} files */
  async function send(files) {
    faults.replaceChildren();
    if (!files.length) return status.say("There are no GCG files in that.", "bad");
    const form = new FormData();
    for (const [path, file] of files) form.append("files", file, path);
    /** @type {Scrabble.Added} */
    const added = await status.follow("Reading…", api("scrabble/uploads", "POST", form));
    await changed();
    if (!added) return;
    status.say(headline(added), added.games.length ? "good" : added.skipped ? "bad" : "");
    faults.append(...added.faults.map((fault) => html("li", {}, fault)));
    return added;
  }

  const label = "A game's GCG text";
  const text = html("textarea", { "aria-label": label, placeholder: label, rows: 6 });
  async function sendText() {
    if (POSITION.test(text.value))
      return navigate(`/scrabble/analyse?${query({ cgp: text.value })}`);
    const added = await send([["Pasted", new Blob([text.value])]]);
    if (!added || added.skipped || signal.aborted) return;
    const numbers = [...added.games, ...added.copies];
    text.value = "";
    if (numbers.length === 1) navigate(`/scrabble/games/${numbers[0]}`);
  }
  const add = button("Add this game", sendText, { class: "primary" });
  const pasting = html("div", { hidden: true }, text, html("div", { class: "row small" }, add));
  function togglePasting() {
    pasting.hidden = !pasting.hidden;
    text.focus();
  }

  /** @param {File[]} files */
  const sendFolder = (files) => send(named(files.filter((file) => isUseful(file.name))));
  const panel = html(
    "section",
    { class: "panel adding", "aria-label": "Add games" },
    html("p", {}, "Drop GCG files, a zip or a folder here."),
    html(
      "div",
      { class: "row small" },
      filePicker("Choose files", { multiple: true }, (files) => send(named(files))),
      filePicker("Choose a folder", { webkitdirectory: true }, sendFolder),
      button("Paste a game", togglePasting),
      html("a", { class: "button", href: "/scrabble/enter" }, "Enter a scoresheet"),
    ),
    pasting,
    status.element,
    faults,
  );

  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    panel.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") droppedFiles(event.dataTransfer).then(send);
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag, { signal });
  return panel;
}
