// The books on offer: adding your own, and putting them right.

import { api, poll, query, remembered } from "/shared/api.js";
import { button, html, plural, redraw } from "/shared/dom.js";
import { uploadsPanel } from "./uploads.js";

const MOST_NAMED = 10;

/**
 * A book may be partly the club's, and only the member's own part is removed.
 * @param {string} title
 * @param {OwnPart} ownPart
 */
function removalQuestion(title, { names, others }) {
  const own = plural(names.length, "problem");
  const question = others
    ? `Remove the ${own} that you added to ${title}? It keeps its ${others} shared.`
    : `Remove ${title}, with its ${own}?`;
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const named = names.slice(0, MOST_NAMED).join(", ") + more;
  return `${question}\n\n${named}\n\nYour history and votes are kept.`;
}

/**
 * @param {Member} _me
 * @param {AbortSignal} signal
 */
export async function booksPage(_me, signal) {
  const list = html("ul", { class: "books" });
  const note = html("p", { role: "status" }, remembered().note);
  const uploads = uploadsPanel(() => update());
  const oneBook = html("input", { maxlength: 120, size: 14 });
  /** @param {string} title */
  const ownPart = (title) => api(`books/own?${query({ book: title })}`);

  /** @param {string} text */
  function done(text) {
    note.textContent = text;
    return update();
  }

  /** @param {string} title */
  async function rename(title) {
    const { names, others } = await ownPart(title);
    const own = plural(names.length, "problem");
    const what = others ? `the ${own} that you added to ${title}` : title;
    const given = prompt(`A new name for ${what}`, title);
    if (given === null) return;
    await api("books", "PATCH", { book: title, title: given });
    await done(`Renamed ${what}.`);
  }

  /** @param {string} title */
  async function remove(title) {
    const part = await ownPart(title);
    if (!confirm(removalQuestion(title, part))) return;
    await api(`books?${query({ book: title })}`, "DELETE");
    const own = plural(part.names.length, "problem");
    await done(part.others ? `Removed your ${own} from ${title}.` : `Removed ${title}.`);
  }

  /** @param {string} title */
  const changes = (title) =>
    html(
      "div",
      { class: "row small" },
      button("Rename", () => rename(title)),
      uploads.pickers(["Replace by files", "Replace by a folder"], () => ({
        book: title,
        replace: true,
      })),
      button("Remove", () => remove(title)),
    );

  /** @param {Book} book */
  const entry = ({ title, tried, problems, terms, may_change }) =>
    html(
      "li",
      {},
      html("a", { href: `/?${query({ book: title })}` }, title),
      ` · ${tried} of ${problems} tried`,
      html("div", { class: "soft" }, terms),
      may_change && changes(title),
    );

  /** A name is for one upload. Left in the field, it would take in the next one too. */
  function takeName() {
    const book = oneBook.value.trim() || null;
    oneBook.value = "";
    return { book };
  }

  const update = await poll(async () => {
    const isBusy = await uploads.refresh();
    const books = await api("books");
    redraw(list, books, () => books.map(entry));
    return isBusy;
  }, signal);

  return html(
    "section",
    {},
    html(
      "div",
      { class: "row small" },
      html("h1", {}, "Books"),
      uploads.pickers(["Add SGF or zip files", "Add a folder"], takeName),
    ),
    html(
      "label",
      { class: "row soft" },
      "Each folder or zip is a book. To make them one, name it first:",
      oneBook,
    ),
    note,
    uploads.element,
    list,
  );
}
