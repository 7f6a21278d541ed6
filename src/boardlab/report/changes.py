"""What has changed since a revision, as short Markdown for a pull request."""

import html
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from tabulate import tabulate

from boardlab.core.base import git
from boardlab.core.base.layout import GAMES
from boardlab.core.stats import differences
from boardlab.core.stats.differences import Difference
from boardlab.experiments import runs, status
from boardlab.experiments.metrics import HEADLINES, Metric
from boardlab.experiments.runs import Run
from boardlab.settings import code, compose
from boardlab.settings.schema import flatten

MOST_ROWS = 15
_CAVEAT = (
    "A verdict is about these two trained models, on validation. It is one seed a side, so it "
    "cannot say whether the recipe is better: `boardlab sweep` can."
)


def markdown(root: Path, since: str) -> str:
    """A game whose settings, code and data are the same can differ only by rounding."""
    old, new = runs.named(root, since)[0], Run(root, runs.WORKSPACE, None)
    settings = compose.differences(old.params, new.params)
    causes = {game: found for game in GAMES if (found := _causes(old, new, game, settings))}
    stale = status.stale_games(root)
    if not (settings or causes):
        unchecked = f" Not reproduced here: {', '.join(stale)}." * bool(stale)
        return f"Nothing changed since {_code(since)} that the models depend on.{unchecked}\n"
    parts = [f"## Changes since {_code(since)}"]
    if settings:
        rows = [[_code(key), *map(_code, pair)] for key, pair in settings.items()]
        parts.append(_table(["setting", "was", "is"], rows[:MOST_ROWS]))
        parts += [f"And {len(rows) - MOST_ROWS} more."] * (len(rows) > MOST_ROWS)
    for game, found in causes.items():
        more = f" and {len(found) - 5} more" * (len(found) > 5)
        parts += [f"### {game}", f"Changed: {', '.join(found[:5])}{more}."]
        if game in stale:
            parts.append(
                f"**Not reproduced**, so there are no figures: `{stale[game]}` has not run."
            )
        else:
            parts += _figures(old, new, game)
    return "\n\n".join(parts + [_CAVEAT] * bool(causes.keys() - stale.keys())) + "\n"


def _causes(old: Run, new: Run, game: str, settings: dict[str, Any]) -> list[str]:
    stages = code.by_stage(new.params, new.root)
    measured = tuple(f"{game}-{stage}" for stage in runs.MEASURED_BY)
    files = {p.as_posix() for name in stages if name.startswith(measured) for p in stages[name]}
    files |= {"constraints.txt", *(s["path"] for s in new.params["data"][game].values())}
    edited = git.ask(new.root, "diff", "--name-only", "--relative", str(old.commit)) or ""
    edited += git.ask(new.root, "ls-files", "--others", "--exclude-standard") or ""
    prefixes = (f"{game}.", f"data.{game}.", "data.profile", "trainer.")
    found = ["settings"] * any(key.startswith(prefixes) for key in settings)
    (before, _), (after, _) = old.data(game), new.data(game)
    found += ["data"] * bool(after and before != after)
    return found + [_code(path) for path in sorted(files.intersection(edited.splitlines()))]


def _figures(old: Run, new: Run, game: str) -> Iterator[str]:
    before, after = (flatten(run.metrics(game)) for run in (old, new))
    name, rows, moved = HEADLINES[game], [], []
    for model in [*new.params[game]["models"], *["rack_only"] * (game == "scrabble")]:
        metric, keys = Metric(game, model, name), (f"{model}.validation.{name}", f"{model}.{name}")
        pairs = [(before.get(key), after.get(key)) for key in keys]
        verdict = "same" if all(a == b for a, b in pairs) else _verdict(old, new, metric)
        rows.append([model, *(_moved(*pair) for pair in pairs), verdict])
        moved += [model] * (verdict != "same")
    side = "higher" if metric.measure.higher_is_better else "lower"
    is_synthetic = after["data"] == "demo" and game != "tictactoe"
    yield f"{name}, {side} is better, on the {after['data']} data{' (synthetic)' * is_synthetic}:"
    yield _table(["model", "validation", "test", "verdict (95% interval)"], rows)
    for model in moved:
        yield from _plot(old, new, game, model)


def _moved(before: float | None, after: float | None) -> str:
    shown = [f"{value:.3f}" for value in (before, after) if value is not None]
    return " → ".join(dict.fromkeys(shown))


def _verdict(old: Run, new: Run, metric: Metric) -> str:
    game, model = metric.game, metric.model
    figures = [run.metrics(game).get(model, {}).get("validation", {}) for run in (old, new)]
    if metric.name not in figures[0]:
        return "new"
    if old.data(game) != new.data(game):
        return "not comparable: other data or splits"
    before, after = (run.predictions(game, model) for run in (old, new))
    if before is not None and after is not None:
        if not metric.has_same_items(before, after):
            return "not comparable: other rows"
        found = differences.between(
            [metric.score(before, "validation")], [metric.score(after, "validation")]
        )
        how = ""
    else:  # A fresh clone has the old metrics, but not the rows that they came from.
        bounds = [
            each.get(f"{metric.name}_95") or figures[1][f"{metric.name}_95"] for each in figures
        ]
        half = float(np.hypot(*((each["high"] - each["low"]) / 2 for each in bounds)))
        change = figures[1][metric.name] - figures[0][metric.name]
        found, how = Difference(change, change - half, change + half, False, None), ", unpaired"
    verdict = found.direction(metric.measure.higher_is_better)
    return f"**{verdict}** {found.difference:+.3f} ({found.low:+.3f} to {found.high:+.3f}{how})"


def _plot(old: Run, new: Run, game: str, model: str) -> Iterator[str]:
    """In Mermaid, which GitHub draws with no image to host."""
    if not (curve := new.curve(game, model)) or len(curve[1]) < 2:
        return
    split, lines = curve[0], {"#1f77b4": curve[1]}
    if earlier := old.curve(game, model):
        lines = {"#999999": earlier[1]} | lines
    epochs = max(map(len, lines.values()))
    key = " (blue now, grey before; a shorter run is held level)" * (len(lines) > 1)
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
    """Any text, kept as text within a table."""
    text = html.escape(" ".join(str(value).split())[:80], quote=False)
    for mark in "|`*[\\":
        text = text.replace(mark, f"&#{ord(mark)};")
    return f"<code>{text}</code>"


def _table(header: list[str], rows: list[list[str]]) -> str:
    return tabulate(rows, header, "github", disable_numparse=True)
