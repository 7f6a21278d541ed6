// The books on offer, and adding your own.

import { api, navigate, query } from "./api.js";
import { filePicker, html } from "./dom.js";

export async function booksPage() {
  const status = html("p", { role: "status" }, history.state?.note);

  async function upload(chosen) {
    const files = chosen.filter((file) => !file.webkitRelativePath || /\/[^./][^/]*\.sgf$/i.test(file.webkitRelativePath));
    let added = 0, duplicates = 0;
    const faults = [];
    for (const [index, file] of files.entries()) {
      status.textContent = `Reading ${index + 1} of ${files.length}…`;
      try {
        const result = await api(`import?${query({ name: file.webkitRelativePath || file.name })}`, "POST", file);
        added += result.added;
        duplicates += result.duplicates;
        faults.push(...result.unreadable);
      } catch (error) {
        faults.push(`${file.name}: ${error.message}`);
      }
    }
    const note = `${added} added, ${duplicates} duplicate, ${faults.length} unreadable.`;
    if (status.isConnected) navigate("/books", { note, faults: faults.slice(0, 50) }, true);
  }

  const entry = ({ title, terms, problems, tried }) =>
    html("li", {},
      html("a", { href: `/?${query({ book: title })}` }, title), ` · ${tried} of ${problems} tried`,
      html("div", { class: "soft" }, terms));
  return html("section", {},
    html("div", { class: "row" }, html("h1", {}, "Books"),
      filePicker("Add SGF or zip files", { multiple: true, accept: ".sgf,.zip,.tar,.tgz,.gz" }, upload),
      filePicker("Add a folder", { webkitdirectory: true }, upload)),
    status,
    history.state?.faults?.map((fault) => html("p", { class: "soft" }, fault)),
    html("ul", { class: "books" }, (await api("books")).map(entry)));
}
