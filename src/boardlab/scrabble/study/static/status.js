// A line that says how a request is getting on, beside the control that made it.

import { html } from "/shared/dom.js";

const SLOW_MS = 6000;
const SLOW = "The engine is still working. Its very first start on a computer takes a minute.";

export class Status {
  element = html("p", { class: "status", role: "status" });
  #asked = 0;

  /**
   * Says something, and forgets any request that is under way.
   * @param {string} text
   * @param {"" | "good" | "bad" | "busy" | "hint"} tone
   */
  say(text, tone = "") {
    this.#asked += 1;
    this.element.textContent = text;
    this.element.className = `status ${tone}`;
  }

  /**
   * Shows `waiting` until the request answers, and then its error if it has one. The result is
   * undefined if it failed, or if something else has been said meanwhile.
   * @template T
   * @param {string} waiting
   * @param {Promise<T>} request
   * @returns {Promise<T | undefined>}
   */
  async follow(waiting, request) {
    this.say(waiting, "busy");
    const asked = this.#asked;
    const isCurrent = () => asked === this.#asked;
    setTimeout(() => isCurrent() && this.element.setAttribute("data-slow", SLOW), SLOW_MS);
    this.element.removeAttribute("data-slow");
    try {
      const answer = await request;
      if (!isCurrent()) return undefined;
      this.say("");
      return answer;
    } catch (error) {
      if (isCurrent()) this.say(error.message, "bad");
    }
  }
}
