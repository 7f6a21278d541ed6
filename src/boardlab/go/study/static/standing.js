// The user's rating, as the header shows it.

/** @param {{ grade?: string }} given */
export function showStanding({ grade }) {
  Object.assign(document.getElementById("standing"), { textContent: grade, title: "Your rating" });
}
