// Setting up any position on the board. It is kept in the page's history, for Back and a reload.

import { api, navigate, query, remembered } from "/shared/api.js";
import { button, html } from "/shared/dom.js";
import { ANY_TILE, boardAndRack } from "./board.js";
import { EMPTY, SIZE, withTiles } from "./rules.js";
import { boardScreen, field, lexiconField } from "./score-card.js";
import { unseenPanel } from "./tiles.js";

const HINT = "Click a square and type. Enter fixes the tiles, and a click on a tile removes it.";

/** @param {Scrabble.SetUp} position */
function asCgp({ board, rack, other_rack, score, other_score, scoreless, lexicon }) {
  const rows = board.match(new RegExp(`.{${SIZE}}`, "g")).join("/");
  const squares = rows.replace(/\.+/g, (gap) => String(gap.length));
  const racks = `${rack}/${other_rack}`.replace(/\s/g, "").toUpperCase();
  const operations = lexicon ? ` lex ${lexicon};` : "";
  return `${squares} ${racks} ${score || 0}/${other_score || 0} ${scoreless || 0}${operations}`;
}

/**
 * The server says why a position is impossible.
 * @param {string} cgp
 * @returns {Promise<Scrabble.SetUp>}
 */
const checked = (cgp) => api("scrabble/set-up", "POST", { cgp });

/** @param {Scrabble.Member} me */
async function startingPosition(me) {
  const given = new URLSearchParams(location.search).get("cgp");
  const blank = { board: EMPTY, rack: "", other_rack: "", score: 0, other_score: 0, scoreless: 0 };
  return remembered().position ?? (given ? checked(given) : { ...blank, lexicon: me.lexicon });
}

/**
 * @param {Scrabble.Member} me
 * @param {AbortSignal} signal
 */
export async function setUpPage(me, signal) {
  /** @type {Scrabble.SetUp} */
  const position = await startingPosition(me);
  const status = html("p", { class: "status", role: "status" });
  const unseen = html("div");
  const text = html("textarea", { rows: 3, readonly: true, class: "pool", "aria-label": "CGP" });
  const tiles = boardAndRack({ signal, onChange: changed, onSubmit: () => fix(whole().board) });
  const whole = () => ({ ...position, board: withTiles(position.board, tiles.laid()) });

  function changed() {
    history.replaceState({ ...remembered(), account: me.name, position: whole() }, "");
    status.textContent = HINT;
    status.className = "status hint";
    text.value = asCgp(whole());
    unseen.replaceChildren(unseenPanel(whole().board, position.rack.toUpperCase()));
  }

  /** @param {Scrabble.Board} board */
  function fix(board) {
    position.board = board;
    tiles.show({ board, rack: ANY_TILE });
    changed();
  }

  /** @param {MouseEvent} event */
  function removeTile(event) {
    const square = /** @type {Element} */ (event.target).closest("[data-square]");
    const at = Number(square?.getAttribute("data-square"));
    if (!square || position.board[at] === ".") return;
    fix(withTiles(whole().board, new Map([[at, "."]])));
  }

  /** @param {Event} event */
  async function analyse(event) {
    event.preventDefault();
    const cgp = asCgp(whole());
    try {
      await checked(cgp);
      navigate(`/scrabble/analyse?${query({ cgp })}`);
    } catch (error) {
      status.textContent = error.message.replace(/\.?$/, ".");
      status.className = "status bad";
    }
  }

  /**
   * @param {string} label
   * @param {"rack" | "other_rack" | "score" | "other_score" | "scoreless"} name
   * @param {import("/shared/dom.js").Attributes} attributes
   */
  function entry(label, name, attributes) {
    const input = html("input", { value: position[name], autocomplete: "off", ...attributes });
    input.oninput = () => {
      position[name] = input.value;
      changed();
    };
    return field(label, input);
  }

  const letters = { class: "typed-tiles", maxlength: 7, spellcheck: "false" };
  const form = html(
    "form",
    { class: "controls", onsubmit: analyse },
    status,
    html(
      "div",
      { class: "fields" },
      entry("Rack (? is a blank)", "rack", letters),
      entry("Their known tiles", "other_rack", letters),
      entry("My score", "score", { type: "number" }),
      entry("Their score", "other_score", { type: "number" }),
      entry("Scoreless turns", "scoreless", { type: "number", min: 0, max: 5 }),
      lexiconField(position.lexicon, (lexicon) => {
        position.lexicon = lexicon;
        changed();
      }),
    ),
    html(
      "div",
      { class: "row actions" },
      html("button", { class: "primary" }, "Analyse"),
      button("Clear the board", () => fix(EMPTY)),
    ),
  );
  // This runs before the board's own listener, which then puts the cursor on the emptied square.
  tiles.board.addEventListener("click", removeTile, { capture: true });
  fix(position.board);
  return boardScreen("set-up", tiles, [form, unseen, field("As CGP", text)]);
}
