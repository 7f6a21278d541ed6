"""What is measured on a table of verdicts. The first measure is the headline."""

from boardlab.core.stats.measures import Measure

ITEM = ["board", "x_wins"]
"""The columns that two runs on the same data and split share."""
MEASURES = {
    "accuracy": Measure(True, lambda rows: rows["verdict"] == rows["x_wins"], "board"),
    "precision": Measure(True, lambda rows: (1.0 * rows["x_wins"]).where(rows["verdict"]), "board"),
    "recall": Measure(True, lambda rows: (1.0 * rows["verdict"]).where(rows["x_wins"]), "board"),
}
