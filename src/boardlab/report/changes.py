"""What has changed since a revision, as short Markdown for a pull request."""

import html
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from tabulate import tabulate

from boardlab.core.base import git
from boardlab.core.base.console import some_of
from boardlab.core.base.games import GAMES
from boardlab.core.base.stage import Params
from boardlab.core.stats import differences
from boardlab.core.stats.differences import Difference
from boardlab.experiments import models, runs, status
from boardlab.experiments.metrics import Metric
from boardlab.experiments.runs import Run
from boardlab.settings import code, compose, reconcile
from boardlab.settings.schema import flatten

MOST_ROWS = 15
MOST_CAUSES = 5
_CAVEAT = (
    "A verdict is about these two trained models, on validation. It is one seed a side, so it "
    "cannot say whether the recipe is better: `boardlab sweep` can."
)


def markdown(root: Path, since: str) -> str:
    """A game whose settings, code and data are the same can differ only by rounding."""
    old = runs.named(root, since)[0]
    new = Run(root, runs.WORKSPACE, None)
    wanted = _wanted(root)
    settings = compose.differences(old.params, wanted)
    causes = {game: found for game in GAMES if (found := _causes(old, new, game, settings))}
    stale = status.stale_games(root)
    unread = compose.differences(new.params, wanted)
    for game in GAMES:
        if _are_about(game, unread):
            stale.setdefault(game, "check")
    if not (settings or causes):
        return _no_change(old, since, list(stale))
    parts = [f"## Changes since {_code(since)}"]
    if settings:
        rows = [[_code(key), *map(_code, pair)] for key, pair in settings.items()]
        parts.append(_table(["setting", "was", "is"], rows[:MOST_ROWS]))
        if len(rows) > MOST_ROWS:
            parts.append(f"And {len(rows) - MOST_ROWS} more.")
    for game, found in causes.items():
        parts += [f"### {game}", f"Changed: {some_of(found, MOST_CAUSES)}."]
        if game in stale:
            parts.append(
                f"**Not reproduced**, so there are no figures: `{stale[game]}` has not run."
            )
        else:
            parts += _figures(old, new, game)
    if causes.keys() - stale.keys():
        parts.append(_CAVEAT)
    return "\n\n".join(parts) + "\n"


def _wanted(root: Path) -> Params:
    """Return the settings that the next run would have, which an edit of conf/ changes at once."""
    try:
        return reconcile.for_repro(root).params
    except reconcile.Undecided:
        return compose.composed(root)


def _are_about(game: str, keys: Iterable[str]) -> bool:
    prefixes = (f"{game}.", f"data.{game}.", "data.profile", "trainer.")
    return any(key.startswith(prefixes) for key in keys)


def _no_change(old: Run, since: str, stale: list[str]) -> str:
    line = f"Nothing changed since {_code(since)} that the models depend on."
    if edited := [_code(path) for path in _edited(old) if path.startswith("conf/")]:
        line += f" Edited, with no effect on this profile's settings: {', '.join(edited)}."
    if stale:
        line += f" Not reproduced here: {', '.join(stale)}."
    return f"{line}\n"


def _edited(old: Run) -> list[str]:
    """Return the files that differ from a run's.

    Git would quote a name outside ASCII, but for `-z`.
    """
    changed = git.ask(old.root, "diff", "-z", "--name-only", "--relative", str(old.commit))
    untracked = git.ask(old.root, "ls-files", "-z", "--others", "--exclude-standard")
    return f"{changed or ''}{untracked or ''}".split("\0")[:-1]


def _causes(old: Run, new: Run, game: str, settings: dict[str, Any]) -> list[str]:
    stages = code.by_stage(new.params, new.root)
    measured = (paths for name, paths in stages.items() if runs.is_measured_by(game, name))
    files = {path.as_posix() for paths in measured for path in paths}
    files |= {"constraints.txt", *(s["path"] for s in new.params["data"][game].values())}
    before, _ = old.data(game)
    after, _ = new.data(game)
    changed = {"settings": _are_about(game, settings), "data": after and before != after}
    found = [cause for cause, has_changed in changed.items() if has_changed]
    return found + [_code(path) for path in sorted(files.intersection(_edited(old)))]


