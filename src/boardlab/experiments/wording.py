"""A comparison in words, for the terminal and for the page."""

from collections.abc import Iterator

from boardlab.core.base.console import printable, table
from boardlab.core.base.games import GAMES
from boardlab.core.stats.differences import MOST_SEEDS
from boardlab.experiments.comparison import Comparison, Figures, Group

ONE_TRAINING_EACH = (
    "These verdicts are paired on the same rows. They are about the models as trained here, on one "
    "seed each."
)


def title(comparison: Comparison) -> str:
    metric = comparison.metric
    side = "higher" if metric.measure.higher_is_better else "lower"
    rows = f"{comparison.rows:,} validation {GAMES[metric.game].unit}"
    whose = "each model" if comparison.is_of_models else metric.model
    return f"{metric.game}: {metric.name} of {whose} on {rows}; {side} is better"


def settings(comparison: Comparison, group: Group) -> str:
    metric = comparison.metric
    prefix = f"{metric.game}.models.{metric.model}."
    return "\n".join(f"{key.removeprefix(prefix)}={value}" for key, value in group.settings.items())


def _cells(figures: Figures) -> tuple[float, str]:
    against = figures.against_base
    return figures.mean, "{:+.3f} ({:+.3f} to {:+.3f})".format(*against[:3]) if against else ""


def rows(comparison: Comparison) -> list[tuple[object, ...]]:
    """Return the header, and a row for each group."""
    splits = [split for split in ("validation", "test") if split in comparison.groups[0].figures]
    headings = {
        "validation": ("mean", "difference (95%)"),
        "test": ("test mean", "test difference"),
    }
    is_of_models = comparison.is_of_models
    about = ("model", "verdict") if is_of_models else ("group", "verdict", "settings", "seeds")
    found: list[tuple[object, ...]] = [(*about, *(h for s in splits for h in headings[s]))]
    for group in comparison.groups:
        described = (group.name, group.verdict, settings(comparison, group), len(group.runs))
        figures = (cell for split in splits for cell in _cells(group.figures[split]))
        found.append((*described[: len(about)], *figures))
    return found


def advice(comparison: Comparison) -> Iterator[str]:
    base, *others = comparison.groups
    higher = comparison.metric.measure.higher_is_better
    if comparison.is_of_models:
        yield ONE_TRAINING_EACH
        return
    if not others:
        yield "These runs have the same settings, so there is nothing to set them against."
    for group in others:
        against = group.figures["validation"].against_base
        assert against
        is_seeded = None not in group.runs
        if is_seeded and not against.knows_seeds:
            seen = against.direction(higher).replace("unclear", "no different")
            yield (
                f"{group.name}: this run is {seen} on these rows, but with one seed a side the "
                "spread between seeds is unknown, and the interval leaves it out. Run 3 seeds."
            )
            continue
        if is_seeded and min(len(group.runs), len(base.runs)) == 1:
            yield f"{group.name}: the side with one seed is taken to vary as the other side does."
        if group.seeds_needed:
            yield f"{group.name}: about {group.seeds_needed} seeds a side would settle it."
        elif group.verdict == "unclear":
            yield (
                f"{group.name}: even {MOST_SEEDS} seeds a side would not settle a difference this "
                "small on these rows."
            )
    if better := [group for group in others if group.verdict == "better"]:
        winner = (max if higher else min)(better, key=lambda g: g.figures["validation"].mean)
        yield _about_keeping(base, winner)
    elif others:
        yield f"Nothing is shown to beat {base.name}."


def _about_keeping(base: Group, winner: Group) -> str:
    """Only a group that has beaten the current settings is worth keeping."""
    if base.is_current:
        return f"To keep the winner: boardlab keep {winner.name}"
    if winner.is_current:
        return f"{winner.name} beats {base.name}, and conf/ has its settings already."
    return (
        f"{winner.name} beats {base.name}, which is not your current settings. "
        f"To set it against those: boardlab compare workspace {winner.name}"
    )


def verdicts(comparison: Comparison) -> str:
    header, *body = rows(comparison)
    return table(list(map(str, header)), body)


def text(comparison: Comparison) -> str:
    lines = [title(comparison), "", verdicts(comparison), "", *advice(comparison)]
    return printable("\n".join(lines))
