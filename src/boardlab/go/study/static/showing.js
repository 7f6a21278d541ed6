// One showing of a problem: flipped and recoloured at random, with its tree as nested nodes.

import { other, pointAt, setUp, xy } from "./rules.js";

export function showing(problem) {
  const { size } = problem;
  const symmetry = problem.may_flip ? Math.floor(Math.random() * 8) : 0;
  const recolour = problem.may_recolour && Math.random() < 0.5 ? other : (colour) => colour;
  const flip = (place) => place.map((at, axis) => (symmetry & (1 << axis) ? size - 1 - at : at));
  const transpose = (place) => (symmetry & 4 ? place.reverse() : place);
  const turn = (point) => point && pointAt(...transpose(flip(xy(point))));
  const unturn = (point) => point && pointAt(...flip(transpose(xy(point))));
  const root = { children: [], right: true, comment: "" };
  const nodes = problem.tree.map(([, colour, point, right, comment]) =>
    ({ colour: recolour(colour), point: turn(point), right, comment, children: [] }));
  problem.tree.forEach(([parent], index) => (nodes[parent] ?? root).children.push(nodes[index]));
  const stones = new Map([...setUp(problem).stones].map(([point, colour]) => [turn(point), recolour(colour)]));
  const used = [...stones.keys(), ...nodes.map((node) => node.point).filter(Boolean)];
  return { root, used, turn, unturn, position: { size, stones, ko: null }, toPlay: recolour(problem.to_play) };
}