def _figures(old: Run, new: Run, game: str) -> Iterator[str]:
    before, after = (flatten(run.metrics(game)) for run in (old, new))
    name = GAMES[game].headline
    rows = []
    for model in new.params[game]["models"]:
        metric = Metric(game, model, name)
        pairs = [(before.get(key), after.get(key)) for key in (str(metric), f"{model}.{name}")]
        verdict = "same" if all(was == now for was, now in pairs) else _verdict(old, new, metric)
        rows.append([model, *(_moved(*pair) for pair in pairs), verdict])
    side = "higher" if metric.measure.higher_is_better else "lower"
    yield f"{name}, {side} is better, on the {GAMES[game].data_label(after['data'])} data:"
    yield _table(["model", "validation", "test", "verdict (95% interval)"], rows)
    for model, *_, verdict in rows:
        if verdict != "same":
            yield from _plot(old, new, game, model)


def _moved(before: float | None, after: float | None) -> str:
    shown = [f"{value:.3f}" for value in (before, after) if value is not None]
    return " → ".join(dict.fromkeys(shown))


def _verdict(old: Run, new: Run, metric: Metric) -> str:
    game = metric.game
    model = metric.model
    figures = [run.metrics(game).get(model, {}).get("validation", {}) for run in (old, new)]
    if metric.name not in figures[0]:
        return _of_new_model(new, metric)
    if old.data(game) != new.data(game):
        return "not comparable: other data or splits"
    before, after = (run.predictions(game, model) for run in (old, new))
    if before is not None and after is not None:
        if not metric.has_same_items(before, after):
            return "not comparable: other rows"
        was, now = (metric.score(rows, "validation") for rows in (before, after))
        return in_words(differences.between([was], [now]), metric)
    # A fresh clone has the old metrics, but not the rows that they came from.
    found = unpaired(figures[0], figures[1], metric.name)
    return in_words(found, metric, ", unpaired") if found else "not comparable: too few rows"


def _of_new_model(new: Run, metric: Metric) -> str:
    """A new model has no past, so it is set against the main model of the same run."""
    compared = models.against_main(new, metric.game, metric.model)
    base, *others = compared.groups
    if not (others and (found := others[0].figures["validation"].against_base)):
        return "new"
    return f"new; against {base.name}: {in_words(found, metric)}"


def unpaired(before: dict[str, Any], after: dict[str, Any], measure: str) -> Difference | None:
    """Compare two figures by their stored intervals alone, which is less sensitive than pairing."""
    key = f"{measure}_95"
    if not after.get(key):
        return None
    bounds = [each.get(key) or after[key] for each in (before, after)]
    half = float(np.hypot(*((each["high"] - each["low"]) / 2 for each in bounds)))
    change = after[measure] - before[measure]
    return Difference(change, change - half, change + half, False, None)


def in_words(found: Difference, metric: Metric, how: str = "") -> str:
    verdict = found.direction(metric.measure.higher_is_better)
    return f"**{verdict}** {found.difference:+.3f} ({found.low:+.3f} to {found.high:+.3f}{how})"


def _plot(old: Run, new: Run, game: str, model: str) -> Iterator[str]:
    """Yield a chart of the loss in Mermaid, which GitHub draws with no image to host."""
    if not (curve := new.curve(game, model)) or len(curve[1]) < 2:
        return
    split, losses = curve
    lines = {"#1f77b4": losses}
    if earlier := old.curve(game, model):
        lines = {"#999999": earlier[1]} | lines
    epochs = max(map(len, lines.values()))
    key = " (blue now, grey before; a shorter run is held level)" if earlier else ""
    yield "\n".join(
        [
            "```mermaid",
            "---",
            "config:",
            "  xyChart: { height: 260 }",
            f'  themeVariables: {{ xyChart: {{ plotColorPalette: "{", ".join(lines)}" }} }}',
            "---",
            "xychart-beta",
            f'  title "{model}: {split} loss{key}"',
            f'  x-axis "epoch" 1 --> {epochs}',
            *(
                f"  line {np.pad(line.round(4), (0, epochs - len(line)), 'edge').tolist()}"
                for line in lines.values()
            ),
            "```",
        ]
    )


def _code(value: object) -> str:
    """Return any text, kept as text within a table."""
    text = html.escape(" ".join(str(value).split())[:80], quote=False)
    for mark in "|`*[\\":
        text = text.replace(mark, f"&#{ord(mark)};")
    return f"<code>{text}</code>"


def _table(header: list[str], rows: list[list[str]]) -> str:
    return tabulate(rows, header, "github", disable_numparse=True)
