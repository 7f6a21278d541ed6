// A board that takes a click, a tap, or the arrow keys and Enter.

import { html, svg } from "/shared/dom.js";
import { isTouch, onKey } from "/shared/input.js";
import { background, circle, cropTo, numberedStone, stonesOf, triangle, viewBox } from "./board.js";
import { colourName, coordinate, pointAt, xy } from "./rules.js";

/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Pixels between points. Under the first, a finger's tap zooms in to the second and does not play.
const NARROW = 28;
const ZOOMED = 42;
/** @type {Record<string, number>} */
const MARK_RADII = { "by-reader": 0.4, "at-stake": 0.13 };

/**
 * @param {Mark} mark
 * @param {Position} position
 */
function drawn([point, name, colour, label], position) {
  if (name === "marked") return triangle(point, position.stones.get(point));
  if (name === "numbered") return numberedStone(point, colour, label);
  return circle(point, MARK_RADII[name] ?? 0.22, name);
}

/**
 * It shows the part of the board round `points`, or all of it if there are none.
 * @param {number} size
 * @param {Point[]} points
 * @param {(point: Point) => unknown} onPoint
 * @param {AbortSignal} signal
 */
export function liveBoard(size, points, onPoint, signal) {
  const grid = svg("g");
  const layer = svg("g");
  const cursorLayer = svg("g");
  const spoken = html("span", { class: "definitions", "aria-live": "polite" });
  const tip = html("span", { class: "tip", hidden: true }, "Tap again to choose");
  /** @type {Crop} */
  let crop;
  /** @type {Place} */
  let cursor;
  /** @type {BoardView} */
  let shown;
  /** @param {Place} place */
  const within = (place) => place.every((at, axis) => at >= crop[axis][0] && at <= crop[axis][1]);
  /** @param {MouseEvent} mouseEvent */
  const under = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());

  /** @param {Place} place */
  function moveCursor(place) {
    if (within(place)) cursor = place;
    const point = pointAt(cursor);
    const isEmpty = !shown.position.stones.has(point);
    const box = { x: cursor[0] - 0.5, y: cursor[1] - 0.5, width: 1, height: 1, rx: 0.15 };
    const square = svg("rect", { ...box, class: "cursor", "data-point": point });
    const ghosts = isEmpty ? [circle(point, 0.45, `ghost ${shown.toPlay}`)] : [];
    cursorLayer.replaceChildren(...ghosts, square);
    return within(place);
  }

  /** The place under the finger stays under it, so a double tap plays there. */
  function zoom(factor = 1, { x, y } = { x: 0, y: 0 }) {
    const [left, top, width, height] = viewBox(crop, true);
    const corner = [x + (left - x) / factor, y + (top - y) / factor];
    board.setAttribute("viewBox", [...corner, width / factor, height / factor].join(" "));
    board.classList.toggle("zoomed", factor > 1);
    tip.hidden = factor === 1;
  }

  /** @param {Crop} next */
  function frame(next) {
    crop = next;
    grid.replaceChildren(svg("g", {}, background(size, crop, true)));
    const [, , width, height] = viewBox(crop, true);
    board.style.setProperty("--aspect", String(width / height));
    zoom();
  }

  /** @param {MouseEvent} event */
  function onclick(event) {
    const at = under(event);
    const spacing = board.getScreenCTM().a;
    if (!moveCursor([at.x, at.y].map(Math.round))) return zoom();
    if (isTouch() && spacing < NARROW) return zoom(ZOOMED / spacing, at);
    zoom();
    return onPoint(pointAt(cursor));
  }

  const board = svg(
    "svg",
    {
      class: "goban live",
      tabindex: 0,
      role: "application",
      "aria-label": "The board. Arrow keys move, and Enter plays.",
      /** @param {MouseEvent} event */
      onpointermove: (event) => moveCursor([under(event).x, under(event).y].map(Math.round)),
      onclick,
    },
    grid,
    layer,
    cursorLayer,
  );
  const focus = () => board.focus({ preventScroll: true });

  onKey((key, target) => {
    if (ARROWS[key] && !target.matches("select")) {
      focus();
      zoom();
      moveCursor(cursor.map((at, axis) => at + ARROWS[key][axis]));
      const point = pointAt(cursor);
      const stone = shown.position.stones.get(point);
      spoken.textContent = `${coordinate(point, size)}, ${stone ? colourName(stone) : "empty"}`;
    } else if ((key === "Enter" || key === " ") && target.matches("body, main, .goban")) {
      onPoint(pointAt(cursor));
    } else return false;
    return true;
  }, signal);
  addEventListener("click", (event) => event.composedPath().includes(board) || zoom(), { signal });
  frame(cropTo(points, size));
  cursor = crop.map(([first, last]) => (first + last) >> 1);

  return {
    element: html("div", { class: "board" }, board, tip, spoken),
    focus,
    /**
     * `marks` are [point, class] pairs. The board widens if a stone falls outside it.
     * @param {BoardView} state
     */
    show(state) {
      shown = state;
      const { position, last, marks = [] } = state;
      const colour = position.stones.get(last);
      const stones = [...position.stones.keys(), ...marks.map(([point]) => point)];
      if (!stones.map(xy).every(within)) {
        points = [...points, ...stones];
        frame(cropTo(points, size));
      }
      layer.replaceChildren(
        ...stonesOf(position),
        ...(colour ? [circle(last, 0.24, `last on-${colour}`)] : []),
        ...marks.map((mark) => drawn(mark, position)),
      );
      moveCursor(cursor);
    },
  };
}
