"""The last stage: one self-contained page about every game that has been run."""

import csv
from pathlib import Path

from jinja2 import Environment, PackageLoader

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json, write_text
from boardlab.core.base.layout import GAMES, Layout
from boardlab.core.base.stage import Params, main
from boardlab.report import sections
from boardlab.report.figures import Section

PATH = Path("outputs/report.html")


def run(params: Params) -> None:
    games = {}
    for layout in (layout for layout in map(Layout, GAMES) if layout.predictions.exists()):
        section = games[layout.game] = Section(read_json(layout.metrics))
        models = [name for name in params[layout.game]["models"] if name in section.metrics]
        getattr(sections, layout.game)(layout, section, models)
        ledger = (layout.clean / "ledger.csv").read_text(encoding="utf-8").splitlines()
        section.extras["ledger"] = list(csv.reader(ledger[1:]))
        section.extras["sources"] = read_json(layout.raw / "sources.json")
    if not games:
        raise BoardlabError("there is nothing to report on yet. Run `boardlab run` first.")
    loader = PackageLoader("boardlab.report", "")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True)
    write_text(PATH, environment.get_template("page.html").render(games))
    note(f"wrote {PATH}")


if __name__ == "__main__":
    main(run)
