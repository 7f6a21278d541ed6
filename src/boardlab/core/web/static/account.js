// A club's accounts: logging in and out, and changing the password.

import { api } from "./api.js";
import { html } from "./dom.js";

/** Tabs share a login, so each tells the others when it changes. */
export const otherTabs = new BroadcastChannel("account");

/**
 * @param {string} label
 * @param {Record<string, any>} attributes
 */
const field = (label, attributes) =>
  html("label", {}, label, html("input", { required: true, ...attributes }));
/**
 * @param {string} label
 * @param {string} name
 * @param {string} autocomplete
 */
const password = (label, name, autocomplete) =>
  field(label, { name, autocomplete, type: "password", minlength: 8, maxlength: 200 });

/**
 * @param {(values: object, event: SubmitEvent) => unknown} send
 * @param {...import("./dom.js").Leaf} children
 */
function form(send, ...children) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return send(Object.fromEntries(new FormData(event.target)), event);
  };
  return html("form", { class: "narrow", onsubmit }, children);
}

/**
 * @param {boolean} hasExpired
 * @param {() => void} then
 */
export function loginPage(hasExpired, then) {
  /**
   * @param {object} values
   * @param {SubmitEvent & { submitter: HTMLButtonElement }} event
   */
  const enter = async (values, { submitter }) => {
    await api(`account/${submitter?.value ?? "login"}`, "POST", values);
    otherTabs.postMessage("changed");
    then();
  };
  const join = html("button", { value: "register" }, "Create an account");
  // In the join code's field, Enter would press the form's first button, which logs in.
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    join.click();
  };
  const verbatim = { autocapitalize: "none", spellcheck: "false" };
  return form(
    enter,
    html("h1", { id: "login" }, document.title),
    hasExpired &&
      html("p", { role: "status" }, "You have been logged out. Log in to go on where you were."),
    field("Name", { name: "name", maxlength: 40, autocomplete: "username", ...verbatim }),
    password("Password (8 characters or more)", "password", "current-password"),
    html("div", { class: "row" }, html("button", { value: "login", class: "primary" }, "Log in")),
    html("p", { class: "soft" }, "If you forget your password, the organiser can reset it."),
    field("New here? Add the join code from your organiser", {
      name: "join_code",
      required: false,
      autocomplete: "off",
      onkeydown,
      ...verbatim,
    }),
    html("div", { class: "row" }, join),
  );
}

export async function logOut() {
  await api("session", "DELETE");
  otherTabs.postMessage("changed");
}

/** @param {{ name?: string }} me */
export function accountPage(me) {
  if (!me.name) return html("p", { class: "narrow" }, "This server has no accounts.");
  const status = html("p", { role: "status" });
  /**
   * @param {object} values
   * @param {SubmitEvent & { target: HTMLFormElement }} event
   */
  const change = async (values, { target }) => {
    await api("password", "PUT", values);
    target.reset();
    status.textContent = "Your password is changed, and your other devices are logged out.";
  };
  return form(
    change,
    html("h1", {}, `Logged in as ${me.name}`),
    password("Current password", "current_password", "current-password"),
    password("New password (8 characters or more)", "new_password", "new-password"),
    html("div", { class: "row" }, html("button", { class: "primary" }, "Change password")),
    status,
  );
}
