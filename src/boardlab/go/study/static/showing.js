// One showing of a problem: flipped and recoloured at random, with its tree as nested nodes.

import { other, pointAt, setUp, xy } from "./rules.js";

/**
 * The points that the board is cropped round: the stones, and any room that the answer needs.
 * That room is added on every side, so that the crop does not point to the answer.
 * @param {Point[]} stones
 * @param {Point[]} answer
 * @param {number} size
 */
function inView(stones, answer, size) {
  if (!stones.length) return [];
  const spans = [0, 1].map((axis) => {
    const lines = stones.map((point) => xy(point)[axis]);
    return [Math.min(...lines), Math.max(...lines)];
  });
  /** @param {Point} point */
  const beyond = (point) =>
    xy(point).map((at, axis) => Math.max(spans[axis][0] - at, at - spans[axis][1]));
  const room = Math.max(1, ...answer.flatMap(beyond)) - 1;
  const first = spans.map(([low]) => Math.max(0, low - room));
  const last = spans.map(([, high]) => Math.min(size - 1, high + room));
  return [pointAt(first), pointAt(last)];
}

/** @param {Problem} problem */
export function showing(problem) {
  const { size } = problem;
  const symmetry = problem.may_flip ? Math.floor(Math.random() * 8) : 0;
  /** @type {(colour: Colour) => Colour} */
  const recolour = problem.may_recolour && Math.random() < 0.5 ? other : (colour) => colour;
  /** @param {Place} place */
  const flip = (place) => place.map((at, axis) => (symmetry & (1 << axis) ? size - 1 - at : at));
  /** @param {Place} place */
  const transpose = (place) => (symmetry & 4 ? place.reverse() : place);
  /** @param {Point} point */
  const turn = (point) => point && pointAt(transpose(flip(xy(point))));
  /** @param {Point} point */
  const unturn = (point) => point && pointAt(flip(transpose(xy(point))));
  /** @type {TreeNode} */
  const root = { children: [], right: true, comment: "" };
  /** @type {TreeNode[]} */
  const nodes = problem.tree.map(([, colour, point, right, comment]) => ({
    colour: recolour(colour),
    point: turn(point),
    right,
    comment,
    children: /** @type {TreeNode[]} */ ([]),
  }));
  for (const [index, [parent]] of problem.tree.entries()) {
    (nodes[parent] ?? root).children.push(nodes[index]);
  }
  const stones = new Map(
    [...setUp(problem).stones].map(([point, colour]) => [turn(point), recolour(colour)]),
  );
  const answer = nodes.filter((node) => node.right && node.point).map((node) => node.point);
  return {
    root,
    turn,
    unturn,
    marked: (problem.marked.match(/../g) ?? []).map(turn),
    inView: inView([...stones.keys()], answer, size),
    position: /** @type {Position} */ ({ size, stones, ko: null }),
    toPlay: recolour(problem.to_play),
  };
}
