// What comes before any page: logging in at a club, and a rough rank.

import { api, navigate } from "./api.js";
import { button, html } from "./dom.js";

const RANKS = { 5: "New to Go (25k)", 12: "Beginner (18k)", 18: "Improving (12k)", 23: "Club player (7k)", 28: "Strong (2k)", 32: "Dan player (3d)" };
const again = () => navigate(location.pathname + location.search, {}, true);

export function rankPage() {
  const choose = (rank) => api("me", "PUT", { rank }).then(again);
  return html("section", { class: "narrow" },
    html("h1", {}, "Roughly how strong are you?"),
    html("p", { class: "soft" }, "It is only a start: your rating follows your results."),
    html("div", { class: "row" }, Object.entries(RANKS).map(([rank, label]) => button(label, () => choose(+rank)))));
}

export function loginPage() {
  const onsubmit = async (event) => {
    event.preventDefault();
    await api(`account/${event.submitter.value}`, "POST", Object.fromEntries(new FormData(event.target)));
    again();
  };
  return html("form", { class: "narrow", onsubmit },
    html("h1", {}, "Go study"),
    html("label", {}, "Name", html("input", { name: "name", required: true, maxlength: 40, autocomplete: "username" })),
    html("label", {}, "Password (8 characters or more)",
      html("input", { name: "password", type: "password", required: true, minlength: 8, autocomplete: "current-password" })),
    html("div", { class: "row" },
      html("button", { value: "login", class: "primary" }, "Log in"), html("button", { value: "register" }, "Create an account")));
}
