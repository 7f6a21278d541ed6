"""`boardlab settings`: what a player says once."""

from pkgutil import resolve_name

import click

from boardlab.core.base import player_settings
from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.commands.options import answer, json_option

_SETTINGS = {each.key: each for game in GAMES.values() for each in game.player_settings}
_KEYS = "\b\n" + "\n".join(f"{key:10}{each.help}" for key, each in _SETTINGS.items())


@click.command(epilog=_KEYS)
@click.argument("changes", nargs=-1, metavar="[KEY=VALUE]...")
@json_option
def settings(changes: tuple[str, ...], as_json: bool) -> None:
    """Show or save your own settings, which hold in every folder. KEY= forgets one."""
    saved = player_settings.load()
    for change in changes:
        key, equals, value = change.partition("=")
        if key not in _SETTINGS or not equals:
            raise BoardlabError(
                f"{change} is not one of {', '.join(f'{k}=...' for k in _SETTINGS)}"
            )
        if value:
            saved[key] = resolve_name(_SETTINGS[key].check)(value)
        else:
            saved.pop(key, None)
    if changes:
        player_settings.save(saved)
    note(f"Your settings are kept in {player_settings.path()}.")
    values = {key: saved.get(key) for key in _SETTINGS}
    rows = [(key, saved.get(key, "not set")) for key in _SETTINGS]
    answer(as_json, values, table(("key", "value"), rows))
