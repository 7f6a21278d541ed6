// The books on offer: adding your own, and putting them right.

import { api, poll, query, remembered } from "./api.js";
import { button, html, plural, redraw } from "./dom.js";
import { uploadsPanel } from "./uploads.js";

export async function booksPage(me, signal) {
  const list = html("ul", { class: "books" }), note = html("p", { role: "status" }, remembered().note);
  const uploads = uploadsPanel(() => update());
  const oneBook = html("input", { maxlength: 120, size: 14 });

  function changes({ title, problems }) {
    const done = (text) => ((note.textContent = text), update());
    const rename = () => {
      const given = prompt(`A new name for ${title}`, title);
      return given !== null && api("books", "PATCH", { book: title, title: given }).then(() => done(`Renamed ${title}.`));
    };
    const remove = () => confirm(`Remove ${title}, with its ${plural(problems, "problem")}? Your history and votes are kept.`)
      && api(`books?${query({ book: title })}`, "DELETE").then(() => done(`Removed ${title}.`));
    const replacing = () => (confirm(`Replace all that is in ${title}? Your history and votes are kept.`) ? { book: title, replace: true } : null);
    return html("div", { class: "row small" },
      button("Rename", rename), uploads.pickers(["Replace by files", "Replace by a folder"], replacing), button("Remove", remove));
  }

  const entry = (book) =>
    html("li", {},
      html("a", { href: `/?${query({ book: book.title })}` }, book.title), ` · ${book.tried} of ${book.problems} tried`,
      html("div", { class: "soft" }, book.terms), book.may_change && changes(book));

  const update = await poll(async () => {
    const isBusy = await uploads.refresh(), books = await api("books");
    redraw(list, books, () => books.map(entry));
    return isBusy;
  }, signal);

  return html("section", {},
    html("div", { class: "row small" }, html("h1", {}, "Books"),
      uploads.pickers(["Add SGF or zip files", "Add a folder"], () => ({ book: oneBook.value.trim() || null }))),
    html("label", { class: "row soft" }, "Each folder or zip is a book. To make them one, name it first:", oneBook),
    note, uploads.element, list);
}
