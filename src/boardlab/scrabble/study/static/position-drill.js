// One of the player's own mistakes, as a position to solve on the board.

import { button, html } from "/shared/dom.js";
import { boardAndRack, keysHelp } from "./board.js";
import { movesTable } from "./ranked-moves.js";
import { canExchange, said } from "./rules.js";
import { chooseTiles, unseenPanel } from "./tiles.js";
import { cost, standing } from "./wording.js";

/**
 * @param {import("./answering.js").Answering} answering
 * @param {Node} tabs
 * @param {AbortSignal} signal
 */
export function positionDrill(answering, tabs, signal) {
  const { board, rack, lead, known, is_new } = answering.question;
  const table = boardAndRack({ signal, onSubmit: submit });
  const solution = html("section", { class: "panel", hidden: true });

  function submit() {
    const { fault, text } = table.play();
    if (answering.isOver) return;
    return fault ? answering.status.say(fault, "bad") : answering.send(text);
  }

  /** @param {Scrabble.Move} move */
  function preview(move) {
    table.preview(move);
    table.reveal();
  }

  async function exchange() {
    const tiles = await chooseTiles(rack);
    if (tiles) await answering.send(`exchange ${tiles}`);
  }

  /**
   * @param {Scrabble.PositionSolution} found
   * @param {boolean} isRight
   */
  answering.onSolution = (found, isRight) => {
    const played = `${said(board, found.played)}${found.was_withdrawn ? ", a phony" : ""}`;
    solution.hidden = false;
    solution.append(
      html("h2", {}, `Best: ${said(board, found.best)}`),
      html("p", {}, `In the game you chose ${played}, which lost ${cost(found)}.`),
      movesTable(board, found.moves, "played", preview),
      answering.source(found.turn),
    );
    if (!isRight) table.preview(found.best);
  };

  answering.controls.prepend(
    button("Play", submit, { class: "primary" }),
    canExchange(board)
      ? button("Exchange…", exchange)
      : button("Pass", () => answering.send("pass")),
  );
  table.show({ board, rack });
  table.board.setAttribute("data-focus", "");
  const seen = known && ` You have seen ${known} on the other rack.`;
  const question = html(
    "section",
    { class: "panel" },
    html("h2", {}, "Find the best move ", html("mark", {}, is_new ? "new" : "again")),
    html("p", {}, `You are ${standing(lead)}.${seen}`),
    answering.controls,
    answering.status.element,
  );
  return html(
    "div",
    { class: "table" },
    html("div", { class: "surface" }, table.board, table.rack),
    html(
      "div",
      { class: "side drill" },
      tabs,
      question,
      solution,
      unseenPanel(board, rack),
      keysHelp(),
    ),
  );
}
