// The map of weak spots, the rating's history and the misses.

import { api, navigate, query, remembered } from "/shared/api.js";
import { button, filePicker, html, plural, svg } from "/shared/dom.js";
import { thumbnail } from "./board.js";
import { card } from "./cards.js";

const MAP_HELP =
  "Like problems lie together. Red is where you miss more than your rating " +
  "predicts, and blue is where you miss less. Regions are numbered from the weakest; " +
  "click one to drill it.";

/** @param {number} rank */
const gradeOf = (rank) => (rank < 30 ? `${30 - rank}k` : `${rank - 29}d`);

/** @param {number} weakness */
function tint(weakness) {
  const strength = Math.min(100, Math.round(Math.abs(weakness) * 160));
  return `color-mix(in oklab, ${weakness < 0 ? "#e8431f" : "#1f7fe8"} ${strength}%, #a9a9a4)`;
}

/** @param {Region} region */
const tally = ({ missed, tried }) => `${missed} of ${tried} missed`;
/** @param {Region} region */
const drill = ({ region }) => `/?region=${region}`;

/** @param {Progress} progress */
function map({ dots, regions }) {
  /**
   * @param {number} x
   * @param {number} y
   */
  const place = (x, y) => ({ cx: 4 + 92 * x, cy: 4 + 67 * y });
  const r = dots.length > 600 ? 0.7 : 1;
  return svg(
    "svg",
    { viewBox: "0 0 100 75", class: "map", "aria-label": "The map of problems" },
    regions.map((region, order) => {
      const { cx, cy } = place(region.x, region.y);
      return svg(
        "a",
        { href: drill(region), "aria-label": `Drill ${region.label}` },
        svg("title", {}, `${region.label}: ${tally(region)}`),
        svg("circle", { cx, cy, r: 5, class: "patch" }),
        dots
          .filter((dot) => dot[2] === region.region)
          .map(([x, y, , weakness]) => svg("circle", { ...place(x, y), r, fill: tint(weakness) })),
        svg("text", { x: cx, y: cy }, String(order + 1)),
      );
    }),
  );
}

/** @param {Progress["ratings"]} ratings */
function chart(ratings) {
  if (!ratings.length) {
    return html("p", { class: "soft" }, "Solve a few problems, and your rating will show here.");
  }
  const values = ratings.map(([, rating]) => rating);
  const low = Math.floor(Math.min(...values)) - 1;
  const high = Math.ceil(Math.max(...values)) + 1;
  /** @param {number} index */
  const x = (index) => 40 + (350 * (index + 0.5)) / ratings.length;
  /** @param {number} value */
  const y = (value) => 140 - (130 * (value - low)) / (high - low);
  const gap = Math.ceil((high - low) / 5);
  const levels = [0, 1, 2, 3, 4, 5].map((n) => low + n * gap).filter((v) => v <= high);
  /** @param {number} index */
  const day = (index) => new Date(ratings.at(index)[0] * 1000).toLocaleDateString();
  const label = `Your rating over ${ratings.length} first tries`;
  return svg(
    "svg",
    { viewBox: "0 0 400 162", class: "chart", role: "img", "aria-label": label },
    levels.map((v) => [
      svg("path", { d: `M36 ${y(v)}H392`, class: "level" }),
      svg("text", { x: 6, y: y(v) + 4 }, gradeOf(v)),
    ]),
    svg("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") }),
    ratings.map(
      ([, value, solved], index) =>
        !solved && svg("circle", { cx: x(index), cy: y(value), r: 2.5 }),
    ),
    svg("text", { x: 36, y: 156 }, day(0)),
    svg("text", { x: 392, y: 156, "text-anchor": "end" }, day(-1)),
  );
}

/** @param {Miss} miss */
function dueText({ due }) {
  const minutes = (due - Date.now() / 1000) / 60;
  /**
   * @param {number} amount
   * @param {Intl.RelativeTimeFormatUnit} unit
   */
  const back = (amount, unit) =>
    `back ${new Intl.RelativeTimeFormat("en").format(Math.ceil(amount), unit)}`;
  if (minutes <= 0) return "due now";
  if (minutes < 90) return back(minutes, "minute");
  return minutes < 2160 ? back(minutes / 60, "hour") : back(minutes / 1440, "day");
}

/** @param {number} count */
const unavailableNote = (count) =>
  html(
    "p",
    { class: "soft", id: "unavailable" },
    `Reviews are on hold for ${plural(count, "missed problem")} that no book holds now. `,
    "A review goes on if its problem is added again.",
  );

export async function progressPage() {
  /** @type {Progress} */
  const progress = await api(`progress?${query({ misses: remembered().misses })}`);
  const solved = progress.ratings.filter((each) => each[2]).length;
  const weakest = progress.regions
    .slice(0, 3)
    .filter((region) => region.missed && region.weakness < -0.02);
  /** @param {File[]} files */
  const restore = async ([file]) => {
    const added = await api("history", "POST", file);
    const note = `Added ${plural(added.attempts, "attempt")} and ${plural(added.votes, "vote")}.`;
    navigate("/progress", { note }, true);
  };
  return html(
    "div",
    {},
    html(
      "div",
      { class: "columns" },
      html(
        "section",
        {},
        html("h1", {}, "Your weak spots"),
        html("p", { class: "soft" }, MAP_HELP),
        map(progress),
      ),
      html(
        "section",
        {},
        html("h2", {}, `Rating: ${progress.grade}`),
        html(
          "p",
          { class: "soft" },
          `${solved} of ${progress.ratings.length} solved at the first try; `,
          `${progress.due} due for review.`,
        ),
        progress.unavailable > 0 && unavailableNote(progress.unavailable),
        chart(progress.ratings),
        weakest.length > 0 && html("h2", {}, "Drill"),
        html(
          "ul",
          { class: "cards" },
          weakest.map((region, order) =>
            html(
              "li",
              {},
              html(
                "a",
                { href: drill(region) },
                thumbnail(region.example),
                `${order + 1}. ${region.label}`,
              ),
              html("span", { class: "soft" }, tally(region)),
            ),
          ),
        ),
        html(
          "div",
          { class: "row" },
          html("a", { href: "/api/history", class: "button", download: true }, "Export history"),
          filePicker("Import history", { accept: ".json" }, restore),
          button("Change starting rank", () => navigate("/progress", { askRank: true })),
        ),
        html("p", { role: "status" }, remembered().note),
      ),
    ),
    progress.missed > 0 &&
      html(
        "div",
        { class: "row" },
        html("h2", {}, "Misses"),
        progress.missed > progress.misses.length && [
          html(
            "span",
            { class: "soft" },
            `The latest ${progress.misses.length} of ${progress.missed}.`,
          ),
          button("Show all", () => navigate("/progress", { misses: progress.missed }, true)),
        ],
      ),
    html(
      "ul",
      { class: "cards", id: "misses" },
      progress.misses.map((miss) => card(miss, html("span", { class: "soft" }, dueText(miss)))),
    ),
  );
}
