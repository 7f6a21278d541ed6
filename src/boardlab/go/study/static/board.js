// Draws a board, as SVG in which one unit is one line.

import { svg } from "/shared/dom.js";
import { COLUMNS, setUp, xy } from "./rules.js";

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
/**
 * @param {Point} point
 * @param {number} r
 * @param {string} name
 * @param {number} nudge
 */
export const circle = (point, r, name, nudge = 0) =>
  svg("circle", {
    cx: xy(point)[0] + nudge,
    cy: xy(point)[1] + nudge,
    r,
    class: name,
    "data-point": point,
  });

/** @param {number} size */
function starLines(size) {
  if (size === 19) return [3, 9, 15];
  if (size > 10) return [3, size - 4];
  return size > 7 ? [2, size - 3] : [];
}

/**
 * [[left, right], [top, bottom]] round some points, taken on to an edge that is close.
 * @param {Point[]} points
 * @param {number} size
 */
export function cropTo(points, size) {
  const close = size > 13 ? 2 : 1; // On a small board, two lines would reach the far edges too.
  return [0, 1].map((axis) => {
    const at = points.map((point) => xy(point)[axis]);
    const first = Math.min(size, ...at) - 1;
    const last = Math.max(-1, ...at) + 1;
    if (!at.length) return [0, size - 1];
    return [first <= close ? 0 : first, last >= size - 1 - close ? size - 1 : last];
  });
}

/**
 * @param {number} size
 * @param {Crop} crop
 * @param {boolean} coordinates
 */
export function background(size, [[left, right], [top, bottom]], coordinates) {
  /**
   * @param {number} at
   * @param {number} way
   */
  const reach = (at, way) => (at === (way < 0 ? 0 : size - 1) ? at : at + way * 0.45);
  /**
   * @param {number} at
   * @param {string} d
   */
  const line = (at, d) => svg("path", { d, class: at % (size - 1) ? "grid" : "grid edge" });
  const stars = starLines(size);
  const [columns, rows] = [range(left, right), range(top, bottom)];
  return [
    columns.map((x) => line(x, `M${x} ${reach(top, -1)}V${reach(bottom, 1)}`)),
    rows.map((y) => line(y, `M${reach(left, -1)} ${y}H${reach(right, 1)}`)),
    columns
      .filter((x) => stars.includes(x))
      .flatMap((cx) =>
        rows
          .filter((y) => stars.includes(y))
          .map((cy) => svg("circle", { cx, cy, r: 0.09, class: "star" })),
      ),
    coordinates && columns.map((x) => svg("text", { x, y: top - 0.78 }, COLUMNS[x])),
    coordinates && rows.map((y) => svg("text", { x: left - 0.8, y }, String(size - y))),
  ];
}

/**
 * @param {Crop} crop
 * @param {boolean} coordinates
 */
export function viewBox([[left, right], [top, bottom]], coordinates) {
  const pad = coordinates ? 1.15 : 0.6;
  return [left - pad, top - pad, right - left + pad + 0.7, bottom - top + pad + 0.7];
}

/** @param {Position} position */
export const stonesOf = ({ stones }) =>
  [...stones].flatMap(([point, colour]) => [
    circle(point, 0.47, "shadow", 0.04),
    circle(point, 0.475, `stone ${colour}`),
  ]);

/**
 * The triangle that marks a stone at stake, as problem books do.
 * @param {Point} point
 * @param {Colour} colour
 */
export function triangle(point, colour) {
  const [x, y] = xy(point);
  const d = `M${x} ${y - 0.29}l0.25 0.44h-0.5z`;
  return svg("path", { d, class: `marked on-${colour}`, "data-point": point });
}

/**
 * A move of a line that has not been played, as problem books show it.
 * @param {Point} point
 * @param {Colour} colour
 * @param {string} label
 */
export function numberedStone(point, colour, label) {
  const [x, y] = xy(point);
  const attributes = { class: `numbered ${colour}`, "data-point": point };
  return svg(
    "g",
    attributes,
    svg("circle", { cx: x, cy: y, r: 0.44 }),
    svg("text", { x, y }, label),
  );
}

/** @param {Card} problem */
export function thumbnail(problem) {
  const position = setUp(problem);
  const crop = cropTo([...position.stones.keys()], problem.size);
  const box = viewBox(crop, false).join(" ");
  const attributes = { viewBox: box, class: "goban", "aria-hidden": "true" };
  const marked = problem.marked?.match(/../g) ?? [];
  const marks = marked.map((point) => triangle(point, position.stones.get(point)));
  return svg("svg", attributes, background(problem.size, crop, false), stonesOf(position), marks);
}
