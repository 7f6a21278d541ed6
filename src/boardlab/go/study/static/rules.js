// The rules of Go. A point is two letters, as in SGF; a position is { size, stones, ko }.

/** @param {Point} point */
export const xy = (point) => [point.charCodeAt(0) - 97, point.charCodeAt(1) - 97];
/** @param {Place} place */
export const pointAt = ([x, y]) => String.fromCharCode(97 + x, 97 + y);
/** @param {Colour} colour */
export const other = (colour) => (colour === "B" ? "W" : "B");
/** @param {Colour} colour */
export const colourName = (colour) => (colour === "B" ? "Black" : "White");
export const COLUMNS = "ABCDEFGHJKLMNOPQRST";
/**
 * @param {Point} point
 * @param {number} size
 */
export const coordinate = (point, size) => `${COLUMNS[xy(point)[0]]}${size - xy(point)[1]}`;

/**
 * @param {Setup} setup
 * @returns {Position}
 */
export function setUp({ size, black, white }) {
  /**
   * @param {string} run
   * @param {Colour} colour
   * @returns {[Point, Colour][]}
   */
  const of = (run, colour) => (run.match(/../g) ?? []).map((point) => [point, colour]);
  return { size, stones: new Map([...of(black, "B"), ...of(white, "W")]), ko: null };
}

/**
 * @param {Point} point
 * @param {number} size
 */
function neighbours(point, size) {
  const [x, y] = xy(point);
  return [
    [x - 1, y],
    [x + 1, y],
    [x, y - 1],
    [x, y + 1],
  ]
    .filter((place) => place.every((at) => at >= 0 && at < size))
    .map((place) => pointAt(place));
}

/**
 * @param {Map<Point, Colour>} stones
 * @param {Point} start
 * @param {number} size
 */
function chain(stones, start, size) {
  const members = new Set([start]);
  const liberties = new Set();
  for (const member of members) {
    for (const point of neighbours(member, size)) {
      if (!stones.has(point)) liberties.add(point);
      else if (stones.get(point) === stones.get(start)) members.add(point);
    }
  }
  return { members, liberties };
}

/**
 * The position after a move (a pass if `point` is empty), or { illegal: why }.
 * A recorded move may retake a ko at once, or be suicide.
 * @param {Position} position
 * @param {Colour} colour
 * @param {Point} point
 * @param {boolean} isRecorded
 * @returns {Position}
 */
export function play({ size, stones: before, ko }, colour, point, isRecorded = false) {
  if (!point) return { size, stones: before, ko: null };
  if (before.has(point)) return { illegal: "That point is taken." };
  if (ko === colour + point && !isRecorded) return { illegal: "A ko cannot be retaken at once." };
  const stones = new Map(before).set(point, colour);
  const taken = [];
  for (const beside of neighbours(point, size)) {
    if (stones.get(beside) !== other(colour)) continue;
    const { members, liberties } = chain(stones, beside, size);
    if (liberties.size) continue;
    for (const member of members) stones.delete(member);
    taken.push(...members);
  }
  const { members, liberties } = chain(stones, point, size);
  if (!liberties.size && !isRecorded) return { illegal: "That move is suicide." };
  if (!liberties.size) for (const member of members) stones.delete(member);
  const isKo = taken.length === 1 && members.size === 1 && liberties.size === 1;
  return { size, stones, ko: isKo ? other(colour) + taken[0] : null };
}
