"""The first stage: validate `params.yaml`, and say where `conf/` disagrees with it."""

import os
from pathlib import Path

from boardlab.core.base.console import note, table
from boardlab.core.base.files import write_text
from boardlab.core.base.stage import Params, main
from boardlab.settings.compose import composed, differences, validate

STAMP = Path("outputs/settings.ok")
"""Always the same, so that it orders the stages without making any of them stale."""


def run(params: Params) -> None:
    validate(params, Path())
    # A queued experiment's copy lacks the ignored conf/local/, so look in the original.
    wanted = composed(Path(os.environ.get("DVC_ROOT", "")))
    if changed := differences(params, wanted):
        rows = [(key, str(used)[:40], str(other)[:40]) for key, (used, other) in changed.items()]
        note("warning: params.yaml and conf/ disagree, and this run uses params.yaml:")
        note(table(("key", "params.yaml", "conf/"), rows))
        note(
            "That is as it should be under `dvc exp run -S`. Otherwise, `boardlab configure` "
            "applies conf/, and `boardlab configure KEY=VALUE` keeps a value."
        )
    write_text(STAMP, "params.yaml is valid\n")


if __name__ == "__main__":
    main(run)
