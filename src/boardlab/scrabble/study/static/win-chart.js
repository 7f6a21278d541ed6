// One player's chance of winning through a game. A click on it goes to that turn.

import { html, svg } from "/shared/dom.js";
import { nameOf, percent } from "./wording.js";

const WIDTH = 400;
const HEIGHT = 48;
const LEAST_WIN = 0.01;
const LEAST_POINTS = 10;

/**
 * This is the review's own rule for a real mistake.
 * @param {Scrabble.Verdict | undefined} verdict
 */
export const isMistake = (verdict) =>
  verdict?.method !== "static" &&
  (verdict?.win_lost >= LEAST_WIN || verdict?.spread_lost >= LEAST_POINTS);

/**
 * The player's chance before each event and at the end. Where it is unknown, the last one holds.
 * @param {Scrabble.WholeGame} game
 * @param {string} player
 */
function chancesOf(game, player) {
  let chance = 0.5;
  const chances = game.review.verdicts.map(({ win_chance }, at) => {
    const isOwn = game.events[at].nickname === player;
    if (win_chance !== null) chance = isOwn ? win_chance : 1 - win_chance;
    return chance;
  });
  const lead = (game.first_score - game.second_score) * (player === game.first ? 1 : -1);
  return [...chances, game.is_finished ? (Math.sign(lead) + 1) / 2 : chance];
}

/**
 * @param {Scrabble.WholeGame} game
 * @param {number} step
 * @param {(step: number) => unknown} goTo
 */
export function winChart(game, step, goTo) {
  const player = game.player ?? game.first;
  const chances = chancesOf(game, player);
  const gap = WIDTH / (chances.length - 1);
  const places = chances.map((chance, at) => ({ cx: at * gap, cy: HEIGHT * (1 - chance) }));
  const line = places.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
  const middle = HEIGHT / 2;
  const mistakes = game.events.map(({ nickname }, at) => {
    const attributes = { ...places[at], r: 3, class: nickname === player && "own" };
    return isMistake(game.review.verdicts[at]) && svg("circle", attributes);
  });
  const strips = places.map(({ cx }, at) =>
    svg("rect", { x: cx - gap / 2, width: gap, height: HEIGHT, onclick: () => goTo(at) }),
  );
  const whose = game.player === null ? `${nameOf(player)}'s` : "Your";
  return html(
    "section",
    { class: "panel wins" },
    html("h2", {}, `${whose} chance of winning: ${percent(chances[step])}`),
    svg(
      "svg",
      { viewBox: `-5 -5 ${WIDTH + 10} ${HEIGHT + 10}`, role: "img", "aria-label": "By turn" },
      svg("polygon", { points: `0,${middle} ${line} ${WIDTH},${middle}` }),
      svg("path", { class: "rule", d: `M0 0H${WIDTH}M0 ${middle}H${WIDTH}M0 ${HEIGHT}H${WIDTH}` }),
      svg("path", { class: "now", d: `M${places[step].cx} 0V${HEIGHT}` }),
      svg("polyline", { points: line }),
      mistakes,
      strips,
    ),
  );
}
