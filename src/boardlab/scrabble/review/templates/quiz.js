// Shows one question at a time, draws each answer on its board, and keeps the score.
const SQUARE = 20;
/** @type {Question[]} */
const questions = JSON.parse(document.getElementById("questions").textContent);
const views = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".question")]);
const results = new Map();

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, any>} attributes
 */
function shape(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** @param {number} square */
const corner = (square) => ({ x: (square % SIZE) * SQUARE, y: Math.floor(square / SIZE) * SQUARE });

/**
 * @param {Element} layer
 * @param {Tiles} tiles
 */
function drawTiles(layer, tiles) {
  layer.replaceChildren();
  for (const [square, letter] of tiles) {
    const { x, y } = corner(square);
    shape(layer, "path", { d: `M${x} ${y}h19v19h-19z` });
    shape(layer, "text", { x: x + 9.5, y: y + 14.5 }).textContent = letter;
  }
}

/**
 * Only the first result of a question counts.
 * @param {number} number
 * @param {boolean} isRight
 */
function score(number, isRight) {
  if (!results.has(number)) results.set(number, isRight);
  const right = [...results.values()].filter(Boolean).length;
  document.getElementById("score").textContent = `Score: ${right} of ${results.size}`;
}

views.forEach((view, number) => {
  const form = view.querySelector("form");
  const status = view.querySelector("[role=status]");
  /** @type {SVGSVGElement} */
  const board = view.querySelector(".board");
  const answer = shape(board, "g", { class: "played" });
  const start = shape(board, "path", { class: "start" });

  function clear() {
    status.textContent = "";
    view.classList.remove("revealed");
    start.removeAttribute("d");
    drawTiles(answer, new Map());
  }

  board.addEventListener("click", ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
    const [column, row] = [Math.floor(x / SQUARE), Math.floor(y / SQUARE)];
    if (!COLUMNS[column] || row < 0 || row >= SIZE) return;
    const across = row + 1 + COLUMNS[column];
    const isDown = form.at.value === across;
    const arrow = isDown ? "m5 22l4.5 5l4.5 -5" : "m22 5l5 4.5l-5 4.5";
    form.at.value = isDown ? COLUMNS[column] + (row + 1) : across;
    start.setAttribute("d", `M${column * SQUARE} ${row * SQUARE}h19v19h-19z${arrow}`);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clear();
    try {
      const move = findMove(questions[number], form.at.value, form.word.value);
      const points = `${move.points} ${move.points === 1 ? "point" : "points"}`;
      const exchange = move.word === "-" ? "A pass" : `Exchanging ${move.word.slice(1)}`;
      const named = move.location ? `${move.location} ${move.word}, for ${points},` : exchange;
      status.textContent = `${named} ${move.remark}.`;
      drawTiles(answer, move.tiles);
      if (move.isBest !== null) score(number, move.isBest);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      status.textContent = error.message;
    }
  });

  view.querySelector(".give-up").addEventListener("click", () => {
    view.classList.add("revealed");
    score(number, false);
  });

  view.querySelector(".next").addEventListener("click", () => {
    clear();
    form.reset();
    view.hidden = true;
    views[(number + 1) % views.length].hidden = false;
  });
});
