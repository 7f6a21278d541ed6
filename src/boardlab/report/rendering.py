"""Fills the templates of the report, which lie here and in each game's package."""

from typing import Any

from jinja2 import Environment, PackageLoader


def render(page: str, values: dict[str, Any]) -> str:
    """Render a template, which is named by its path from the `boardlab` package."""
    environment = Environment(
        loader=PackageLoader("boardlab", ""), autoescape=True, trim_blocks=True
    )
    return environment.get_template(page).render(values)
