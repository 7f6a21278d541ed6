// What the player's mistakes cost, by kind and over time.

import { api } from "/shared/api.js";
import { html, plural, svg } from "/shared/dom.js";
import { drillTabs } from "./drills.js";
import { exportLink } from "./settings.js";
import { dateOf, percent } from "./wording.js";

const WIDTH = 300;
const HEIGHT = 80;

/** @type {Record<string, [title: string, meaning: string]>} */
const KINDS = {
  all: ["All mistakes", ""],
  "missed bingo": ["Missed bingos", "The best move used all seven tiles."],
  score: ["Score", "The best move scored more."],
  leave: ["Leave", "The best move kept better tiles, or a better board."],
  exchange: ["Exchanges", "An exchange was due, or was not, or kept the wrong tiles."],
  phony: ["Phonies", "The play was challenged off."],
  endgame: ["Endgames", "The bag was empty."],
};
const TRENDS = {
  falling: ["Improving", "good"],
  rising: ["Getting worse", "bad"],
  unclear: ["No clear trend", "soft"],
  "too few days": ["Too few days to tell a trend", "soft"],
};

/** @param {Scrabble.Rate} rate */
const interval = ({ low, high }) =>
  low === null ? "" : ` (${low.toFixed(1)} to ${high.toFixed(1)})`;

/**
 * Each period's mean, with its interval. One that runs far above the means is cut off.
 * @param {Scrabble.Rate[]} rates
 * @param {Scrabble.Period[]} periods
 */
function chart(rates, periods) {
  const highest = Math.max(...rates.map(({ mean, high }) => high ?? mean));
  const top = Math.ceil(Math.min(highest, 2.5 * Math.max(...rates.map(({ mean }) => mean)))) || 1;
  /** @param {number} value */
  const yOf = (value) => HEIGHT * (1 - Math.min(value, top) / top);
  const marks = rates.map((rate, at) => {
    const { first_day, last_day, games } = periods[at];
    const x = (WIDTH * (at + 0.5)) / rates.length;
    const when = `${dateOf(first_day)} to ${dateOf(last_day)}, ${plural(games, "game")}`;
    return svg(
      "g",
      {},
      svg("title", {}, `${when}: ${rate.mean.toFixed(1)}${interval(rate)}`),
      rate.low !== null &&
        svg("path", { class: "range", d: `M${x} ${yOf(rate.low)}V${yOf(rate.high)}` }),
      svg("circle", { cx: x, cy: yOf(rate.mean), r: 3.5 }),
    );
  });
  const end = { "text-anchor": "end" };
  return svg(
    "svg",
    { viewBox: `-22 -8 ${WIDTH + 24} ${HEIGHT + 26}`, role: "img", "aria-label": "By period" },
    svg("path", { class: "rule", d: `M0 0H${WIDTH}M0 ${HEIGHT}H${WIDTH}` }),
    svg("text", { x: -5, y: 4, ...end }, String(top)),
    svg("text", { x: -5, y: HEIGHT + 4, ...end }, "0"),
    svg("text", { y: HEIGHT + 15 }, dateOf(periods[0].first_day)),
    svg("text", { x: WIDTH, y: HEIGHT + 15, ...end }, dateOf(periods.at(-1).last_day)),
    marks,
  );
}

/**
 * @param {Scrabble.KindProgress} progress
 * @param {Scrabble.Period[]} periods
 */
function card({ kind, overall, by_period, trend }, periods) {
  const [title, meaning] = KINDS[kind];
  const [claim, tone] = TRENDS[trend];
  return html(
    "section",
    { class: "panel loss", "aria-label": title },
    html("h2", {}, title),
    html("p", {}, html("b", {}, overall.mean.toFixed(1)), ` points a turn${interval(overall)}`),
    periods.length > 1 && chart(by_period, periods),
    html("p", { class: tone }, claim),
    meaning && html("p", { class: "soft" }, meaning),
  );
}

/** @param {Scrabble.Progress} progress */
function summary({ games, undated, answered, right }) {
  if (!games) return "Your progress shows here once a game with one of your names is reviewed.";
  return [
    `These are the points that you lost in ${plural(games, "reviewed game")}. `,
    games < 5 ? "Intervals need five games. " : "The ranges are 95% intervals. ",
    undated > 0 && `A game with no date counts on the day it was added (${undated} of them). `,
    answered > 0 && `You got ${percent(right / answered)} of ${plural(answered, "drill")} right.`,
  ];
}

export async function progressPage() {
  const progress = await api("scrabble/progress");
  /** @type {Scrabble.Progress} */
  const { kinds, periods } = progress;
  const cards = kinds.map((each) => card(each, periods));
  return html(
    "div",
    { class: "side sheet" },
    drillTabs("progress", progress.counts),
    html("p", {}, summary(progress)),
    html("div", { class: "losses" }, cards),
    html("div", { class: "row small" }, exportLink()),
  );
}
