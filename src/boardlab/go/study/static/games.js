// My games: upload them, say who you were, and see what you missed.

import { api, poll, query } from "./api.js";
import { card } from "./cards.js";
import { button, html, plural, redraw } from "./dom.js";
import { colourName, coordinate } from "./rules.js";
import { uploadsPanel } from "./uploads.js";

const MOST_NAMES = 8, PAGE = 50;

/** The players of these games, as [name, games], whoever plays most first. */
function players(games) {
  const counts = new Map();
  for (const name of games.flatMap(({ black, white }) => [black, white]).filter(Boolean)) {
    const [spelling, count] = counts.get(name.toLowerCase()) ?? [name, 0];
    counts.set(name.toLowerCase(), [spelling, count + 1]);
  }
  return [...counts.values()].sort((a, b) => b[1] - a[1]);
}

export async function gamesPage(me, signal) {
  const [summary, list] = [html("div"), html("ul", { class: "panels", id: "games" })];
  const uploads = uploadsPanel(() => update(), true);
  const change = (...request) => api(...request).then(() => update());
  let most = PAGE;

  function question(offered) {
    const names = players(offered).slice(0, MOST_NAMES);
    const claim = (name) => () => change("games/player", "POST", { name });
    const forget = () => confirm(`Forget these ${plural(offered.length, "game")}?`) && change("games", "DELETE");
    return html("div", { class: "ask" },
      html("h2", {}, names.length ? "Which name is yours?" : "Which colour were you?"),
      html("div", { class: "row" },
        names.map(([name, count]) => button(`${name} (${plural(count, "game")})`, claim(name))),
        button("Not mine: forget them", forget)),
      html("p", { class: "soft" }, "You can say game by game, below."));
  }

  function overview(games) {
    const [offered, waiting, read] = ["offered", "waiting", "read"].map((state) => games.filter((game) => game.state === state));
    const moments = games.flatMap((game) => game.moments), total = waiting.length + read.length;
    return [
      me.has_reader && offered.length > 0 && question(offered),
      waiting.length > 0 && html("progress", { value: read.length, max: total }),
      total > 0 && html("p", { id: "mined", role: "status" },
        `${read.length} of ${plural(total, "game")} read; ${plural(moments.length, "missed moment")} found. `,
        moments.length > 0 && html("a", { href: `/?${query({ book: moments[0].title })}` }, "Solve them")),
    ];
  }

  function entry({ id, name, black, white, result, state, colour, error, moments }) {
    const remove = () => confirm(`Remove ${name}, and the problems found in it?`) && change(`games/${id}`, "DELETE");
    const side = (colour) => button(`I was ${colourName(colour)}`, () => change(`games/${id}`, "PUT", { colour }));
    const found = error || (moments.length ? "" : "The reader found no life-and-death moment that you missed.");
    const played = ({ origin, size }) => `Move ${origin.move}: you ${origin.played ? `played ${coordinate(origin.played, size)}` : "passed"}`;
    return html("li", {},
      html("div", { class: "row small" },
        html("h2", {}, html("a", { href: `/search?game=${id}` }, `${black || "Black"} – ${white || "White"}`)),
        me.has_reader && state === "offered" && ["B", "W"].map(side), button("Remove", remove)),
      html("p", { class: "soft" }, [name, result, state !== "offered" && `you were ${colourName(colour)}`].filter(Boolean).join(" · ")),
      html("p", { class: "soft" }, { waiting: "Waiting for the reader…", read: found }[state]),
      html("ul", { class: "cards" }, moments.map((moment) => card(moment, html("span", { class: "soft" }, played(moment))))));
  }

  const update = await poll(async () => {
    const isBusy = await uploads.refresh(), games = await api("games");
    games.sort((a, b) => Math.sign(b.moments.length) - Math.sign(a.moments.length));
    const more = games.length > most && html("li", {}, button(`Show more of the ${games.length}`, () => ((most += PAGE), update())));
    redraw(summary, games, () => overview(games));
    redraw(list, games.slice(0, most + 1), () => [...games.slice(0, most).map(entry), more]);
    return isBusy || (me.has_reader && games.some(({ state }) => state === "waiting"));
  }, signal);

  return html("section", {},
    html("div", { class: "row small" }, html("h1", {}, "My games"), uploads.pickers(["Add games", "Add a folder"])),
    html("p", { class: "soft" }, me.has_reader
      ? "The reader looks for the life-and-death moments that you missed. They become a book that only you see, and come up as reviews."
      : "This workspace has no reader, so games are kept but not read. `boardlab run go` makes one."),
    summary, uploads.element, list);
}
