"""Warnings about settings that would otherwise be ignored, or undone, in silence."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml

from boardlab.core.base import git
from boardlab.core.base.console import table
from boardlab.core.base.errors import BoardlabError, Damaged
from boardlab.core.base.files import read_json, write_json, write_text
from boardlab.core.base.stage import Params
from boardlab.settings import compose, layers

SEEN = Path("conf/local/seen.json")
"""conf/ as it was last composed, so that an edit is noticed even if it was committed since."""
_APPLIED = "refs/exps/exec/EXEC_APPLY"
"""Where DVC notes the experiment that it last applied."""


def edits(root: Path) -> list[str]:
    """The edits to conf/, since the last commit or the last look, that have no effect."""
    paths = (path.relative_to(root) for path in sorted(root.glob("conf/**/*.yaml")))
    now = {p.as_posix(): (root / p).read_text("utf-8") for p in paths if p != compose.LOCAL}
    seen = {}
    with suppress(OSError, Damaged):
        seen = read_json(root / SEEN)
    uncommitted = git.ask(root, "diff", "--name-only", "--relative", "HEAD", "--", "conf") or ""
    earlier = [
        *seen.items(),
        *((p, git.text_at(root, "HEAD", p)) for p in uncommitted.splitlines()),
    ]
    edited = [(name, text) for name, text in earlier if text and now.get(name, text) != text]
    used = layers.read(root) if edited else []
    warnings = [w for name, text in edited for w in _shadowed(used, Path(name), text, now[name])]
    if seen != now:
        write_json(root / SEEN, now)
    return list(dict.fromkeys(warnings))


def _shadowed(used: list[layers.Layer], path: Path, old: str, new: str) -> Iterator[str]:
    try:
        before, after = layers.settings_in(old), layers.settings_in(new)
    except yaml.YAMLError:
        return
    changed = {key: value for key, value in after.items() if before.get(key, ...) != value}
    places = [layer for layer in used if layer.path == path]
    if changed and not places:
        yield f"warning: the edit to {path} has no effect, since the settings do not use that file"
    for layer in places:
        for key, value in ((layer.prefix + key, value) for key, value in changed.items()):
            wins = layers.winner(used, key)
            if wins and wins.values.get(key) != value:
                yield (
                    f"warning: {key} is {value} in {path}, but that has no effect: {wins.path} "
                    f"overrides it with {wins.values.get(key)}. "
                    f"See: boardlab configure --explain {key}"
                )


def unkept(root: Path, params: Params) -> Iterator[str]:
    """An experiment's settings that were applied or committed, but that `params` undoes."""
    applied = (git.ask(root, "rev-parse", "--verify", "--quiet", _APPLIED) or "").strip()
    lock = root / "dvc.lock"
    is_applied = (
        applied and lock.exists() and git.text_at(root, applied, lock.name) == lock.read_text()
    )
    for revision in [applied] * bool(is_applied) or ["HEAD"]:
        if lost := _lost(root, revision, params):
            refs = git.ask(root, "for-each-ref", "--points-at", revision, "--format=%(refname)")
            names = [ref.split("/")[-1] for ref in (refs or "").split() if ref != _APPLIED]
            name = names[0] if is_applied and names else revision[:7]
            yield (
                f"warning: {name} has settings that conf/ lacks, and this run undoes them:\n"
                f"{table(('key', name, 'now'), lost)}\n"
                f"Its results are still in DVC's cache. To keep them: boardlab keep {name}"
            )


def _lost(root: Path, revision: str, params: Params) -> list[tuple[str, str, str]]:
    """The keys in which a revision's params.yaml differs from its own conf/, and from `params`."""
    theirs = yaml.safe_load(git.text_at(root, revision, "params.yaml") or "") or params
    changed = compose.differences(theirs, params)
    if not changed or "data.profile" in changed:
        return []
    local = root / compose.LOCAL
    chosen = layers.settings_in(local.read_text("utf-8")) if local.exists() else {}
    with tempfile.TemporaryDirectory() as folder:
        listed = git.ask(root, "ls-tree", "-r", "--name-only", revision, "conf") or ""
        for name in listed.splitlines():
            write_text(Path(folder, name), git.text_at(root, revision, name) or "")
        try:
            own = compose.composed(Path(folder), [f"data={theirs['data']['profile']}"])
        except BoardlabError:
            return []
    lacking = compose.differences(theirs, own).keys()
    now = compose.differences(theirs, compose.composed(root))
    return [
        (key, str(then)[:40], str(used)[:40])
        for key, (then, used) in changed.items()
        if key in lacking
        and now.get(key) == (then, used)
        and (key not in chosen or revision != "HEAD")
    ]
