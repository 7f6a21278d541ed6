// What both kinds of drill share: sending an answer, saying how it was graded, and moving on.

import { api } from "/shared/api.js";
import { button, html } from "/shared/dom.js";
import { newScreen, onKey } from "/shared/input.js";
import { Status } from "./status.js";
import { dateOf, timeUntil, titleOf } from "./wording.js";

export class Answering {
  status = new Status();
  controls = html("div", { class: "row small" });
  isOver = false;
  /**
   * The drill sets this. It is called with the solution once an answer has counted.
   * @type {(solution: any, isRight: boolean) => unknown}
   */
  onSolution;
  #token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #isSending = false;
  #next;

  /**
   * @param {Scrabble.DrillQuestion} question
   * @param {AbortSignal} signal
   * @param {(isSkip: boolean) => unknown} next
   */
  constructor(question, signal, next) {
    this.question = question;
    this.#next = next;
    this.controls.append(
      button("Show the answer", () => this.send(null)),
      button("Skip", () => next(true)),
    );
    onKey((key, target) => {
      const isNext = this.isOver && key === "Enter" && !target.matches("button, a");
      if (isNext) next(false);
      return isNext;
    }, signal);
  }

  /**
   * Says where the drill came from.
   * @param {number} [turn]
   */
  source(turn) {
    const { game } = this.question;
    const href = `/scrabble/games/${game.id}${turn ? `?turn=${turn}` : ""}`;
    const date = game.is_dated ? `, ${dateOf(game.day)}` : "";
    return html("p", { class: "soft" }, "From ", html("a", { href }, titleOf(game)), `${date}.`);
  }

  /**
   * The tiles stay as they were laid if the answer does not get through, so it can be sent again.
   * @param {string | null} answer Null gives up.
   */
  async send(answer) {
    if (this.isOver || this.#isSending) return;
    this.#isSending = true;
    const path = `scrabble/drills/${this.question.id}/answer`;
    const request = api(path, "POST", { token: this.#token, answer });
    const graded = await this.status.follow("Judging…", request);
    this.#isSending = false;
    if (!graded) return;
    const { is_right, remark, solution, due } = graded;
    if (is_right === null) return this.status.say(remark);
    this.isOver = true;
    const verdict = answer === null ? "" : is_right ? "Right." : "Not this time.";
    this.status.say(`${verdict} ${remark}`.trim(), is_right ? "good" : "bad");
    const next = button("Next", () => this.#next(false), { class: "primary" });
    const again = html("span", { class: "soft" }, `It comes back in ${timeUntil(due)}.`);
    this.controls.replaceChildren(next, again);
    this.onSolution(solution, is_right);
    next.focus({ preventScroll: true });
    newScreen();
  }
}
