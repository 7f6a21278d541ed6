// The board, as SVG in which one unit is one line.

import { html, svg } from "./dom.js";
import { COLUMNS, colourName, coordinate, pointAt, setUp, xy } from "./rules.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const circle = (point, r, name, nudge = 0) =>
  svg("circle", { cx: xy(point)[0] + nudge, cy: xy(point)[1] + nudge, r, class: name, "data-point": point });

/** [[left, right], [top, bottom]] round some points, taken on to an edge that is close. */
export function cropTo(points, size) {
  return [0, 1].map((axis) => {
    const at = points.map((point) => xy(point)[axis]);
    const first = Math.min(size, ...at) - 1, last = Math.max(-1, ...at) + 1;
    return at.length ? [first <= 2 ? 0 : first, last >= size - 3 ? size - 1 : last] : [0, size - 1];
  });
}

function background(size, [[left, right], [top, bottom]], coordinates) {
  const reach = (at, way) => (at === (way < 0 ? 0 : size - 1) ? at : at + way * 0.45);
  const line = (at, d) => svg("path", { d, class: at % (size - 1) ? "grid" : "grid edge" });
  const stars = size === 19 ? [3, 9, 15] : size > 10 ? [3, size - 4] : size > 7 ? [2, size - 3] : [];
  const [columns, rows] = [range(left, right), range(top, bottom)];
  return [
    columns.map((x) => line(x, `M${x} ${reach(top, -1)}V${reach(bottom, 1)}`)),
    rows.map((y) => line(y, `M${reach(left, -1)} ${y}H${reach(right, 1)}`)),
    columns.filter((x) => stars.includes(x)).flatMap((cx) =>
      rows.filter((y) => stars.includes(y)).map((cy) => svg("circle", { cx, cy, r: 0.09, class: "star" }))),
    coordinates && columns.map((x) => svg("text", { x, y: top - 0.78 }, COLUMNS[x])),
    coordinates && rows.map((y) => svg("text", { x: left - 0.8, y }, String(size - y))),
  ];
}

function frame(size, crop, coordinates, attributes) {
  const [[left, right], [top, bottom]] = crop, pad = coordinates ? 1.15 : 0.6;
  const viewBox = [left - pad, top - pad, right - left + pad + 0.7, bottom - top + pad + 0.7].join(" ");
  return svg("svg", { viewBox, class: "goban", ...attributes }, background(size, crop, coordinates));
}

const stonesOf = ({ stones }) => [...stones].flatMap(([point, colour]) =>
  [circle(point, 0.47, "shadow", 0.04), circle(point, 0.475, `stone ${colour}`)]);

export function thumbnail(problem) {
  const position = setUp(problem), crop = cropTo([...position.stones.keys()], problem.size);
  const board = frame(problem.size, crop, false, { "aria-hidden": "true" });
  board.append(...stonesOf(position));
  return board;
}

/** A board that takes a click, a tap, or the arrow keys and Enter. */
export function liveBoard(size, crop, onPoint) {
  const layer = svg("g"), cursorLayer = svg("g"), spoken = html("span", { class: "definitions", "aria-live": "polite" });
  let cursor = crop.map(([first, last]) => (first + last) >> 1), shown;
  const within = (place) => place.every((at, axis) => at >= crop[axis][0] && at <= crop[axis][1]);
  const moveCursor = (place) => {
    if (within(place)) cursor = place;
    cursorLayer.replaceChildren(circle(pointAt(...cursor), 0.45, `cursor ${shown.toPlay}`));
    return within(place);
  };
  const under = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
    return [Math.round(x), Math.round(y)];
  };
  const board = frame(size, crop, true, {
    class: "goban live",
    tabindex: 0,
    role: "application",
    "aria-label": "The board. Arrow keys move, and Enter plays.",
    onpointermove: (event) => moveCursor(under(event)),
    onclick: (event) => moveCursor(under(event)) && onPoint(pointAt(...cursor)),
    onkeydown: (event) => {
      if (event.altKey || event.metaKey) return;
      if (ARROWS[event.key]) {
        moveCursor(cursor.map((at, axis) => at + ARROWS[event.key][axis]));
        const point = pointAt(...cursor), stone = shown.position.stones.get(point);
        spoken.textContent = `${coordinate(point, size)}, ${stone ? colourName(stone) : "empty"}`;
      } else if (event.key === "Enter" || event.key === " ") onPoint(pointAt(...cursor));
      else return;
      event.preventDefault();
    },
  });
  board.append(cursorLayer, layer);
  board.style.setProperty("--aspect", board.viewBox.baseVal.width / board.viewBox.baseVal.height);
  return {
    element: html("div", {}, board, spoken),
    show(state) {
      const { position, last, hints = [] } = (shown = state), colour = position.stones.get(last);
      layer.replaceChildren(
        ...stonesOf(position),
        ...(colour ? [circle(last, 0.24, `last on-${colour}`)] : []),
        ...hints.map((point) => circle(point, 0.22, "hint")),
      );
      moveCursor(cursor);
    },
  };
}
