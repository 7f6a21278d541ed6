"""The first stage: validate the settings, warn of ignored ones, and list each stage's code."""

import os
from pathlib import Path

from boardlab.core.base.console import note, table
from boardlab.core.base.stage import Params, main
from boardlab.settings import code, ignored
from boardlab.settings.compose import composed, differences, validate


def run(params: Params) -> None:
    validate(params, Path())
    # A queued experiment's copy lacks the ignored conf/local/, so look in the original.
    root = Path(os.environ.get("DVC_ROOT", ""))
    wanted = composed(root)
    if changed := differences(params, wanted):
        rows = [(key, str(used)[:40], str(other)[:40]) for key, (used, other) in changed.items()]
        note("warning: params.yaml and conf/ disagree, and this run uses params.yaml:")
        note(table(("key", "params.yaml", "conf/"), rows))
        note(
            "That is as it should be under `dvc exp run -S`. Otherwise, `boardlab configure` "
            "applies conf/, and `boardlab configure KEY=VALUE` keeps a value."
        )
    for warning in (*ignored.edits(root), *ignored.unkept(root, params)):
        note(warning)
    code.write(params, Path())


if __name__ == "__main__":
    main(run)
