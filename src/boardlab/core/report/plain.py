"""The report's section for a game that draws nothing of its own: its learning curves."""

from boardlab.core.base.layout import Layout
from boardlab.core.report.section import Section

TEMPLATE = "report/section.html"


def draw(layout: Layout, section: Section, models: list[str]) -> None:
    section.learning_curves(layout, models, "loss")
